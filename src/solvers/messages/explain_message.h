// Writes out a message's arithmetic from the numbers that a solver holds.
#pragma once

#include <vector>

#include "solvers/explanation.h"

namespace mrf {

// For each direction, the message that the neighbour there has sent. Empty where there is no neighbour.
using Incoming = std::vector<std::vector<double>>;

// The unary and the messages, leaving out the one from direction `skipped`, then their sum under `sum_name`.
std::vector<Line> SumLines(const GridMrf& model, Pixel pixel, const Incoming& incoming, const std::string& sum_name,
                           int skipped = -1);

// Continues `lines`, whose last is h, with the minimisation for one of the receiver's labels and the new message.
Explanation ExplainMessage(const GridMrf& model, Pixel sender, int direction, std::vector<Line> lines,
                           std::vector<double> message, const Probe& probe, double temperature = 0);

Explanation ExplainBelief(const GridMrf& model, Pixel pixel, const Incoming& incoming);

}  // namespace mrf
