#include "solvers/messages/directed_messages.h"

#include "base/random.h"
#include "solvers/messages/message_order.h"

namespace mrf {

template <class T>
DirectedMessages<T>::DirectedMessages(const GridPointer& model, const Encoding& encoding, double damping,
                                      double temperature, ThreadPool& pool)
    : lanes_(std::make_shared<LaneModel<T>>(model, encoding, pool)), damping_(damping), temperature_(temperature) {
  for (int direction = 0; direction < model->neighbours; ++direction)
    sent_.emplace_back(lanes_->layout, model->labels).Clear(pool);
}

// Calls visit(sender, direction, message).
template <class T>
template <class Visit>
void DirectedMessages<T>::ForEdges(ThreadPool& pool, const Visit& visit) {
  const Layout& layout = lanes_->layout;
  layout.ForRows(pool, [&](int panel, int row) {
    for (int direction = 0; direction < model().neighbours; ++direction) {
      T* cells = sent_[direction].Cell({panel, row, 0});
      layout.ForRuns(panel, row, [&](int lane, Pixel pixel, int count) {
        for (int column = 0; column < count; ++column, ++pixel.x) {
          if (model().HasEdge(pixel, direction)) visit(pixel, direction, cells + column * sent_[0].cell_size() + lane);
        }
      });
    }
  });
}

template <class T>
void DirectedMessages<T>::Randomise(uint64_t seed, ThreadPool& pool) {
  ForEdges(pool, [&](Pixel sender, int direction, T* message) {
    const uint64_t key = Hash(seed, direction, model().Index(sender));
    for (int label = 0; label < model().labels; ++label) {
      message[label * lanes_->layout.lanes] =
          static_cast<T>(Uniform(Scramble(key + label)) * lanes_->encoding.pair_range);
    }
  });
}

template <class T>
void DirectedMessages<T>::Refine(const DirectedMessages& coarse, ThreadPool& pool) {
  const int lanes = lanes_->layout.lanes;
  const int size = model().labels * lanes;
  ForEdges(pool, [&](Pixel sender, int direction, T* message) {
    const Pixel receiver = Neighbour(sender, direction);
    const Pixel source = Neighbour({receiver.x / 2, receiver.y / 2}, Opposite(direction));
    if (!coarse.model().Contains(source)) return;
    const T* received = coarse.sent_[direction].Values(source);
    for (int at = 0; at < size; at += lanes) message[at] = received[at];
  });
}

// Reads the message from each neighbour, in the order of the directions.
template <class T>
Stencil<T> DirectedMessages<T>::Listening() const {
  Stencil<T> stencil = lanes_->NewStencil();
  for (int from = 0; from < model().neighbours; ++from) stencil.reads.push_back({&sent_[Opposite(from)], from});
  return stencil;
}

// Leaves out the receiver's message, and reads the old message last.
template <class T>
Stencil<T> DirectedMessages<T>::Sending(int direction) const {
  Stencil<T> stencil = Listening();
  stencil.reads.erase(stencil.reads.begin() + kMessageInputs + direction);
  stencil.reads.push_back({&sent_[direction]});
  stencil.scratch_vectors = 3 * model().labels + lanes_->prior.scratch_vectors();
  const SendOptions options{model().neighbours, direction, damping_, temperature_ / lanes_->encoding.unit};
  stencil.kernel = [lanes = lanes_.get(), options](const Cells<T>& cells) {
    lanes->kernels.send(lanes->prior, options, cells);
  };
  return stencil;
}

template <class T>
void DirectedMessages<T>::Send(int direction, int64_t begin, int64_t end, ThreadPool& pool) {
  const DirectionSweep sweep(model(), direction);
  RunWavefront(Sending(direction), {&sent_[direction]}, sweep.order(), sweep.Senders(begin, end), pool);
}

template <class T>
void DirectedMessages<T>::SendAtOnce(const std::vector<int>& directions, ThreadPool& pool) {
  std::vector<Stencil<T>> parts;
  Outputs<T> outputs;
  for (const int direction : directions) {
    parts.push_back(Sending(direction));
    outputs.push_back(&sent_[direction]);
  }
  RunWavefront(Together(std::move(parts)), outputs, Order::kSynchronous, lanes_->all_pixels(), pool);
}

template <class T>
std::vector<double> DirectedMessages<T>::Preview(Pixel sender, int direction) const {
  return lanes_->Energies(PreviewPixel(Sending(direction), sender, 1)[0]);
}

template <class T>
Labelling DirectedMessages<T>::LeastBeliefs(ThreadPool& pool) const {
  Field<T> labels(lanes_->layout, 1);
  Stencil<T> stencil = Listening();
  stencil.kernel = [this](const Cells<T>& cells) { lanes_->kernels.decide(model().labels, model().neighbours, cells); };
  RunWavefront(stencil, {&labels}, Order::kForward, lanes_->all_pixels(), pool);
  return lanes_->ToLabelling(labels, pool);
}

// Tied beliefs can belong to different optima, so each pixel chooses given the label before it.
template <class T>
Labelling DirectedMessages<T>::Backtrack() const {
  const int onward = model().height == 1 ? 1 : 3;
  Labelling labels(model().pixels());
  for (int index = 0; index < model().pixels(); ++index) {
    const Pixel pixel = model().PixelAt(index);
    std::vector<double> costs = UnaryCosts(model(), pixel);
    const std::vector<double> ahead = IncomingAt(pixel)[onward];
    const double least = std::ranges::min(costs);
    for (int label = 0; label < model().labels; ++label) {
      costs[label] -= least;
      if (!ahead.empty()) costs[label] += ahead[label];
      if (index > 0) costs[label] += model().Pair(pixel, Opposite(onward), label, labels[index - 1]);
    }
    labels[index] = static_cast<Label>(Cheapest(costs));
  }
  return labels;
}

template <class T>
std::vector<float> DirectedMessages<T>::Marginals(ThreadPool& pool) const {
  const int labels = model().labels;
  const Layout& layout = lanes_->layout;
  Field<T> field(layout, labels);
  Stencil<T> stencil = Listening();
  stencil.kernel = [&](const Cells<T>& cells) {
    lanes_->kernels.believe(labels, model().neighbours, temperature_ / lanes_->encoding.unit, cells);
  };
  RunWavefront(stencil, {&field}, Order::kForward, lanes_->all_pixels(), pool);
  std::vector<float> marginals(static_cast<size_t>(model().pixels()) * labels);
  layout.ForRows(pool, [&](int panel, int row) {
    const T* cells = field.Cell({panel, row, 0});
    layout.ForPixels(panel, row, labels, [&](size_t pixel, int offset) {
      for (int label = 0; label < labels; ++label)
        marginals[pixel * labels + label] = static_cast<float>(cells[offset + label * layout.lanes]);
    });
  });
  return marginals;
}

template <class T>
Incoming DirectedMessages<T>::IncomingAt(Pixel pixel) const {
  Incoming incoming(model().neighbours);
  for (int from = 0; from < model().neighbours; ++from) {
    if (model().HasEdge(pixel, from)) incoming[from] = lanes_->Energies(sent_[Opposite(from)], Neighbour(pixel, from));
  }
  return incoming;
}

template class DirectedMessages<uint16_t>;
template class DirectedMessages<float>;
template class DirectedMessages<double>;

}  // namespace mrf
