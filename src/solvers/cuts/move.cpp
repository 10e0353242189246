// Builds the graph of a move. The source side of the cut takes the second label that it is offered.

#include "solvers/cuts/move.h"

#include <cmath>
#include <cstring>

#include "solvers/cuts/capacities.h"
#include "solvers/cuts/cuts.h"
#include "solvers/cuts/flow_memory.h"
#include "solvers/cuts/grid_flow.h"

namespace mrf {
namespace {

// The directions that step by `step` along x or y.
constexpr unsigned Towards(int Direction::* component, int step) {
  unsigned set = 0;
  for (int direction = 0; direction < 8; ++direction) {
    set |= unsigned{kDirections[direction].*component == step} << direction;
  }
  return set;
}

// Few pixels take part in a swap, so the rest are passed over this many at a time.
constexpr int kBlock = 16;

bool SitsOut(Move swap, const Label* labels) {
  Label found = 0;
  for (int i = 0; i < kBlock; ++i) found |= int{labels[i] == swap.from} | int{labels[i] == swap.to};
  return found == 0;
}

template <class Capacity, int kNeighbours>
class MoveGraph final : public MoveSearch {
 public:
  // `scale` is the capacity for one stored unit of unary cost.
  MoveGraph(const GridPointer& model, Capacity scale)
      : model_(model),
        scale_(scale),
        bands_(*model),
        flow_(*model),
        first_(model->pixels()),
        second_(model->pixels()),
        gains_(model->pixels()),
        memory_(model->labels, EdgeIndex(model->pixels(), 0)) {
    const bool is_metric = !model->edge_cost && IsMetric(*model);
    const double heaviest = HeaviestEdgeWeight(*model);
    const auto capacity = [&](int distance) -> double {
      const double cost = std::min(model->prior.Cost(0, distance), std::numeric_limits<double>::max());
      return kIsInteger ? std::round(cost / model->unary_weight * scale) : cost;
    };
    for (int difference = 1 - model->labels; difference < model->labels; ++difference) {
      prior_.push_back(capacity(difference));
      const double most = heaviest * capacity(is_metric ? difference : model->labels - 1);
      reach_.push_back(model->edge_cost ? 0.5 * kHardLabel<Capacity>
                                        : kNeighbours * std::min<double>(most, kHardEdge<Capacity>));
    }
  }

  void Begin(const Move& move, const Labelling& labels, ThreadPool& pool) override {
    model_->ForRows(pool, [&](int begin, int end) {
      std::visit(
          [&](const auto& stored) {
            for (int y = begin; y < end; ++y) OfferToRow(move, labels.data(), stored.data(), y);
          },
          model_->unary->stored);
    });
    move_ = move;
    flow_.Reset();
  }

  bool Continue(ThreadPool& pool, const std::function<bool()>& give_way) override {
    const auto build = [&](int band) {
      for (int y = bands_.Top(band); y < bands_.Top(band + 1); ++y) {
        if constexpr (!kIsInteger) {
          if (model_->edge_cost) {
            BuildRow<Edges::kCustom>(band, y);
            continue;
          }
        }
        model_->edge_weights.empty() ? BuildRow<Edges::kUniform>(band, y) : BuildRow<Edges::kWeighted>(band, y);
      }
    };
    if (!flow_.Solve(pool, build, give_way)) return false;
    FlowMemory::Room* rooms = remembers() ? memory_.Record(move_.to) : nullptr;
    ShareOut(pool, bands_.count(), [&](int band) {
      ReadCut(band, rooms);
      return true;
    });
    return true;
  }

  const Labelling& result() const override { return first_; }
  std::unique_ptr<MoveSearch> Clone() const override { return std::make_unique<MoveGraph>(*this); }
  size_t bytes() const override {
    return flow_.bytes() + memory_.bytes() + gains_.bytes() + 2 * first_.size() * sizeof(Label);
  }

