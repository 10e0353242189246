#include "solvers/fusion.h"

#include <cstring>

namespace mrf {
namespace {

class Fusion {
 public:
  Fusion(const GridMrf& model, Labelling& kept, const Labelling& offered)
      : model_(model), kept_(kept), offered_(offered), seen_(model.pixels()), by_distance_(model.labels) {
    for (int distance = 0; distance < model.labels; ++distance) by_distance_[distance] = model.prior.Cost(0, distance);
    for (int direction = 0; direction < model.neighbours; ++direction)
      strides_[direction] = model.Index(Neighbour({}, direction));
  }

  template <class Stored>
  Energy Run(const Stored* costs) {
    constexpr int kBlock = 8;
    Energy total;
    for (int block = 0; block < model_.pixels(); block += kBlock) {
      const int end = std::min(block + kBlock, model_.pixels());
      if (end == block + kBlock && std::memcmp(&kept_[block], &offered_[block], kBlock * sizeof(Label)) == 0) continue;
      for (int index = block; index < end; ++index) {
        if (kept_[index] == offered_[index] || seen_[index] != 0) continue;
        const Energy change = Explore(index, costs);
        if (!(change.total() < 0)) continue;
        for (const Pixel pixel : region_) kept_[model_.Index(pixel)] = offered_[model_.Index(pixel)];
        total = {total.likelihood + change.likelihood, total.prior + change.prior};
      }
    }
    return total;
  }

 private:
  // Collects the region, and returns what taking the offered labels there would add to the energy.
  template <class Stored>
  Energy Explore(int start, const Stored* costs) {
    const bool is_plain = !model_.edge_cost && model_.edge_weights.empty();
    const Label* kept = kept_.data();
    const Label* offered = offered_.data();
    double unary = 0;
    double pairs = 0;
    region_.assign(1, model_.PixelAt(start));
    seen_[start] = 1;
    for (size_t next = 0; next < region_.size(); ++next) {
      const Pixel pixel = region_[next];
      const int index = model_.Index(pixel);
      const Stored* own = costs + static_cast<size_t>(index) * model_.labels;
      unary += Array::Widen(own[offered[index]]) - Array::Widen(own[kept[index]]);
      const bool is_inside = pixel.x > 0 && pixel.y > 0 && pixel.x + 1 < model_.width && pixel.y + 1 < model_.height;
      for (int direction = 0; direction < model_.neighbours; ++direction) {
        if (!is_inside && !model_.HasEdge(pixel, direction)) continue;
        const int other = index + strides_[direction];
        const bool differs = kept[other] != offered[other];
        const double change = is_plain ? by_distance_[std::abs(offered[index] - offered[other])] -
                                             by_distance_[std::abs(kept[index] - kept[other])]
                                       : model_.Pair(pixel, direction, offered[index], offered[other]) -
                                             model_.Pair(pixel, direction, kept[index], kept[other]);
        pairs += differs ? change / 2 : change;  // an edge within the region is met from both ends
        if (!differs || seen_[other] != 0) continue;
        seen_[other] = 1;
        region_.push_back(Neighbour(pixel, direction));
      }
    }
    return {model_.unary_weight * unary, pairs};
  }

  const GridMrf& model_;
  Labelling& kept_;
  const Labelling& offered_;
  std::vector<uint8_t> seen_;
  std::vector<double> by_distance_;
  std::array<int, 8> strides_{};
  std::vector<Pixel> region_;
};

}  // namespace

Energy FuseLabellings(const GridMrf& model, Labelling& kept, const Labelling& offered) {
  Fusion fusion(model, kept, offered);
  return std::visit([&](const auto& stored) { return fusion.Run(stored.data()); }, model.unary->stored);
}

}  // namespace mrf
