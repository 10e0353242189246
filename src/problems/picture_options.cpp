#include "problems/picture_options.h"

#include <cmath>

#include "base/error.h"

namespace mrf {

Size PictureOptions::Fit(const Image& picture, int labels, std::vector<std::string>& notes) const {
  // The worst case, so that the size does not change with a slider: 16-bit costs, and BP's state in floats.
  constexpr double kBytesBesideLabels = 100;
  const double bytes_a_pixel = labels * (2 + 4.0 * (1 + neighbour_count())) + kBytesBesideLabels;
  const double scale = std::sqrt(fit_megabytes * 1e6 / bytes_a_pixel / picture.width / picture.height);
  if (fit_megabytes == 0 || scale >= 1) return {picture.width, picture.height};
  const Size size{std::max(1, static_cast<int>(picture.width * scale)),
                  std::max(1, static_cast<int>(picture.height * scale))};
  notes.push_back(fmt::format("Scaled from {}×{} to {}×{}, so that {} labels fit in {} MB.", picture.width,
                              picture.height, size.width, size.height, labels, fit_megabytes));
  return size;
}

template <class T>
void CheckSameSize(const Image& reference, std::string_view reference_name, const Raster<T>* other,
                   std::string_view name) {
  if (other == nullptr || other->SameSizeAs(reference)) return;
  throw IncompleteInput("the {} is {}×{} but the {} is {}×{}; they must be the same size", reference_name,
                        reference.width, reference.height, name, other->width, other->height);
}

template void CheckSameSize(const Image&, std::string_view, const Image*, std::string_view);
template void CheckSameSize(const Image&, std::string_view, const Plane*, std::string_view);

std::shared_ptr<const Array> BuildCosts(const GridMrf& model, ThreadPool& pool,
                                        const std::function<void(int, uint16_t*)>& fill) {
  const size_t row_size = static_cast<size_t>(model.width) * model.labels;
  Buffer<uint16_t> costs(row_size * model.height);
  model.ForRows(pool, [&](int begin, int end) {
    for (int y = begin; y < end; ++y) fill(y, &costs[y * row_size]);
  });
  return std::make_shared<Array>(Array{{model.height, model.width, model.labels}, std::move(costs)});
}

}  // namespace mrf
