#pragma once

#include <cmath>
#include <optional>

#include "solvers/fusion.h"
#include "solvers/solver.h"

namespace mrf {

// The lowest energy and the highest bound that a solver has found, both on the model's true costs.
struct BestLabelling {
  Labelling labels;
  Energy energy;
  double floor;  // the least that the likelihood can be
  std::optional<double> bound;

  // Starts from the evidence alone.
  BestLabelling(const GridMrf& model, ThreadPool& pool)
      : labels(model.Evidence(pool)), energy(model.Evaluate(labels, pool)), floor(energy.likelihood) {}

  double excess() const { return std::abs(energy.total() - floor); }

  // Returns whether it is the new best.
  bool Offer(const GridMrf& model, Labelling offered, ThreadPool& pool) {
    const Energy offered_energy = model.Evaluate(offered, pool);
    if (offered_energy.total() >= energy.total()) return false;
    labels = std::move(offered);
    energy = offered_energy;
    return true;
  }
  // Takes the offered labels wherever they are better. Returns the energy saved.
  double Fuse(const GridMrf& model, const Labelling& offered, ThreadPool& pool) {
    const double before = energy.total();
    const Energy change = FuseLabellings(model, labels, offered);
    if (change.total() == 0) return 0;
    energy = model.HasWholeCosts() ? Energy{energy.likelihood + change.likelihood, energy.prior + change.prior}
                                   : model.Evaluate(labels, pool);
    return before - energy.total();
  }
  void OfferBound(double offered) { bound = std::max(bound.value_or(offered), offered); }

  // Whether the energy is within this share of the bound, give or take rounding.
  bool IsWithin(double share) const {
    return bound && energy.total() - *bound <= share * std::abs(*bound) + 1e-12 * excess() &&
           std::isfinite(energy.total());
  }

  Answer ToAnswer() const {
    return {.labels = labels,
            .energy = energy,
            .lower_bound = bound ? std::optional(std::min(*bound, energy.total())) : std::nullopt};
  }
};

}  // namespace mrf
