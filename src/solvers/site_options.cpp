#include "solvers/site_options.h"

namespace mrf {

OptionSpec StartOption() {
  return {.key = "start",
          .label = "Start",
          .help = "Start from the labels that the data alone likes best, or from random ones.",
          .choices = {"evidence", "random"},
          .placement = Placement::kAdvanced};
}

OptionTable<SiteOptions> IcmTable() {
  return OptionTable<SiteOptions>()
      .Add(&SiteOptions::iterations, IterationsOption())
      .Add(&SiteOptions::start, StartOption());
}

OptionTable<GibbsOptions> GibbsTable() {
  return OptionTable<GibbsOptions>()
      .Add(&GibbsOptions::iterations, IterationsOption())
      .Add(
          &GibbsOptions::burn_in,
          {.key = "burn-in",
           .label = "Burn-in",
           .help = "Iterations that are not counted, while the sampler forgets its start. Auto is a tenth of them all.",
           .min = -1,
           .max = 1e9,
           .slider = {0, 500},
           .min_means = "auto"})
      .Add(&GibbsOptions::start, StartOption());
}

OptionTable<MeanFieldOptions> MeanFieldTable() {
  return OptionTable<MeanFieldOptions>().Add(&MeanFieldOptions::iterations, IterationsOption());
}

SolverType IcmType(const std::string& site) {
  return {
      .name = "icm",
      .title = "ICM (greedy)",
      .summary = "Gives each " + site + " in turn its cheapest label. Quick, but stops in the nearest local minimum.",
      .step_name = site};
}

SolverType GibbsType(const std::string& site) {
  return {.name = "gibbs",
          .title = "Gibbs sampling",
          .summary = "Draws labellings from P, one " + site + " at a time, and counts them to estimate the marginals.",
          .step_name = site,
          .gives_marginals = true};
}

SolverType MeanFieldType(const std::string& site) {
  return {.name = "mean-field",
          .title = "Mean field",
          .summary = "Fits an independent distribution to each " + site + ". Fast, but usually overconfident.",
          .step_name = site,
          .gives_marginals = true};
}

SolverType AnnealingType() {
  return {.name = "anneal",
          .title = "Simulated annealing",
          .summary = "Changes one label at a time, and goes uphill less and less often as the temperature falls.",
          .step_name = "proposal"};
}

}  // namespace mrf
