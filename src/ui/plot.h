#pragma once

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
};

struct PlotSpec {
  std::string x_label;
  std::string y_label;
  std::vector<PlotSeries> series;
  double least_x_range = 1;
  bool y_from_zero = true;
};

// Lines on labelled axes.
void Plot(Ui& ui, const PlotSpec& spec, float height);

}  // namespace mrf
