// The state of belief propagation on a grid: one message for each edge and direction, stored with its sender.
#pragma once

#include <memory>
#include <vector>

#include "solvers/messages/explain_message.h"
#include "solvers/messages/lane_model.h"

namespace mrf {

template <class T>
class DirectedMessages {
 public:
  // All 0. A temperature of 0 gives min-sum; any other, sum-product, which needs floats or doubles.
  DirectedMessages(const GridPointer& model, const Encoding& encoding, double damping, double temperature,
                   ThreadPool& pool);

  const GridMrf& model() const { return *lanes_->model; }
  size_t bytes() const { return lanes_->bytes() + sent_.size() * sent_[0].bytes(); }

  void Randomise(uint64_t seed, ThreadPool& pool);
  // Each pixel takes the messages that its 2×2 block had received.
  void Refine(const DirectedMessages& coarse, ThreadPool& pool);

  // Messages [begin, end) of a sweep.
  void Send(int direction, int64_t begin, int64_t end, ThreadPool& pool);
  // All of them, each from the old ones.
  void SendAtOnce(const std::vector<int>& directions, ThreadPool& pool);
  std::vector<double> Preview(Pixel sender, int direction) const;

  Labelling LeastBeliefs(ThreadPool& pool) const;
  // For a single row or column.
  Labelling Backtrack() const;
  // [pixel][label], at the temperature.
  std::vector<float> Marginals(ThreadPool& pool) const;
  Incoming IncomingAt(Pixel pixel) const;

 private:
  Stencil<T> Listening() const;
  Stencil<T> Sending(int direction) const;
  template <class Visit>
  void ForEdges(ThreadPool& pool, const Visit& visit);

  std::shared_ptr<const LaneModel<T>> lanes_;
  double damping_;
  double temperature_;
  std::vector<Field<T>> sent_;  // by direction
};

}  // namespace mrf
