#include "solvers/messages/wavefront.h"

#include <limits>

namespace mrf {
namespace {

// A synchronous pass holds this many rows back: the skew and the diagonals let a row read two rows behind it.
constexpr int kHeldRows = 3;

// Telling another core costs as much as a short row, so a panel that waits for nobody behind it reports less often.
constexpr int kRowsAReport = 4;

// Which panels must wait for each other: those that read, across a strip's edge, a field that the pass writes.
struct Coupling {
  bool previous = false;
  bool next = false;
};

template <class T>
Coupling FindCoupling(const Stencil<T>& stencil, const Outputs<T>& outputs) {
  Coupling coupling;
  for (const auto& read : stencil.reads) {
    if (read.direction == kOwnPixel || std::ranges::count(outputs, read.field) == 0) continue;
    const Direction& direction = kDirections[read.direction];
    coupling.previous = coupling.previous || direction.dx != 0;
    coupling.next = coupling.next || (direction.dx != 0 && direction.dy != 0);
  }
  return coupling;
}

// One thread's part of a pass.
template <class T>
class PanelPass {
 public:
  PanelPass(const Stencil<T>& stencil, const Outputs<T>& outputs, Order order, PixelRange range, int panel)
      : stencil_(stencil),
        outputs_(outputs),
        layout_(outputs[0]->layout()),
        order_(order),
        range_(range),
        panel_(panel),
        sign_(order == Order::kBackward ? -1 : 1),
        first_row_(range.begin / layout_.width),
        last_row_((range.end - 1) / layout_.width + layout_.lanes - 1),
        scratch_(stencil.scratch_vectors * layout_.lanes) {
    size_t deepest = 0;
    for (const auto& [field, direction] : stencil.reads) {
      const Pixel step = direction == kOwnPixel ? Pixel{} : Neighbour({}, direction);
      sources_.push_back({field, step.x, step.y, field->cell_size(), Buffer<T>(step.x == 0 ? 0 : field->cell_size())});
      deepest = std::max(deepest, field->cell_size());
    }
    zeros_.resize(deepest);
    for (const Field<T>* field : outputs) {
      held_.emplace_back(order == Order::kSynchronous ? kHeldRows * field->row_size() : field->cell_size());
    }
  }

  // Progress is counted in half rows of all panels' common time, in which panel k starts k·lanes rows late.
  int64_t StartTime() const { return Time(sign_ > 0 ? first_row_ : last_row_); }

  void Run(std::vector<Progress>& progress) {
    const Coupling coupling = FindCoupling(stencil_, outputs_);
    std::array<int64_t, 2> seen{std::numeric_limits<int64_t>::min(), std::numeric_limits<int64_t>::min()};
    const auto await = [&](bool needed, int panel, int64_t time) {
      int64_t& known = seen[panel > panel_ ? 1 : 0];
      if (needed && known < time && panel >= 0 && panel < layout_.panels) known = progress[panel].Await(time);
    };
    const bool synchronous = order_ == Order::kSynchronous;
    const int strip = layout_.strip;
    const int first_column = sign_ > 0 ? 0 : strip - 1;
    for (int row = sign_ > 0 ? first_row_ : last_row_; row >= first_row_ && row <= last_row_; row += sign_) {
      const int64_t time = Time(row);
      await(coupling.previous || synchronous, panel_ - sign_, time);
      if (synchronous) {
        await(true, panel_ + 1, time);
        Commit(row - kHeldRows);
      }
      BeginRow(row);
      // The cells at a strip's edges read other lanes, so they go singly.
      Update(row, first_column, 1);
      if (coupling.next) progress[panel_].Publish(time + 1);
      if (strip > 2) Update(row, first_column + sign_, strip - 2);
      await(coupling.next && !synchronous, panel_ + sign_, time + 1);
      if (strip > 1) Update(row, strip - 1 - first_column, 1);
      if (coupling.previous && (row % kRowsAReport == 0 || coupling.next || synchronous))
        progress[panel_].Publish(time + 2);
    }
    progress[panel_].Publish(std::numeric_limits<int64_t>::max());
    if (!synchronous) return;
    for (const int neighbour : {panel_ - 1, panel_ + 1}) await(true, neighbour, Time(last_row_ + kHeldRows));
    for (int row = last_row_ - kHeldRows + 1; row <= last_row_; ++row) Commit(row);
  }

