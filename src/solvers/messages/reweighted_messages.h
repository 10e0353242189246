// The state of sequential tree-reweighted message passing (Kolmogorov, 2006).
//
// The grid is covered by chains: its rows, its columns and, with 8 neighbours, its diagonals. Each chain through a
// pixel gets a share γ of its belief, so a message is  mᵢⱼ(xⱼ) = min over xᵢ of [γ·beliefᵢ(xᵢ) − mⱼᵢ(xᵢ) + pair(xᵢ,
// xⱼ)]. The chains' minima add up to a lower bound, and a pass finds them on its way: they are the sum of the constants
// that it takes out of the messages. An edge's message is needed in one direction at a time, so each edge stores one.
#pragma once

#include <memory>
#include <vector>

#include "solvers/messages/explain_message.h"
#include "solvers/messages/lane_model.h"

namespace mrf {

template <class T>
class ReweightedMessages {
 public:
  ReweightedMessages(std::shared_ptr<const LaneModel<T>> lanes, ThreadPool& pool);

  const LaneModel<T>& lanes() const { return *lanes_; }
  size_t bytes() const;
  // γ. With any larger share the bound does not hold.
  double fair_share() const;

  // Passes must alternate, starting forwards. One that decodes also gives each pixel a label, and its part of the
  // bound.
  void Pass(const PassOptions& options, PixelRange range, ThreadPool& pool);
  // After a whole pass that decoded.
  Labelling Labels(ThreadPool& pool) const { return lanes_->ToLabelling(labels_, pool); }
  double Bound() const;

  // For explanations. `turn` is the pixel that the pass will visit next.
  Incoming IncomingAt(Pixel pixel, bool forward, int turn) const;
  std::vector<double> Preview(const PassOptions& options, Pixel pixel, int axis) const;

 private:
  Stencil<T> StencilFor(PassOptions options) const;

  std::shared_ptr<const LaneModel<T>> lanes_;
  std::vector<Field<T>> sent_;  // by axis: the last message that each pixel sent
  Field<T> labels_;
  Field<T> shifts_;
};

}  // namespace mrf
