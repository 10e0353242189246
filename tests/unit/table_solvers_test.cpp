#include "base/text.h"
#include "model/model_card.h"
#include "table_support.h"

namespace mrf {
namespace {

double EnergyOf(const FactorGraph& graph, const Answer& answer) { return graph.Evaluate(answer.labels).total(); }

void ExpectExact(const FactorGraph& graph, const Answer& answer) {
  const Enumerated truth(graph);
  EXPECT_NEAR(answer.log_z.value_or(NAN), truth.log_z, 1e-9 * (1 + std::abs(truth.log_z)));
  EXPECT_TRUE(HaveMarginals(answer, truth.marginals, 1e-8));
}

TEST(Elimination, MatchesEnumerationAtAnyRangeOfEnergies) {
  Dice dice(71);
  for (int trial = 0; trial < 300; ++trial) {
    const FactorGraph graph = RandomGraph(dice, {.most_variables = 8, .spread = dice.Pick({1e-9, 4.0, 200.0, 3000.0})});
    const Answer answer = SolveTable("exact", graph);
    ExpectExact(graph, answer);
    ASSERT_NEAR(EnergyOf(graph, answer), Enumerated(graph).least, 1e-9) << trial;
  }
}

TEST(Elimination, MatchesEnumerationWhenTablesSpanManyBlocks) {
  Dice dice(72);
  for (const double spread : {1.0, 500.0}) {
    FactorGraph graph;
    for (int variable = 0; variable < 13; ++variable) graph.variables.push_back({"v", variable % 5 == 0 ? 3 : 2});
    for (int pair = 0; pair < 13 * 13; ++pair) {
      if (pair / 13 <= pair % 13) continue;
      Factor& factor = graph.factors.emplace_back(Factor{{pair / 13, pair % 13}});
      std::generate_n(std::back_inserter(factor.energies), static_cast<int>(graph.TableSize(factor.scope)),
                      [&] { return spread * dice.Real(); });
    }
    const Answer answer = SolveTable("exact", graph);
    ExpectExact(graph, answer);
    EXPECT_NEAR(EnergyOf(graph, answer), Enumerated(graph).least, 1e-9);
  }
}

TEST(Elimination, RefusesAWideModelWithItsWidthAndAutoTakesAnotherSolver) {
  FactorGraph graph{.variables = std::vector<Variable>(40, {"v"})};
  for (int pair = 0; pair < 40 * 40; ++pair) {
    if (pair / 40 < pair % 40) graph.factors.push_back({{pair / 40, pair % 40}, {0, 1, 1, 0}});
  }
  EXPECT_TRUE(
      Refuses([&] { SolveTable("exact", graph); }, "width 39, and its tables would not fit in memory; use trws"));
  EXPECT_EQ(SolveTable("auto", graph).lower_bound, 0);
}

TEST(TableBp, IsExactOnTreesWithEverySchedule) {
  Dice dice(73);
  for (int trial = 0; trial < 300; ++trial) {
    const FactorGraph graph = RandomGraph(dice, {.most_variables = 7, .is_forest = true});
    ASSERT_TRUE(IsForest(graph));
    Settings options{{"schedule", dice.Pick({"sequential", "synchronous", "two-pass"})},
                     {"start", dice.Pick({"zero", "random"})}};
    if (ToText(options["schedule"]) == "two-pass") options["iterations"] = 1.0;
    ASSERT_NEAR(EnergyOf(graph, SolveTable("bp", graph, options)), Enumerated(graph).least, 1e-9) << trial;
    if (graph.Neighbours() != std::vector<std::vector<int>>(graph.size()))
      ExpectExact(graph, SolveTable("sum-product", graph, options));
  }
}

TEST(TableTrws, BoundsTheOptimumAndIsExactOnTrees) {
  Dice dice(74);
  for (int trial = 0; trial < 400; ++trial) {
    const FactorGraph graph = RandomGraph(dice, {.order = 2, .is_forest = trial % 2 == 0});
    const Answer answer = SolveTable("trws", graph, {{"iterations", trial % 2 == 0 ? 1.0 : 20.0}});
    const double least = Enumerated(graph).least;
    ASSERT_LE(answer.lower_bound.value_or(NAN), least + 1e-9) << trial;
    if (trial % 2 == 1) continue;
    ASSERT_NEAR(EnergyOf(graph, answer), least, 1e-9) << trial;
    ASSERT_NEAR(answer.lower_bound.value_or(NAN), least, 1e-9) << trial;
  }
}

TEST(TableCut, IsOptimalOnSubmodularModelsAndRefusesOthers) {
  Dice dice(75);
  int solved = 0;
  for (int trial = 0; trial < 600; ++trial) {
    FactorGraph graph = RandomGraph(dice, {.most_variables = 8, .most_labels = 2, .order = 2, .forbidden = 0.2});
    const double least_before = Enumerated(graph).least;
    for (Factor& factor : graph.factors) {
      if (factor.scope.size() != 2 || IsSubmodular(factor.energies, graph.Labels(factor.scope[1]))) continue;
      if (trial % 10 == 0) ASSERT_TRUE(Refuses([&] { SolveTable("cut", graph); }, "submodular"));
      factor.energies = {0, dice.Pick({1.0, kInfinity}), 2, std::min(least_before, 0.0)};
    }
    const double least = Enumerated(graph).least;
    if (least == kInfinity) {
      ASSERT_TRUE(Refuses([&] { SolveTable("cut", graph); }, "no state is possible")) << trial;
      continue;
    }
    const auto solver = MakeSolver("cut", Model(std::make_shared<const FactorGraph>(graph)));
    for (; !solver->finished(); solver->Advance(1))
      ASSERT_LE(solver->answer().lower_bound.value_or(NAN), least + 1e-9) << trial;
    ASSERT_NEAR(EnergyOf(graph, solver->answer()), least, 1e-9) << trial;
    EXPECT_EQ(solver->Conclude({}).lines.back().text, FormatNumber(std::abs(least) < 1e-9 ? 0 : least)) << trial;
    ++solved;
  }
  EXPECT_GT(solved, 300);
}

TEST(Ilp, IsOptimalAtAnyScaleAndItsRelaxationIsABound) {
  Dice dice(76);
  for (int trial = 0; trial < 100; ++trial) {
    const double spread = dice.Pick({1e-9, 4.0, 1e12});
    const FactorGraph graph = RandomGraph(dice, {.spread = spread});
    const double least = Enumerated(graph).least;
    ASSERT_NEAR(EnergyOf(graph, SolveTable("ilp", graph)), least, 1e-6 * spread) << trial;
    ASSERT_LE(SolveTable("ilp", graph, {{"relaxation", true}}).lower_bound.value_or(NAN), least + 1e-6 * spread)
        << trial;
  }
}

TEST(TableGibbs, VisitsEachStateAsOftenAsItsProbability) {
  Dice dice(77);
  for (int trial = 0; trial < 6; ++trial) {
    FactorGraph graph = RandomGraph(dice, {.most_variables = 4, .forbidden = 0, .spread = 1});
    graph.temperature = 1;
    const Enumerated truth(graph);
    const auto solver = MakeSolver("gibbs", Model(std::make_shared<const FactorGraph>(graph)),
                                   {{"iterations", 30000.0}, {"burn-in", 0.0}});
    const Answer answer = Solve(*solver);
    EXPECT_TRUE(HaveMarginals(answer, truth.marginals, 0.015));
    EXPECT_NEAR(answer.mean_energy.value_or(NAN), truth.mean_energy, 0.03);
    const std::vector<uint32_t> visits = solver->Draw().visits;
    for (size_t state = 0; state < visits.size(); ++state) {
      EXPECT_NEAR(visits[state] / (30000.0 * graph.size()),
                  std::exp(-graph.Evaluate(graph.State(state)).total() - truth.log_z), 0.015);
    }
  }
}

TEST(TableSolvers, AnnealingFindsTheOptimumIcmNeverRisesAndMeanFieldBoundsZ) {
  Dice dice(78);
  for (int trial = 0; trial < 40; ++trial) {
    const FactorGraph graph = RandomGraph(dice, {.most_variables = 5, .forbidden = 0});
    const Enumerated truth(graph);
    EXPECT_NEAR(EnergyOf(graph, SolveTable("anneal", graph)), truth.least, 1e-9) << trial;
    const Model model = std::make_shared<const FactorGraph>(graph);
    for (const auto solver = MakeSolver("icm", model); !solver->finished();) {
      const double before = EnergyOf(graph, solver->answer());
      solver->Advance(1);
      ASSERT_LE(EnergyOf(graph, solver->answer()), before + 1e-12);
    }
    for (const auto solver = MakeSolver("mean-field", model, {{"iterations", 5.0}}); !solver->finished();) {
      const double before = solver->answer().log_z.value_or(NAN);
      solver->Advance(1);
      ASSERT_GE(solver->answer().log_z.value_or(NAN), before - 1e-9);
      ASSERT_LE(solver->answer().log_z.value_or(NAN), truth.log_z + 1e-9);
    }
  }
}

TEST(TableSolvers, EveryOneStepsExplainsAndClonesWithoutNaN) {
  Dice dice(79);
  for (const SolverType* type : SolversFor(ModelKind::kGraph)) {
    for (int trial = 0; trial < 20; ++trial) {
      const Model model =
          std::make_shared<const FactorGraph>(RandomGraph(dice, {.most_variables = 4, .most_labels = 2 + trial % 2}));
      if (!Objection(*type, model).empty()) continue;
      const auto whole = MakeSolver(type->name, model, {{"iterations", 4.0}});
      auto stepped = whole->Clone();
      for (; !stepped->finished(); stepped->Advance(1)) {
        for (const Line& line : stepped->Explain({}).lines) {
          ASSERT_TRUE(std::ranges::none_of(line.values, [](double value) { return std::isnan(value); })) << type->name;
          ASSERT_EQ(line.text.find("nan"), std::string::npos) << type->name;
        }
        stepped = stepped->Clone();
      }
      const Answer expected = Solve(*whole);
      EXPECT_EQ(stepped->answer().labels, expected.labels) << type->name;
      EXPECT_EQ(stepped->answer().marginals, expected.marginals) << type->name;
      EXPECT_EQ(stepped->answer().log_z, expected.log_z) << type->name;
    }
  }
}

}  // namespace
}  // namespace mrf
