// The pictures that a grid lab shows, from its snapshot.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "experiment/snapshot.h"
#include "ui/host.h"

namespace mrf {

struct View {
  std::string name;
  std::string caption;  // a score, or what stage the picture shows
  std::string legend;   // what the colours measure; empty for a photograph
  PictureLayer layer;

  // NaN where unknown; nothing for a colour photograph.
  std::optional<float> ValueAt(int pixel) const;
};

std::vector<View> ViewsOf(const std::shared_ptr<const Snapshot>& snapshot);

}  // namespace mrf
