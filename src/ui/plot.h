#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/ui.h"

namespace mrf {

struct PlotPoint {
  double x;
  double y;
};

struct PlotSeries {
  ImU32 colour;
  std::vector<PlotPoint> points;  // those that are not finite are left out
  float thickness = 1.5F;
  std::string name;  // for the legend, if it needs one
};

struct PlotSpec {
  std::string x_label;
  std::string y_label;
  std::vector<PlotSeries> series;
  double least_x_range = 1;
  bool y_from_zero = true;
  bool x_is_power_of_ten = false;
  std::optional<double> x_mark;  // a vertical line
};

// What is left of the panel, or a fixed height when panels are stacked.
inline float PlotHeight(const Ui& ui) { return ui.is_stacked ? 170 : ImGui::GetContentRegionAvail().y; }

// Lines on labelled axes.
void Plot(Ui& ui, const PlotSpec& spec, float height);

}  // namespace mrf
