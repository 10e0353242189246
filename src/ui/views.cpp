#include "ui/views.h"

namespace mrf {
namespace {

std::string ScoreText(const Snapshot& snapshot, size_t index) {
  if (index >= snapshot.scores.size()) return "";
  const Score& score = snapshot.scores[index];
  return score.label + ": " + score.Text();
}

}  // namespace

std::optional<float> View::ValueAt(int pixel) const {
  std::optional<float> value;
  if (const auto* image = std::get_if<std::shared_ptr<const Image>>(&layer.data);
      image != nullptr && (*image)->channels == 1) {
    value = (*image)->values[pixel];
  }
  if (const auto* plane = std::get_if<std::shared_ptr<const Plane>>(&layer.data)) value = (*plane)->values[pixel];
  if (const auto* labels = std::get_if<std::shared_ptr<const Labelling>>(&layer.data)) value = (**labels)[pixel];
  if (!value) return value;
  return layer.scale * *value - (layer.minus ? layer.minus->values[pixel] : 0);
}

std::vector<View> ViewsOf(const std::shared_ptr<const Snapshot>& snapshot) {
  const Scene& scene = snapshot->problem->scene;
  const GridMrf& model = *ModelAs<GridMrf>(snapshot->problem->model);
  const auto scale = static_cast<float>(scene.value_per_label);
  const PictureLayer estimate{.data = std::shared_ptr<const Labelling>(snapshot, &snapshot->shown_labels()),
                              .colours = scene.is_intensity ? ColourMap::kGrey : ColourMap::kSequential,
                              .scale = scale,
                              .high = scale * static_cast<float>(std::max(1, model.labels - 1))};
  std::vector<View> views;
  views.reserve(scene.pictures.size());
  for (const Picture& picture : scene.pictures)
    views.push_back({.name = picture.title, .layer = {.data = picture.image}});
  // A second score is that of the input.
  if (!views.empty()) views[0].caption = ScoreText(*snapshot, 1);
  views.push_back({"Estimate", snapshot->answer.stage, scene.quantity, estimate});
  if (scene.truth) {
    const auto range = static_cast<float>(scene.error_range);
    views.push_back({"Error",
                     ScoreText(*snapshot, 0),
                     "estimate − truth",
                     {estimate.data, ColourMap::kDiverging, scale, scene.truth, -range, range}});
  }
  for (const Map& map : snapshot->maps) {
    views.push_back(
        {map.name,
         "",
         map.legend,
         {.data = map.values, .colours = map.is_label ? estimate.colours : ColourMap::kSequential, .high = map.high}});
  }
  return views;
}

}  // namespace mrf
