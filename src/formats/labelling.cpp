#include "formats/labelling.h"

#include <fmt/ranges.h>

#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "formats/matrix.h"
#include "formats/npy.h"
#include "formats/picture.h"

namespace mrf {
namespace {

Array ReadNumbers(std::string_view bytes) {
  if (IsNpy(bytes)) return ReadNpy(bytes);
  if (!IsPicture(bytes)) return ReadMatrix(bytes);
  const Plane plane = ReadPlane(bytes);
  return Array::Pack({plane.height, plane.width}, std::vector<double>(plane.values.begin(), plane.values.end()));
}

// A row and a column are the same list.
std::vector<int64_t> WithoutOnes(std::vector<int64_t> shape) {
  std::erase(shape, 1);
  return shape;
}

}  // namespace

Labelling ReadLabelling(std::string_view bytes, const Model& model) {
  const Array numbers = ReadNumbers(bytes);
  if (WithoutOnes(numbers.shape) != WithoutOnes(LabellingShape(model))) {
    throw InputError("it holds {} labels, but the model needs {}", fmt::join(numbers.shape, "×"),
                     fmt::join(LabellingShape(model), "×"));
  }
  const auto only = [&](double low, double high) {
    for (size_t i = 0; i < numbers.size(); ++i) {
      if (numbers[i] != low && numbers[i] != high) return false;
    }
    return true;
  };
  const bool is_two_toned = only(-1, 1) || only(0, 255);
  Labelling labels(numbers.size());
  for (size_t i = 0; i < labels.size(); ++i) {
    const int count = LabelCount(model, static_cast<int>(i));
    const double label = count == 2 && is_two_toned ? (numbers[i] > 0 ? 1 : 0) : numbers[i];
    if (label < 0 || label >= count || label != std::floor(label)) {
      const int64_t columns = numbers.shape.empty() ? 1 : numbers.shape.back();
      throw InputError("row {}, column {} holds {}, but labels are whole numbers from 0 to {}", i / columns + 1,
                       i % columns + 1, label, count - 1);
    }
    labels[i] = static_cast<Label>(label);
  }
  return labels;
}

void CheckLabellingFormat(std::string_view extension, const Model& model) {
  if (extension == ".npy" || extension == ".csv") return;
  if (extension != ".png") throw InputError("labels are written as .npy, .png or .csv, not {}", Quote(extension));
  const auto* grid = ModelAs<GridMrf>(model);
  if (grid == nullptr || grid->labels > 256)
    throw InputError("a PNG holds a picture of up to 256 labels; use .npy or .csv");
}

std::string WriteLabelling(std::string_view extension, const Model& model, const Labelling& labels) {
  CheckLabellingFormat(extension, model);
  const std::vector<int64_t> shape = LabellingShape(model);
  if (extension == ".npy") return WriteNpy(shape, labels);
  if (extension == ".csv") return WriteCsv(shape.back(), labels);
  Image image(static_cast<int>(shape[1]), static_cast<int>(shape[0]));
  std::ranges::copy(labels, image.values.begin());
  return WritePng(image);
}

}  // namespace mrf