 private:
  struct Source {
    const Field<T>* field = nullptr;
    int dx = 0;
    int dy = 0;
    size_t cell_size = 0;
    Buffer<T> shifted;
    const T* row = nullptr;
  };

  int64_t Time(int row) const { return int64_t{2} * sign_ * (row + panel_ * layout_.lanes); }

  bool IsActive(CellAddress cell, int lane) const {
    const Pixel pixel = layout_.PixelAt(cell, lane);
    const int64_t index = int64_t{pixel.y} * layout_.width + pixel.x;
    return pixel.x < layout_.width && index >= range_.begin && index < range_.end;
  }

  // Rows are short, so the addresses that their cells share are found once.
  void BeginRow(int row) {
    const int top = std::max(0, row - layout_.lanes + 1);
    const int bottom = std::min(layout_.height, row + 1);
    row_is_whole_ = top * layout_.width >= range_.begin && bottom * layout_.width <= range_.end;
    for (Source& source : sources_) source.row = CellOrZeros(*source.field, {panel_, row + source.dy, 0});
    for (size_t i = 0; i < outputs_.size(); ++i) {
      output_rows_[i] = order_ == Order::kSynchronous ? HeldRow(i, row) : outputs_[i]->Cell({panel_, row, 0});
    }
  }

  void Update(int row, int column, int count) {
    // Above the first row and below the last lies nothing, and one cell of zeros stands for it.
    if (row_is_whole_ && row > 0 && row + 1 < layout_.rows) return Call({panel_, row, column}, count, false);
    for (int i = 0; i < count; ++i) {
      const CellAddress cell{panel_, row, column + i * sign_};
      row_is_whole_ ? Call(cell, 1, false) : CallMasked(cell);
    }
  }

  void CallMasked(CellAddress cell) {
    int begin = 0;
    int end = layout_.lanes;
    while (begin < end && !IsActive(cell, begin)) ++begin;
    while (begin < end && !IsActive(cell, end - 1)) --end;
    if (begin == end) return;
    Call(cell, 1, true);
    for (size_t i = 0; i < held_.size(); ++i) {
      T* target = outputs_[i]->Cell(cell);
      for (size_t vector = 0; vector < held_[i].size(); vector += layout_.lanes) {
        std::copy(&held_[i][vector + begin], held_[i].data() + vector + end, target + vector + begin);
      }
    }
  }

  void Call(CellAddress cell, int count, bool masked) {
    cells_.count = count;
    cells_.sign = sign_;
    cells_.scratch = scratch_.data();
    cells_.origin = layout_.PixelAt(cell, 0);
    const T** in = cells_.in.data();
    for (Source& source : sources_) {
      const int column = cell.column + source.dx;
      if (column < 0 || column >= layout_.strip) {
        *in++ = AcrossTheEdge(source, cell.row + source.dy);
      } else {
        *in++ = source.row + (source.row == zeros_.data() ? 0 : column * source.cell_size);
      }
    }
    for (size_t i = 0; i < outputs_.size(); ++i) {
      cells_.out[i] = masked ? held_[i].data() : output_rows_[i] + cell.column * outputs_[i]->cell_size();
    }
    stencil_.kernel(cells_);
  }

  const T* CellOrZeros(const Field<T>& field, CellAddress cell) const {
    const bool exists = cell.row >= 0 && cell.row < layout_.rows && cell.panel >= 0 && cell.panel < layout_.panels;
    return exists ? field.Cell(cell) : zeros_.data();
  }

  // Each lane's neighbour is in the next lane, and the end lane's is in the next panel.
  const T* AcrossTheEdge(Source& source, int row) {
    const int dx = source.dx;
    const int column = dx < 0 ? layout_.strip - 1 : 0;
    const T* near = CellOrZeros(*source.field, {panel_, row + dx, column});
    const T* far = CellOrZeros(*source.field, {panel_ + dx, row - dx * (layout_.lanes - 1), column});
    stencil_.shift(dx < 0, near, far, source.field->depth(), source.shifted.data());
    return source.shifted.data();
  }

