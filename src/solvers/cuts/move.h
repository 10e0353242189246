// A move offers each pixel two labels, and a minimum cut makes the best of all the joint choices.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "model/model.h"

namespace mrf {

// A tie goes to the first.
struct Offer {
  Label first;
  Label second;
};

struct Move {
  static Move Expand(int label) { return {.is_swap = false, .to = static_cast<Label>(label)}; }
  static Move Swap(int a, int b) {
    return {.is_swap = true, .from = static_cast<Label>(a), .to = static_cast<Label>(b)};
  }

  // A pixel that takes no part is offered its own label twice.
  Offer OfferTo(Label own) const {
    if (!is_swap) return {own, to};
    const bool takes_part = own == from || own == to;
    return {takes_part ? from : own, takes_part ? to : own};
  }

  bool is_swap = false;
  Label from = 0;
  Label to = 0;
};

// The working memory for finding the best move on one model.
class MoveSearch {
 public:
  // With integer capacities if they hold the model exactly, and doubles if not.
  static std::unique_ptr<MoveSearch> For(const GridPointer& model);
  virtual ~MoveSearch() = default;

  virtual void Begin(const Move& move, const Labelling& labels, ThreadPool& pool) = 0;
  // Returns false if it gave way; the next call goes on. Every call makes some progress. `give_way` is called from all
  // the threads.
  virtual bool Continue(ThreadPool& pool, const std::function<bool()>& give_way) = 0;
  // The labelling after the best move, once Continue has returned true.
  virtual const Labelling& result() const = 0;

  virtual std::unique_ptr<MoveSearch> Clone() const = 0;
  virtual size_t bytes() const = 0;
};

}  // namespace mrf
