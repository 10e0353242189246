// Image restoration, as in Coughlan's lecture: E(x) = β Σ |xᵢ − Iᵢ| + α Σ |xᵢ − xⱼ|, with grey levels for labels.

#include <fmt/format.h>

#include <cmath>

#include "base/random.h"
#include "base/text.h"
#include "problems/picture_options.h"

namespace mrf {
namespace {

constexpr int kLevels = 256;

enum class DataTerm { kAbsolute, kSquared };

struct RestoreOptions : PictureOptions {
  RestoreOptions() {
    prior = PriorShape::kLinear;
    weight = 0.6;
    temperature = 8;
  }
  double noise = 0;
  DataTerm data = DataTerm::kAbsolute;
};

Image AddNoise(Image image, double deviation, uint64_t seed) {
  constexpr uint64_t kNoiseStream = ~uint64_t{1};
  for (size_t pixel = 0; pixel < image.values.size(); ++pixel) {
    const double noisy = image.values[pixel] + deviation * Gaussian(Hash(seed, kNoiseStream, pixel));
    image.values[pixel] = static_cast<uint8_t>(std::clamp(std::round(noisy), 0.0, 255.0));
  }
  return image;
}

template <class Values>
double Psnr(const Values& values, const Plane& truth) {
  double squares = 0;
  for (size_t i = 0; i < values.size(); ++i) squares += (values[i] - truth.values[i]) * (values[i] - truth.values[i]);
  return 10 * Log(255.0 * 255.0 * static_cast<double>(values.size()) / squares) / Log(10);
}

void CompareWith(const Image& clean, const Image& observed, Problem& problem) {
  auto truth = std::make_shared<Plane>(clean.width, clean.height);
  std::ranges::copy(clean.values, truth->values.begin());
  problem.scene.truth = truth;
  problem.scene.pictures.push_back({"Original", std::make_shared<Image>(clean)});
  problem.score = [truth, before = Psnr(observed.values, *truth)](const Labelling& labels) {
    return std::vector<Score>{{"psnr", "PSNR", Psnr(labels, *truth), "dB"}, {"input_psnr", "Input PSNR", before, "dB"}};
  };
}

Problem Build(const RestoreOptions& options, const ProblemContext& context) {
  const auto given = context.Input<Image>("image");
  const auto given_mask = context.Input<Image>("mask");
  const auto given_truth = context.Input<Image>("truth");
  CheckSameSize(*given, "picture", given_mask.get(), "mask");
  CheckSameSize(*given, "picture", given_truth.get(), "original");

  Problem problem;
  const Size size = options.Fit(*given, kLevels, problem.notes);
  GridMrf model = options.NewModel(size.width, size.height, kLevels);
  if (given->channels > 1) problem.notes.emplace_back("Converted to grey.");
  const auto prepare = [&](const Image& image) { return ToGrey(Shrink(image, size.width, size.height)); };
  const Image clean = prepare(*given);
  const auto observed =
      std::make_shared<Image>(options.noise > 0 ? AddNoise(clean, options.noise, context.seed) : clean);
  const Image mask =
      given_mask ? Resample(ToGrey(*given_mask), size.width, size.height) : Image(size.width, size.height, 1, 1);

  const bool squared = options.data == DataTerm::kSquared;
  model.unary_weight = options.data_weight;
  model.unary = BuildCosts(model, *context.pool, [&](int y, uint16_t* costs) {
    for (int x = 0; x < size.width; ++x, costs += kLevels) {
      const int grey = observed->at(x, y);
      const int known = mask.at(x, y) != 0 ? 1 : 0;
      for (int label = 0; label < kLevels; ++label) {
        const int distance = known * std::abs(label - grey);
        costs[label] = static_cast<uint16_t>(squared ? distance * distance : distance);
      }
    }
  });

  problem.model = std::make_shared<const GridMrf>(std::move(model));
  problem.formula = {fmt::format("{} ∑ {}", FormatNumber(options.data_weight), squared ? "(xᵢ − Iᵢ)²" : "|xᵢ − Iᵢ|"),
                     options.Formula()};
  problem.scene = {.pictures = {{options.noise > 0 ? "Noisy picture I" : "Picture I", observed}},
                   .quantity = "grey level",
                   .is_intensity = true,
                   .error_range = 50};
  if (given_truth || options.noise > 0) CompareWith(given_truth ? prepare(*given_truth) : clean, *observed, problem);
  return problem;
}

}  // namespace

ProblemType RestoreProblem() {
  OptionTable<RestoreOptions> table;
  AddPictureOptions(table)
      .Add(&RestoreOptions::noise, {.key = "noise",
                                    .label = "Add noise σ",
                                    .help = "Adds Gaussian noise of this standard deviation, drawn from the seed.",
                                    .max = 255,
                                    .slider = {0, 80},
                                    .placement = Placement::kInput})
      .Add(&RestoreOptions::data, {.key = "data",
                                   .label = "Data term",
                                   .help = "Absolute differences forgive outliers; squared ones match Gaussian noise.",
                                   .choices = {"absolute", "squared"},
                                   .placement = Placement::kAdvanced});
  return DefineProblem({.name = "restore",
                        .title = "Restore",
                        .summary = "Removes noise from a picture, and fills its holes.",
                        .inputs = {{"image", "Picture", "The picture to restore."},
                                   {"mask", "Mask", "Black where the picture has no data.", InputKind::kImage, false},
                                   {"truth",
                                    "Original",
                                    "The clean picture, to measure PSNR against.",
                                    InputKind::kImage,
                                    false,
                                    {"clean", "original", "gt"}}},
                        .presets = {{"camera", "Photographer", {{"image", "camera.png"}}, {{"noise", 20.0}}},
                                    {"cat", "Cat", {{"image", "cat.png"}}, {{"noise", 20.0}}}}},
                       table, Build);
}

}  // namespace mrf
