// The order in which a sweep sends its messages: raster order if they travel with it, else the reverse.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <optional>

#include "solvers/messages/wavefront.h"

namespace mrf {

class DirectionSweep {
 public:
  DirectionSweep(const GridMrf& model, int direction)
      : model_(model),
        direction_(direction),
        columns_(model.width - std::abs(kDirections[direction].dx)),
        rows_(model.height - std::abs(kDirections[direction].dy)) {}

  int64_t messages() const { return int64_t{columns_} * rows_; }
  Order order() const { return LeadsOn(direction_) ? Order::kForward : Order::kBackward; }

  Pixel Sender(int64_t message) const {
    if (!LeadsOn(direction_)) message = messages() - 1 - message;
    return {static_cast<int>(message % columns_) + (kDirections[direction_].dx < 0 ? 1 : 0),
            static_cast<int>(message / columns_) + (kDirections[direction_].dy < 0 ? 1 : 0)};
  }

  // The inverse of Sender. Nothing for a pixel with nobody to send to.
  std::optional<int64_t> MessageOf(Pixel pixel) const {
    if (!model_.HasEdge(pixel, direction_)) return std::nullopt;
    const Pixel first = Sender(LeadsOn(direction_) ? 0 : messages() - 1);
    const int64_t message = int64_t{pixel.y - first.y} * columns_ + pixel.x - first.x;
    return LeadsOn(direction_) ? message : messages() - 1 - message;
  }

  // The senders of messages [begin, end), with any pixels among them that have nobody to send to.
  PixelRange Senders(int64_t begin, int64_t end) const {
    if (end - begin == messages()) return {0, model_.pixels()};
    const int first = model_.Index(Sender(begin));
    const int last = model_.Index(Sender(end - 1));
    return {std::min(first, last), std::max(first, last) + 1};
  }

 private:
  const GridMrf& model_;
  int direction_;
  int columns_;
  int rows_;
};

}  // namespace mrf
