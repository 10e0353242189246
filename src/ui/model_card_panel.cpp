#include "ui/model_card_panel.h"

#include <fmt/ranges.h>

#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "ui/controls.h"
#include "ui/option_widgets.h"

namespace mrf {
namespace {

std::string PowerOfTen(double power) {
  if (power < 11) return FormatCount(std::llround(std::pow(10, power)));
  constexpr std::array<std::string_view, 10> kRaised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text = fmt::format("{:.1f} × 10", std::pow(10, power - std::floor(power)));
  for (const char digit : fmt::format("{:.0f}", std::floor(power))) text += kRaised[digit - '0'];
  return text;
}

std::string Amount(double count) { return count < 1 ? "0" : PowerOfTen(std::log10(count)); }

// At a thousand million operations a second.
std::string Duration(double power) {
  const double seconds = power - 9;
  if (seconds < 0) return seconds < -3 ? "under 1 ms" : fmt::format("{:.0f} ms", std::pow(10, seconds + 3));
  return seconds < 5 ? PowerOfTen(seconds) + " s"
                     : (seconds < 8 ? PowerOfTen(seconds - 4.9365) + " days" : PowerOfTen(seconds - 7.4991) + " years");
}

void Fact(Ui& ui, const std::string& name, const std::string& value, const std::string& help) {
  Readout(ui, name, value, {.size = kSmallSize + 1});
  Help(ui, help);
}

}  // namespace

void CardLines(Ui& ui, const ModelCard& card) {
  constexpr std::array kStructures{"no edges", "chain", "tree", "grid", "general, with cycles"};
  const auto answer = [](std::optional<bool> value) { return !value ? "does not apply" : (*value ? "yes" : "no"); };
  const bool is_uniform = card.fewest_labels == card.most_labels;
  Fact(ui, "Variables", FormatCount(card.variables), "How many labels a state has.");
  Fact(ui, "Labels",
       is_uniform ? (card.most_labels == 2 ? "2 (binary)" : fmt::format("{} each", card.most_labels))
                  : fmt::format("{} to {}", card.fewest_labels, card.most_labels),
       "Two labels allow a graph cut.");
  Fact(ui, "Order", card.order == 2 ? "2 (pairwise)" : std::to_string(card.order), "The most variables in one table.");
  Fact(ui, "Structure",
       kStructures.at(static_cast<size_t>(card.structure)) +
           (card.neighbours > 0 && !card.is_forest() ? fmt::format(", {} neighbours", card.neighbours) : ""),
       "Without cycles, belief propagation is exact.");
  Fact(
      ui, "Submodular", answer(card.submodular),
      "Every edge prefers labels that agree: E(0,0) + E(1,1) ≤ E(0,1) + E(1,0), and likewise for any adjacent labels.");
  Fact(ui, "Convex", answer(card.convex),
       "Every edge is a convex function of the difference of its labels. TRW-S's bound then reaches the optimum.");
  Fact(ui, "Metric", answer(card.metric),
       "Every edge is a distance between labels, with the triangle inequality. Expansion moves need that.");
  Paragraph(ui, "Exact here",
            card.exact_solvers.empty() ? "No solver here is certain to be exact. TRW-S says how close it has come."
                                       : fmt::format("Exact here: {}.", fmt::join(card.exact_solvers, ", ")),
            {.size = kSmallSize + 1, .bold = true});
}

void Compactness::Draw(Ui& ui, const ModelCard& model) {
  const auto picked = Segments(ui, "Size of", {{"this model"}, {"any picture"}}, is_of_a_picture_ ? 1 : 0,
                               std::min(260.0F, ImGui::GetContentRegionAvail().x));
  if (picked) is_of_a_picture_ = *picked == 1;
  const auto number = [&](const char* label, const char* help, double most, double& value) {
    const OptionSpec spec{
        .label = label, .help = help, .min = 1, .max = 1e6, .slider = {2, most}, .kind = OptionKind::kInteger};
    try {
      if (const auto changed = OptionWidget(ui, spec, value)) value = std::get<double>(CheckValue(spec, *changed));
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the field goes back to the last good value
    }
  };
  if (is_of_a_picture_) {
    number("Width", "In pixels.", 4000, width_);
    number("Height", "In pixels.", 4000, height_);
    number("Levels", "Labels for each pixel.", 256, labels_);
  }
  const ModelCard card = is_of_a_picture_ ? DescribePicture(width_, height_, static_cast<int>(labels_)) : model;
  Fact(ui, "Full table", PowerOfTen(card.log10_states), "One number for each state.");
  Fact(ui, "MRF tables", Amount(card.parameters), "The entries of all the unary and pairwise tables, or larger ones.");
  Fact(ui, "…if shared", Amount(card.shared_parameters), "With equal tables stored once.");
  Fact(ui, "Try every state", Duration(card.log10_states), "At a thousand million states a second.");
  Fact(ui, "BP, an iteration",
       fmt::format("{} sums, {}", Amount(card.bp_operations), Duration(std::log10(card.bp_operations))),
       "Each message tries every pair of labels. At a thousand million a second.");
}

}  // namespace mrf