 private:
  static constexpr bool kIsInteger = std::is_integral_v<Capacity>;
  enum class Edges { kUniform, kWeighted, kCustom };

  // With doubles the starting flow would show in the rounding. Swaps are too many to remember.
  bool remembers() const { return kIsInteger && !move_.is_swap; }
  static size_t EdgeIndex(int pixel, int axis) { return static_cast<size_t>(pixel) * (kNeighbours / 2) + axis; }

  // How much cheaper the second unary is than the first.
  template <class Stored>
  static Capacity Gain(Stored first, Stored second, Capacity scale) {
    constexpr Capacity kHard = kHardLabel<Capacity>;
    if constexpr (kIsInteger) {
      const auto widen = [&](Stored cost) {
        return cost == Array::kForbidden ? kHard : scale * static_cast<int>(cost);
      };
      return widen(first) - widen(second);
    } else {
      return first == second ? 0 : std::clamp(scale * (Array::Widen(first) - Array::Widen(second)), -kHard, kHard);
    }
  }

  // A pixel whose unaries differ by more than its edges could repay is decided at once, and stays out of the graph.
  template <class Stored>
  [[gnu::noinline]] void OfferToRow(Move move, const Label* labels, const Stored* unary, int y) {
    const Capacity* reach = &reach_[model_->labels - 1];
    const size_t count = model_->labels;
    const Capacity scale = scale_;
    for (int pixel = y * model_->width, end = pixel + model_->width; pixel < end; ++pixel) {
      for (; move.is_swap && pixel % kBlock == 0 && pixel + kBlock < end && SitsOut(move, labels + pixel);
           pixel += kBlock) {
        std::copy_n(labels + pixel, kBlock, &first_[pixel]);
        std::copy_n(labels + pixel, kBlock, &second_[pixel]);
      }
      Offer offer = move.OfferTo(labels[pixel]);
      if (offer.first != offer.second) {
        const Stored* costs = unary + pixel * count;
        const Capacity gain = Gain(costs[offer.first], costs[offer.second], scale);
        const Capacity most = reach[offer.first - offer.second];
        offer = {gain > most ? offer.second : offer.first, gain <= -most ? offer.first : offer.second};
        gains_[pixel] = gain;
      }
      first_[pixel] = offer.first;
      second_[pixel] = offer.second;
    }
  }

  // The edge that leads on from `pixel`, which is offered `a`.
  template <Edges kEdges>
  [[gnu::always_inline]] EdgeGraph<Capacity> Edge(const Capacity* prior, int pixel, int axis, Offer a, Offer b) const {
    const auto cost = [&](int own, int other) -> Capacity {
      if constexpr (kEdges == Edges::kCustom) return model_->edge_cost(pixel, axis, own, other);
      Capacity plain = prior[own - other];
      if constexpr (kEdges == Edges::kWeighted) {
        plain *= static_cast<Capacity>(model_->edge_weights[EdgeIndex(pixel, axis)]);
      }
      return kIsInteger ? plain : std::min(plain, kHardEdge<Capacity>);
    };
    if (kEdges != Edges::kCustom && a.first == b.first && a.second == b.second) {
      const Capacity apart = cost(a.first, a.second);
      return {.unary = {}, .arc = {apart, apart}};
    }
    const EdgeTable<Capacity> table{cost(a.first, b.first), cost(a.first, b.second), cost(a.second, b.first),
                                    cost(a.second, b.second)};
    if constexpr (kEdges == Edges::kCustom) return GraphOfConstrained(table);
    return GraphOf(table);
  }

