// The SIMD kernels of message passing. Each is a function of its own, called once for a run of cells: a JavaScript
// engine optimises a WebAssembly function only between calls.
#pragma once

#include <cstdint>
#include <vector>

#include "model/grid_mrf.h"
#include "solvers/messages/wavefront.h"

namespace mrf {

// How to find m(b) = minₐ [h(a) + pair(a, b)] for all b.
enum class Envelope {
  kWindow,     // O(L·radius): only labels within the radius cost less than the cap. Potts has radius 0
  kScan,       // O(L): a forward and a backward pass, for linear priors
  kParabolas,  // O(L): the lower envelope of parabolas, for wide quadratic priors
  kGeneral,    // O(L²): any costs
};

// The prior in lane units, for an edge of weight 1.
template <class T>
struct LanePrior {
  Envelope envelope = Envelope::kGeneral;
  int labels = 0;
  int radius = 0;
  std::vector<T> costs;  // by distance, to the radius
  T cap{};
  bool squared = false;
  bool is_untruncated = false;  // of a linear prior
  T lift{};                     // in narrow lanes, the largest message
  // For doubles, which work on the true costs.
  const GridMrf* model = nullptr;
  double largest_message = 0;

  // Working space for one message: its h, padded by a window on both sides, then the window's costs.
  int margin() const { return envelope == Envelope::kWindow && radius > 0 ? radius + 4 : 0; }
  size_t scratch_vectors() const { return labels + 3 * margin(); }
};

// Cells::in holds the unary, the edge weights, then the messages.
inline constexpr int kUnaryInput = 0;
inline constexpr int kWeightsInput = 1;
inline constexpr int kMessageInputs = 2;

struct SendOptions {
  int neighbours = 4;
  int direction = 0;
  // The share of the old message that is kept.
  double damping = 0;
  double temperature = 0;  // in lane units; 0 for min-sum
};

struct PassOptions {
  bool forward = true;
  bool decode = false;
  double share = 0.5;
  int axes = 2;
};

template <class T>
struct Kernels {
  int lanes;
  ShiftLanes<T> shift;
  // One message from each pixel. Reads the messages from the other neighbours, then the old message.
  void (*send)(const LanePrior<T>&, const SendOptions&, const Cells<T>&);
  // The label of least belief, the lowest of a tie. Reads the messages from all neighbours.
  void (*decide)(int labels, int neighbours, const Cells<T>&);
  // For floats and doubles: the marginals, from the same inputs.
  void (*believe)(int labels, int neighbours, double temperature, const Cells<T>&);
  // A pass of TRW-S. For each axis it reads the message from ahead, then from behind, then (to decode) the label
  // behind. It writes a message for each axis, then (to decode) the label and the shifts.
  void (*reweight)(const LanePrior<T>&, const PassOptions&, const Cells<T>&);
  // For floats: the same where each pixel has its own few labels. Its list and those ahead come before the labels.
  void (*reweight_shortlists)(const LanePrior<T>&, const PassOptions&, const Cells<T>&);
  // For narrow lanes: one cell's unary, from each lane's costs. Returns the sum of their minima, which it takes out.
  int64_t (*encode)(const uint16_t* const* pixels, int labels, int scale, uint16_t* out);
};

// For the best instruction set that this processor has.
template <class T>
Kernels<T> GetKernels();

}  // namespace mrf
