#include "solvers/messages/explain_message.h"

#include <fmt/format.h>

#include <cmath>

#include "base/text.h"

namespace mrf {

std::vector<Line> SumLines(const GridMrf& model, Pixel pixel, const Incoming& incoming, const std::string& sum_name,
                           int skipped) {
  std::vector<double> sum = UnaryCosts(model, pixel);
  std::vector<Line> lines{{.name = "unary", .values = sum}};
  for (int direction = 0; direction < model.neighbours; ++direction) {
    if (direction == skipped || incoming[direction].empty()) continue;
    lines.push_back(
        {.name = fmt::format("+ from {}", kDirections[Opposite(direction)].origin), .values = incoming[direction]});
    for (int label = 0; label < model.labels; ++label) sum[label] += incoming[direction][label];
  }
  lines.push_back({.name = "= " + sum_name, .values = sum, .is_result = true});
  return lines;
}

Explanation ExplainMessage(const GridMrf& model, Pixel sender, int direction, std::vector<Line> lines,
                           std::vector<double> message, const Probe& probe, double temperature) {
  const Pixel receiver = Neighbour(sender, direction);
  const int target = std::clamp(probe.label.value_or(Cheapest(UnaryCosts(model, receiver))), 0, model.labels - 1);
  const std::vector<double> h = lines.back().values;
  std::vector<double> totals(model.labels);
  for (int label = 0; label < model.labels; ++label)
    totals[label] = h[label] + model.Pair(sender, direction, label, target);
  const int winner = Cheapest(totals);
  for (Line& line : lines) line.marked = winner;

  lines.push_back({.name = fmt::format("h + pair(·, {})", target), .values = totals, .marked = winner});
  const double result = SoftMinimum(totals, temperature);
  const std::string sum =
      FormatNumber(h[winner]) + " + " + FormatNumber(model.Pair(sender, direction, winner, target)) + " = ";
  lines.push_back(temperature > 0 ? Line{"soft minimum", FormatNumber(result)}
                                  : Line{fmt::format("min, at label {}", winner), sum + FormatNumber(result)});
  if (std::isfinite(result)) {
    const double shift = result - message[target];
    lines.push_back({"shifted", fmt::format("{} {} {} = {}", FormatNumber(result), shift < 0 ? "+" : "−",
                                            FormatNumber(std::abs(shift)), FormatNumber(message[target]))});
  }
  lines.push_back({.name = "new message", .values = std::move(message), .marked = target, .is_result = true});
  return {.title = fmt::format("Message {} → {}", PixelName(sender), PixelName(receiver)),
          .summary = std::string(temperature > 0 ? "m(b) = −T ln ∑ₐ exp(−[h(a) + pair(a, b)]/T)"
                                                 : "m(b) = min over a of h(a) + pair(a, b)") +
                     ", shifted so that its least value is 0.",
          .lines = std::move(lines),
          .from = sender,
          .to = receiver};
}

Explanation ExplainBelief(const GridMrf& model, Pixel pixel, const Incoming& incoming) {
  std::vector<Line> lines = SumLines(model, pixel, incoming, "belief");
  const int winner = Cheapest(lines.back().values);
  for (Line& line : lines) line.marked = winner;
  return {.title = "Pixel " + PixelName(pixel), .lines = std::move(lines), .from = pixel};
}

}  // namespace mrf
