#pragma once

#include "base/options.h"
#include "model/model_card.h"
#include "ui/ui.h"

namespace mrf {

void CardLines(Ui& ui, const ModelCard& card);

// The full table against the MRF's parameters, and exhaustive search against BP, for a model or a picture of any size.
class Compactness {
 public:
  void Draw(Ui& ui, const ModelCard& model);

 private:
  bool is_of_a_picture_ = false;
  double width_ = 1000;
  double height_ = 1000;
  double labels_ = 256;
};

}  // namespace mrf
