// The options and descriptions of the solvers that change one site at a time, on grids and on tables alike.
#pragma once

#include "solvers/solver_type.h"

namespace mrf {

enum class StartingLabels { kEvidence, kRandom };

struct SiteOptions {
  int iterations = 1000;
  StartingLabels start = StartingLabels::kEvidence;
};

struct GibbsOptions : SiteOptions {
  int burn_in = -1;

  int BurnIn() const { return burn_in < 0 ? iterations / 10 : burn_in; }
};

struct MeanFieldOptions {
  int iterations = 100;
};

OptionSpec StartOption();
OptionTable<SiteOptions> IcmTable();
OptionTable<GibbsOptions> GibbsTable();
OptionTable<MeanFieldOptions> MeanFieldTable();

// `site` is "pixel" or "variable".
SolverType IcmType(const std::string& site);
SolverType GibbsType(const std::string& site);
SolverType MeanFieldType(const std::string& site);
SolverType AnnealingType();

}  // namespace mrf
