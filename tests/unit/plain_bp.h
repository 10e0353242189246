// Belief propagation straight from its definition: doubles, one message at a time, O(L²) each.
#pragma once

#include <cmath>

#include "support.h"

namespace mrf {

class PlainBp {
 public:
  using Costs = std::vector<double>;

  // At a temperature, it is sum-product.
  explicit PlainBp(const GridMrf& model, double temperature = 0)
      : model_(model),
        temperature_(temperature),
        sent_(model.neighbours, std::vector<Costs>(model.pixels(), Costs(model.labels))) {}

  // The first `count` messages of the sweeps, or whole iterations of the synchronous schedule.
  void Send(int64_t count, double damping, bool synchronous) {
    while (count > 0) {
      auto next = sent_;
      for (int direction = 0; direction < model_.neighbours; ++direction) {
        for (int i = 0; i < model_.pixels() && count > 0; ++i) {
          const int index = direction % 2 == 1 ? i : model_.pixels() - 1 - i;
          if (!model_.HasEdge(model_.PixelAt(index), direction)) continue;
          const Costs fresh = Message(model_.PixelAt(index), direction);
          Costs& stored = (synchronous ? next : sent_)[direction][index];
          for (int label = 0; label < model_.labels; ++label)
            stored[label] = damping * stored[label] + (1 - damping) * fresh[label];
          --count;
        }
      }
      if (synchronous) sent_ = next;
    }
  }

  Costs Message(Pixel pixel, int direction) const {
    const Costs h = Belief(pixel, direction);
    Costs message(model_.labels, kInfinity);
    for (int a = 0; a < model_.labels; ++a) {
      for (int b = 0; b < model_.labels; ++b) {
        message[b] = std::min(message[b], h[a] + PlainPair(model_, pixel, Neighbour(pixel, direction), a, b));
      }
    }
    for (int b = 0; b < model_.labels && temperature_ > 0; ++b) {
      double sum = 0;
      for (int a = 0; a < model_.labels; ++a) {
        sum +=
            std::exp((message[b] - h[a] - PlainPair(model_, pixel, Neighbour(pixel, direction), a, b)) / temperature_);
      }
      message[b] -= temperature_ * std::log(sum);
    }
    const double least = std::ranges::min(message);
    for (double& value : message) value -= least;
    return message;
  }

  Costs Belief(Pixel pixel, int skipped = -1) const {
    Costs belief(model_.labels);
    for (int label = 0; label < model_.labels; ++label) {
      belief[label] = model_.Unary(model_.Index(pixel), label);
      for (int from = 0; from < model_.neighbours; ++from) {
        if (from != skipped && model_.HasEdge(pixel, from))
          belief[label] += sent_[from ^ 1][model_.Index(Neighbour(pixel, from))][label];
      }
    }
    return belief;
  }

 private:
  const GridMrf& model_;
  double temperature_;
  std::vector<std::vector<Costs>> sent_;
};

}  // namespace mrf