  // Each pixel works out its own end of each edge, so that bands never write to each other.
  template <Edges kEdges>
  [[gnu::noinline]] void BuildRow(int band, int y) {
    constexpr unsigned kLeft = Towards(&Direction::dx, -1);
    constexpr unsigned kRight = Towards(&Direction::dx, 1);
    constexpr unsigned kUp = Towards(&Direction::dy, -1);
    constexpr unsigned kDown = Towards(&Direction::dy, 1);
    const int width = model_->width;
    const unsigned outside = (y == 0 ? kUp : 0) | (y == model_->height - 1 ? kDown : 0);
    const unsigned crossing = (y == bands_.Top(band) ? kUp : 0) | (y + 1 == bands_.Top(band + 1) ? kDown : 0);
    const Label* first = first_.data();
    const Label* second = second_.data();
    const Capacity* prior = &prior_[model_->labels - 1];
    const FlowMemory::Room* rooms = remembers() ? memory_.Recall(move_.to) : nullptr;
    for (int x = 0, pixel = y * width; x < width; ++x, ++pixel) {
      const Offer own{first[pixel], second[pixel]};
      if (own.first == own.second) {
        if (x % kBlock == 0 && x + kBlock <= width &&
            std::memcmp(first + pixel, second + pixel, kBlock * sizeof(Label)) == 0) {
          x += kBlock - 1;
          pixel += kBlock - 1;
        }
        continue;
      }
      const unsigned missing = outside | (x == 0 ? kLeft : 0) | (x == width - 1 ? kRight : 0);
      FlowNode<Capacity, kNeighbours> node{.residual = {}, .excess = gains_[pixel]};
      unsigned links = 0;
#pragma GCC unroll 8
      for (int direction = 0; direction < kNeighbours; ++direction) {
        if ((missing >> direction & 1) != 0) continue;
        const int neighbour = pixel + kDirections[direction].dy * width + kDirections[direction].dx;
        const Offer other{first[neighbour], second[neighbour]};
        const int end = LeadsOn(direction) ? 0 : 1;
        const int start = end == 0 ? pixel : neighbour;
        auto edge = Edge<kEdges>(prior, start, direction / 2, end == 0 ? own : other, end == 0 ? other : own);
        if (kIsInteger && rooms != nullptr) {
          const FlowMemory::Room room = rooms[EdgeIndex(start, direction / 2)];
          edge.Push(room == FlowMemory::kUnknown ? 0 : std::max<Capacity>(edge.arc[0] - room, -edge.arc[1]));
        }
        node.excess -= edge.unary[end];
        node.residual[direction] = edge.arc[end];
        links |= unsigned{other.first != other.second} << direction;
      }
      flow_.Add(band, pixel, node, links, crossing);
    }
  }

  [[gnu::noinline]] void ReadCut(int band, FlowMemory::Room* rooms) {
    for (const int pixel : flow_.PixelsIn(band)) {
      if (flow_.IsOnSourceSide(pixel)) first_[pixel] = second_[pixel];
      for (int axis = 0; rooms != nullptr && axis < kNeighbours / 2; ++axis) {
        rooms[EdgeIndex(pixel, axis)] = std::min<Capacity>(flow_.Residual(pixel, 2 * axis + 1), FlowMemory::kUnknown);
      }
    }
  }

  GridPointer model_;
  Move move_;
  Capacity scale_;
  // Both by the difference of two labels, from 1 − labels up.
  std::vector<Capacity> prior_;
  std::vector<Capacity> reach_;  // the most that a pixel's edges can favour one of them
  Bands bands_;
  GridFlow<Capacity, kNeighbours> flow_;
  Labelling first_;
  Labelling second_;
  Buffer<Capacity> gains_;
  FlowMemory memory_;
};

template <class Capacity>
std::unique_ptr<MoveSearch> MakeGraph(const GridPointer& model, Capacity scale) {
  if (model->neighbours == 4) return std::make_unique<MoveGraph<Capacity, 4>>(model, scale);
  return std::make_unique<MoveGraph<Capacity, 8>>(model, scale);
}

}  // namespace

std::unique_ptr<MoveSearch> MoveSearch::For(const GridPointer& model) {
  if (const auto scale = IntegerScale(*model)) return MakeGraph<int32_t>(model, *scale);
  return MakeGraph<double>(model, model->unary_weight);
}

}  // namespace mrf