  T* HeldRow(size_t write, int row) { return &held_[write][row % kHeldRows * outputs_[write]->row_size()]; }

  void Commit(int row) {
    if (row < first_row_) return;
    for (size_t i = 0; i < held_.size(); ++i) {
      Field<T>& field = *outputs_[i];
      std::copy_n(HeldRow(i, row), field.row_size(), field.Cell({panel_, row, 0}));
    }
  }

  const Stencil<T>& stencil_;
  const Outputs<T>& outputs_;
  const Layout layout_;
  const Order order_;
  const PixelRange range_;
  const int panel_;
  const int sign_;
  const int first_row_;
  const int last_row_;
  Cells<T> cells_;
  Buffer<T> scratch_;
  std::vector<T> zeros_;
  std::vector<Source> sources_;
  std::array<T*, 8> output_rows_{};
  bool row_is_whole_ = false;
  std::vector<Buffer<T>> held_;
};

}  // namespace

template <class T>
void RunWavefront(const Stencil<T>& stencil, const Outputs<T>& outputs, Order order, PixelRange range,
                  ThreadPool& pool) {
  if (range.begin >= range.end) return;
  const int panels = outputs[0]->layout().panels;
  // Everything is allocated before the threads start: one that threw would leave the others waiting.
  std::vector<std::unique_ptr<PanelPass<T>>> passes;
  std::vector<Progress> progress(panels);
  for (int panel = 0; panel < panels; ++panel) {
    passes.push_back(std::make_unique<PanelPass<T>>(stencil, outputs, order, range, panel));
    progress[panel].Publish(passes.back()->StartTime());
  }
  pool.Run(panels, [&](int panel) { passes[panel]->Run(progress); });
}

template <class T>
std::vector<std::vector<T>> PreviewPixel(const Stencil<T>& stencil, Pixel pixel, int outputs) {
  const Layout& layout = stencil.reads[0].field->layout();
  const size_t output_size = stencil.reads[0].field->cell_size();
  std::vector<std::vector<T>> storage;
  const auto allocate = [&](size_t size) { return storage.emplace_back(size).data(); };
  Cells<T> cells{.scratch = allocate(stencil.scratch_vectors * layout.lanes), .origin = pixel};
  for (size_t i = 0; i < stencil.reads.size(); ++i) {
    const auto& [field, direction] = stencil.reads[i];
    T* copy = allocate(field->cell_size());
    cells.in[i] = copy;
    const Pixel source = direction == kOwnPixel ? pixel : Neighbour(pixel, direction);
    if (source.x < 0 || source.x >= layout.width || source.y < 0 || source.y >= layout.height) continue;
    for (size_t at = 0; at < field->cell_size(); at += layout.lanes) copy[at] = field->Values(source)[at];
  }
  for (int i = 0; i < outputs; ++i) cells.out[i] = allocate(output_size);
  stencil.kernel(cells);

  std::vector<std::vector<T>> results(outputs);
  for (size_t i = 0; i < results.size(); ++i) {
    for (size_t at = 0; at < output_size; at += layout.lanes) results[i].push_back(cells.out[i][at]);
  }
  return results;
}

template void RunWavefront(const Stencil<uint16_t>&, const Outputs<uint16_t>&, Order, PixelRange, ThreadPool&);
template void RunWavefront(const Stencil<float>&, const Outputs<float>&, Order, PixelRange, ThreadPool&);
template void RunWavefront(const Stencil<double>&, const Outputs<double>&, Order, PixelRange, ThreadPool&);
template std::vector<std::vector<uint16_t>> PreviewPixel(const Stencil<uint16_t>&, Pixel, int);
template std::vector<std::vector<float>> PreviewPixel(const Stencil<float>&, Pixel, int);
template std::vector<std::vector<double>> PreviewPixel(const Stencil<double>&, Pixel, int);

}  // namespace mrf
