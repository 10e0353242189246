// How a grid is laid out for SIMD and threads: one pixel a lane, and a loop over labels with no horizontal operation.
//
// The picture is cut into vertical strips, one for each lane, and strip i runs i rows behind strip 0. A *cell* is one
// pixel from each strip: lane i of the cell at (row, column) is pixel (i·strip + column, row − i). When cells are taken
// in order, every pixel comes after its neighbours to the left and above, exactly as in raster order, so no result
// depends on the number of lanes. Each thread has a *panel* of strips, which runs behind the panel to its left.
#pragma once

#include <algorithm>
#include <cstddef>

#include "base/buffer.h"
#include "model/grid_mrf.h"

namespace mrf {

struct CellAddress {
  int panel;
  int row;
  int column;
};

struct Layout {
  Layout(int grid_width, int grid_height, int lane_count, int threads)
      : width(grid_width),
        height(grid_height),
        lanes(lane_count),
        // A panel needs strips wide enough, and rows enough, to repay its late start.
        panels(std::max(1, std::min({threads, width / (3 * std::max(lanes, 4)), 1 + height / (2 * lanes)}))),
        // In a strip one pixel wide, a diagonal neighbour would be in the same cell.
        strip(std::max(std::min(2, lanes), DivideRoundingUp(width, lanes * panels))),
        rows(height + lanes - 1) {}

  // The pixel may lie outside the picture. Such padding has no edges, so all its messages are 0.
  Pixel PixelAt(CellAddress cell, int lane) const {
    return {(cell.panel * lanes + lane) * strip + cell.column, cell.row - lane};
  }
  int LaneOf(Pixel pixel) const { return pixel.x / strip % lanes; }
  CellAddress CellOf(Pixel pixel) const { return {pixel.x / strip / lanes, pixel.y + LaneOf(pixel), pixel.x % strip}; }

  // Calls visit(lane, first pixel, count) for each strip's run of real pixels in a row of cells.
  template <class Visit>
  void ForRuns(int panel, int row, const Visit& visit) const {
    for (int lane = std::max(0, row - height + 1); lane < std::min(lanes, row + 1); ++lane) {
      const Pixel first = PixelAt({panel, row, 0}, lane);
      if (first.x < width) visit(lane, first, std::min(strip, width - first.x));
    }
  }

  // Calls visit(pixel index, offset within a row of cells of this depth) for the same pixels.
  template <class Visit>
  void ForPixels(int panel, int row, int depth, const Visit& visit) const {
    ForRuns(panel, row, [&](int lane, Pixel first, int count) {
      for (int column = 0; column < count; ++column) {
        visit(static_cast<size_t>(first.y) * width + first.x + column, column * depth * lanes + lane);
      }
    });
  }

  // Calls visit(panel, row) for every row of cells, each panel on its own thread.
  template <class Visit>
  void ForRows(ThreadPool& pool, const Visit& visit) const {
    pool.Run(panels, [&](int panel) {
      for (int row = 0; row < rows; ++row) visit(panel, row);
    });
  }

  int width;
  int height;
  int lanes;
  int panels;
  int strip;
  int rows;
};

// `depth` vectors for each cell: one for each label, or for each direction. Starts uninitialised.
template <class T>
class Field {
 public:
  // With `repeats`, the rows that are clear of the picture's top and bottom are all the same, and are stored once.
  Field(const Layout& layout, int depth, bool repeats = false)
      : layout_(layout),
        depth_(depth),
        merged_rows_(repeats ? std::max(0, layout.height - layout.lanes - 2) : 0),
        values_(row_size() * (layout.rows - merged_rows_) * layout.panels + layout.lanes) {}

  const Layout& layout() const { return layout_; }
  int depth() const { return depth_; }
  size_t cell_size() const { return static_cast<size_t>(depth_) * layout_.lanes; }
  size_t row_size() const { return cell_size() * layout_.strip; }
  size_t bytes() const { return values_.bytes(); }

  bool IsRepeat(int row) const { return row > layout_.lanes && row <= layout_.lanes + merged_rows_; }
  T* Cell(CellAddress cell) { return values_.data() + Offset(cell); }
  const T* Cell(CellAddress cell) const { return values_.data() + Offset(cell); }

  // A pixel's values lie layout().lanes apart.
  T* Values(Pixel pixel) { return Cell(layout_.CellOf(pixel)) + layout_.LaneOf(pixel); }
  const T* Values(Pixel pixel) const { return Cell(layout_.CellOf(pixel)) + layout_.LaneOf(pixel); }

  void Clear(ThreadPool& pool, T value = T{}) {
    pool.Run(layout_.panels,
             [&](int panel) { std::fill_n(Cell({panel, 0, 0}), row_size() * (layout_.rows - merged_rows_), value); });
  }

 private:
  size_t Offset(CellAddress cell) const {
    const int row = cell.row - std::clamp(cell.row - layout_.lanes, 0, merged_rows_);
    return (static_cast<size_t>(cell.panel) * (layout_.rows - merged_rows_) + row) * row_size() +
           cell.column * cell_size();
  }

  Layout layout_;
  int depth_;
  int merged_rows_;
  Buffer<T> values_;
};

}  // namespace mrf
