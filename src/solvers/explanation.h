// What a solver says about itself, as plain data that any front end can lay out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/grid_mrf.h"

namespace mrf {

// What the student is looking at.
struct Probe {
  std::optional<Pixel> pixel;
  std::optional<int> label;

  bool operator==(const Probe&) const = default;
};

// One line of arithmetic: a single value as text, or one number for each label.
struct Line {
  std::string name;
  std::string text;
  std::vector<double> values;
  int marked = -1;  // the label that matters on this line
  bool is_result = false;
  bool is_probability = false;  // the values are not energies
};

struct Explanation {
  std::string title;
  std::string summary;
  std::vector<Line> lines;
  std::optional<Pixel> from;
  std::optional<Pixel> to;
  // In a table model, what the step is about.
  int variable = -1;
  int message = -1;
};

// "(41, 17)": column, then row.
std::string PixelName(Pixel pixel);
std::vector<double> UnaryCosts(const GridMrf& model, Pixel pixel);
int Cheapest(const std::vector<double>& costs);

// From ΔE to the verdict.
Explanation ExplainMetropolis(double change, double temperature, double probability, double draw);

// "0 → 1", or "stays 0".
Line ChangeLine(int before, int after);
// Completes an explanation that ends with a site's local energy, for a step of Gibbs sampling.
void ExplainDraw(double temperature, double draw, int before, int after, Explanation& explanation);

// The probabilities of some energies, with the most probable marked.
Line BoltzmannLine(std::string name, const std::vector<double>& energies, double temperature);

// The pixel's unary, the cost of each label against its neighbours' present labels, and their sum.
Explanation ExplainLocalEnergy(const GridMrf& model, const Labelling& labelling, Pixel pixel);

}  // namespace mrf
