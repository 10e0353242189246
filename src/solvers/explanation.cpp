#include "solvers/explanation.h"

#include <fmt/format.h>

#include "base/text.h"

namespace mrf {

std::string PixelName(Pixel pixel) { return fmt::format("({}, {})", pixel.x, pixel.y); }

std::vector<double> UnaryCosts(const GridMrf& model, Pixel pixel) {
  std::vector<double> costs(model.labels);
  for (int label = 0; label < model.labels; ++label) costs[label] = model.Unary(model.Index(pixel), label);
  return costs;
}

int Cheapest(const std::vector<double>& costs) {
  return static_cast<int>(std::ranges::min_element(costs) - costs.begin());
}

Explanation ExplainMetropolis(double change, double temperature, double probability, double draw) {
  return {.summary = "Accept if the energy falls, else with probability exp(−ΔE/T).",
          .lines = {{.name = "= ΔE", .text = FormatNumber(change), .is_result = true},
                    {"T", FormatNumber(temperature)},
                    {"probability", probability < 1e-30 ? "≈ 0" : FormatNumber(probability)},
                    {"random draw", FormatNumber(draw)},
                    {.name = "verdict",
                     .text = draw < probability ? "accept: draw < probability" : "reject: draw ≥ probability",
                     .is_result = true}}};
}

Line ChangeLine(int before, int after) {
  return {.name = "label",
          .text = before == after ? fmt::format("stays {}", before) : fmt::format("{} → {}", before, after),
          .is_result = true};
}

void ExplainDraw(double temperature, double draw, int before, int after, Explanation& explanation) {
  explanation.summary =
      "P follows exp(−local energy / T). The label is the first whose running total of P passes the draw.";
  explanation.lines.push_back(BoltzmannLine("P", explanation.lines.back().values, temperature));
  for (Line& line : explanation.lines) line.marked = after;
  explanation.lines.insert(explanation.lines.end(), {{"random draw", FormatNumber(draw)}, ChangeLine(before, after)});
}

Line BoltzmannLine(std::string name, const std::vector<double>& energies, double temperature) {
  Line line{.name = std::move(name), .marked = Cheapest(energies), .is_result = true, .is_probability = true};
  const double soft = SoftMinimum(energies, temperature);
  for (const double energy : energies)
    line.values.push_back(energy == kInfinity ? 0 : Exp((soft - energy) / temperature));
  return line;
}

Explanation ExplainLocalEnergy(const GridMrf& model, const Labelling& labelling, Pixel pixel) {
  const std::vector<double> unary = UnaryCosts(model, pixel);
  std::vector<double> pairs(model.labels);
  std::vector<double> sum(model.labels);
  for (int label = 0; label < model.labels; ++label) {
    for (int direction = 0; direction < model.neighbours; ++direction) {
      if (!model.HasEdge(pixel, direction)) continue;
      pairs[label] += model.Pair(pixel, direction, label, labelling[model.Index(Neighbour(pixel, direction))]);
    }
    sum[label] = unary[label] + pairs[label];
  }
  const int own = labelling[model.Index(pixel)];
  return {.title = "Pixel " + PixelName(pixel),
          .lines = {{.name = "unary", .values = unary, .marked = own},
                    {.name = "+ pair costs", .values = pairs, .marked = own},
                    {.name = "= local energy", .values = sum, .marked = own, .is_result = true}},
          .from = pixel};
}

}  // namespace mrf
