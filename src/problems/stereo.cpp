// Stereo, as in Coughlan's lecture: E(x) = β Σ |L(r, c) − R(r, c − xᵢ)| + α Σ |xᵢ − xⱼ|, with disparities for labels.

#include <fmt/format.h>

#include <cmath>

#include "base/limits.h"
#include "base/text.h"
#include "problems/picture_options.h"
#include "problems/stereo_checks.h"

namespace mrf {
namespace {

enum class Reference { kLeft, kRight };
enum class Channels { kGrey, kColour };

struct StereoOptions : PictureOptions {
  StereoOptions() {
    prior = PriorShape::kLinear;
    weight = 5;
    temperature = 5;
  }
  int labels = 32;
  Reference reference = Reference::kLeft;
  Channels channels = Channels::kGrey;
  double data_truncate = kInfinity;
  double truth_scale = 0;
};

// A match beyond the picture's edge is compared with the edge.
void MatchRow(const Image& reference, const Image& other, const StereoOptions& options, int y, uint16_t* costs) {
  const int width = reference.width;
  const int labels = options.labels;
  const bool mirrored = options.reference == Reference::kLeft;
  const auto cap = static_cast<uint16_t>(std::min(std::round(options.data_truncate), 1000.0));
  // The other row, in the order of rising disparity, so that the inner loop reads it forwards.
  std::vector<int16_t> row(width + labels);
  std::fill_n(costs, static_cast<size_t>(width) * labels, 0);
  for (int channel = 0; channel < reference.channels; ++channel) {
    for (int i = 0; i < width + labels; ++i) {
      row[i] = other.at(std::clamp(mirrored ? width - 1 - i : i, 0, width - 1), y, channel);
    }
    for (int x = 0; x < width; ++x) {
      const int16_t own = reference.at(x, y, channel);
      const int16_t* candidates = &row[mirrored ? width - 1 - x : x];
      uint16_t* out = costs + static_cast<size_t>(x) * labels;
      for (int label = 0; label < labels; ++label) {
        out[label] = std::min(static_cast<uint16_t>(out[label] + std::abs(own - candidates[label])), cap);
      }
    }
  }
}

std::string DataFormula(const StereoOptions& options) {
  std::string term = options.reference == Reference::kLeft ? "|L(c) − R(c − xᵢ)|" : "|R(c) − L(c + xᵢ)|";
  if (options.data_truncate < kInfinity)
    term = fmt::format("min({}, {})", term, FormatNumber(std::round(options.data_truncate)));
  return fmt::format("{} ∑ {}", FormatNumber(options.data_weight), term);
}

// In the pixels of the scaled pictures.
Plane ToDisparities(const Plane& stored, double scale, Size size) {
  Plane disparities = Resample(stored, size.width, size.height);
  for (float& value : disparities.values) {
    value = value > 0 && std::isfinite(value) ? static_cast<float>(value / scale * size.width / stored.width) : NAN;
  }
  return disparities;
}

// Where two points land on one pixel, the nearer hides the other.
Plane SeenFromTheRight(const Plane& left) {
  Plane right(left.width, left.height, 1, NAN);
  for (int y = 0; y < left.height; ++y) {
    for (int x = 0; x < left.width; ++x) {
      const float column = std::round(static_cast<float>(x) - left.at(x, y));
      if (column >= 0)
        right.at(static_cast<int>(column), y) = std::fmax(right.at(static_cast<int>(column), y), left.at(x, y));
    }
  }
  return right;
}

void CompareWith(const std::shared_ptr<const Plane>& truth, Problem& problem) {
  problem.scene.truth = truth;
  problem.score = [truth](const Labelling& labels) {
    int known = 0;
    int bad = 0;
    for (size_t pixel = 0; pixel < labels.size(); ++pixel) {
      known += std::isnan(truth->values[pixel]) ? 0 : 1;
      bad += std::abs(static_cast<float>(labels[pixel]) - truth->values[pixel]) > 1 ? 1 : 0;
    }
    return std::vector<Score>{{"bad_pixels", "Off by more than 1", 100.0 * bad / std::max(known, 1), "%"}};
  };
}

Problem Build(const StereoOptions& options, const ProblemContext& context) {
  const auto given_left = context.Input<Image>("left");
  const auto given_right = context.Input<Image>("right");
  const auto truth = context.Input<Plane>("truth");
  CheckSameSize(*given_left, "left picture", given_right.get(), "right picture");
  CheckSameSize(*given_left, "left picture", truth.get(), "ground truth");

  Problem problem;
  const Size size = options.Fit(*given_left, options.labels, problem.notes);
  GridMrf model = options.NewModel(size.width, size.height, options.labels);
  const auto left = std::make_shared<Image>(Shrink(*given_left, size.width, size.height));
  const auto right = std::make_shared<Image>(Shrink(*given_right, size.width, size.height));
  const Image grey_left = ToGrey(*left);
  const Image grey_right = ToGrey(*right);
  if (std::string doubt = DiagnosePair(grey_left, grey_right); !doubt.empty())
    problem.notes.push_back(std::move(doubt));

  const bool in_colour = options.channels == Channels::kColour && left->channels == right->channels;
  const bool from_left = options.reference == Reference::kLeft;
  const std::array pair{in_colour ? left.get() : &grey_left, in_colour ? right.get() : &grey_right};
  model.unary_weight = options.data_weight;
  model.unary = BuildCosts(model, *context.pool, [&](int y, uint16_t* costs) {
    MatchRow(*pair[from_left ? 0 : 1], *pair[from_left ? 1 : 0], options, y, costs);
  });

  problem.model = std::make_shared<const GridMrf>(std::move(model));
  problem.formula = {DataFormula(options), options.Formula()};
  problem.scene = {
      .pictures = {{"Left picture L", left}, {"Right picture R", right}}, .quantity = "disparity", .error_range = 4};
  if (!from_left) std::ranges::reverse(problem.scene.pictures);
  if (!truth) return problem;

  double scale = options.truth_scale;
  if (scale == 0) {
    scale = GuessTruthScale(ToGrey(*given_left), ToGrey(*given_right), *truth);
    if (scale != 1) problem.notes.push_back(fmt::format("The ground truth is read as {} × disparity.", scale));
  }
  const Plane disparities = ToDisparities(*truth, scale, size);
  CompareWith(std::make_shared<Plane>(from_left ? disparities : SeenFromTheRight(disparities)), problem);
  return problem;
}

}  // namespace

ProblemType StereoProblem() {
  OptionTable<StereoOptions> table;
  AddPictureOptions(table)
      .Add(&StereoOptions::labels,
           {.key = "labels",
            .label = "Disparities",
            .help = "Shifts from 0 to one less than this are tried. It must cover the nearest object.",
            .min = 1,
            .max = kMaxLabels,
            .slider = {2, 128}})
      .Add(&StereoOptions::reference, {.key = "reference",
                                       .label = "Reference",
                                       .help = "The picture whose pixels get the disparities.",
                                       .choices = {"left", "right"},
                                       .placement = Placement::kAdvanced})
      .Add(&StereoOptions::channels, {.key = "channels",
                                      .label = "Compare",
                                      .help = "Grey levels, or the sum of the differences in red, green and blue.",
                                      .choices = {"grey", "colour"},
                                      .placement = Placement::kAdvanced})
      .Add(&StereoOptions::data_truncate, {.key = "data-truncate",
                                           .label = "Data cap",
                                           .help = "A cap on one pixel's difference, so that occlusions do less harm.",
                                           .min = 1,
                                           .max = kInfinity,
                                           .slider = {10, 250},
                                           .placement = Placement::kAdvanced})
      .Add(&StereoOptions::truth_scale,
           {.key = "truth-scale",
            .label = "Truth scale",
            .help = "The ground truth holds this multiple of the disparity; 0 finds it from the pictures.",
            .max = 65536,
            .slider = {1, 256},
            .min_means = "auto",
            .placement = Placement::kAdvanced});
  return DefineProblem(
      {.name = "stereo",
       .title = "Stereo",
       .summary = "Finds depth from a rectified pair of pictures.",
       .inputs = {{"left", "Left", "The left camera's picture.", InputKind::kImage, true, {"l"}},
                  {"right",
                   "Right",
                   "The right camera's picture, with matching points on the same rows.",
                   InputKind::kImage,
                   true,
                   {"r"}},
                  {"truth",
                   "Truth",
                   "The left picture's true disparities; 0 or infinity where unknown.",
                   InputKind::kPlane,
                   false,
                   {"gt", "disp", "disparity", "truedisp", "groundtruth", "pfm"}}},
       .presets =
           {{"motorcycle",
             "Motorcycle",
             {{"left", "motorcycle-left.png"}, {"right", "motorcycle-right.png"}, {"truth", "motorcycle-truth.png"}},
             {{"truth-scale", 8.0}}},
            {"dots",
             "Random dots (tiny)",
             {{"left", "dots-left.png"}, {"right", "dots-right.png"}, {"truth", "dots-truth.png"}},
             {{"labels", 6.0}, {"weight", 20.0}, {"truth-scale", 1.0}}}}},
      table, Build);
}

}  // namespace mrf
