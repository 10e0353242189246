// Published answers, and the faults that similar tools have had.

#include "formats/uai.h"
#include "model/independence.h"
#include "model/model_card.h"
#include "model/polynomial.h"
#include "table_support.h"

namespace mrf {
namespace {

FactorGraph PresetGraph(const std::string& name) {
  ThreadPool pool(1);
  return *ModelAs<FactorGraph>(BuildProblem(Resolve({.problem = "table", .preset = name}), pool)->model);
}

std::vector<std::vector<double>> Binary(std::initializer_list<double> of_one) {
  std::vector<std::vector<double>> marginals;
  for (const double probability : of_one) marginals.push_back({1 - probability, probability});
  return marginals;
}

double Z(const Answer& answer) { return std::exp(answer.log_z.value_or(NAN)); }

TEST(KnownAnswers, TwoPixelsAsAPolynomial) {
  EXPECT_EQ(LiteralPolynomial(PresetGraph("two-pixels")), "5ȳ₁ + 2y₁ + ȳ₂ + 3y₂ + 3ȳ₁y₂ + 4y₁ȳ₂");
  EXPECT_EQ(ExpandedPolynomial(PresetGraph("two-pixels")), "6 + y₁ + 5y₂ − 7y₁y₂");
}

TEST(KnownAnswers, MisconceptionExactlyAndByLoopyBp) {
  const FactorGraph graph = PresetGraph("misconception");
  const Answer exact = SolveTable("exact", graph);
  EXPECT_NEAR(Z(exact), 7201840, 1e-4);
  EXPECT_EQ(exact.labels, (Labelling{0, 1, 1, 0}));
  EXPECT_TRUE(HaveMarginals(exact, Binary({0.180552, 0.736133, 0.763795, 0.208437}), 1e-6));
  for (const char* schedule : {"sequential", "synchronous", "two-pass"}) {
    EXPECT_TRUE(HaveMarginals(SolveTable("sum-product", graph, {{"schedule", schedule}}),
                              Binary({0.434442, 0.548460, 0.554137, 0.440165}), 1e-6))
        << schedule;
  }
}

TEST(KnownAnswers, ThreeNodeChain) {
  for (const char* solver : {"exact", "sum-product"}) {
    EXPECT_TRUE(HaveMarginals(SolveTable(solver, PresetGraph("three-node-chain")),
                              Binary({0.478469, 0.090909, 0.834711}), 1e-6));
  }
}

TEST(KnownAnswers, TheMapStateIsNotTheMarginalsWinners) {
  const FactorGraph graph = PresetGraph("map-vs-marginals");
  EXPECT_NEAR(Z(SolveTable("exact", graph)), 3790, 1e-8);
  EXPECT_EQ(SolveTable("exact", graph).labels, (Labelling{1, 0, 0, 0}));
  EXPECT_EQ(SolveTable("sum-product", graph).labels, (Labelling{1, 0, 1, 0}));
}

TEST(KnownAnswers, SmallLabellingHasTwoMinimaOf111) {
  FactorGraph graph = PresetGraph("small-labelling");
  for (const char* solver : {"exact", "ilp"}) EXPECT_EQ(graph.Evaluate(SolveTable(solver, graph).labels).total(), 111);
  graph.temperature = 0.01;
  EXPECT_NEAR(SolveTable("exact", graph).log_z.value_or(NAN) + 111 / 0.01, std::log(2), 1e-9);
}

TEST(KnownAnswers, PeriodicIsingLattice) {
  FactorGraph graph = PresetGraph("ising");
  const auto log_z = [&](double coldness) {
    graph.temperature = 1 / coldness;
    return SolveTable("exact", graph).log_z.value_or(NAN);
  };
  constexpr double kStep = 1e-4;
  EXPECT_NEAR(log_z(0.4), 22.428359, 1e-6);
  EXPECT_NEAR((log_z(0.4 - kStep) - log_z(0.4 + kStep)) / (2 * kStep) / 25, -1.32208, 1e-5);
  EXPECT_NEAR(0.4 * 0.4 * (log_z(0.4 - kStep) - 2 * log_z(0.4) + log_z(0.4 + kStep)) / (kStep * kStep) / 25, 0.9254,
              1e-4);
}

TEST(KnownAnswers, TheFrustratedCycleHasAFractionalRelaxation) {
  const FactorGraph graph = PresetGraph("frustrated-cycle");
  const Answer relaxed = SolveTable("ilp", graph, {{"relaxation", true}});
  EXPECT_EQ(relaxed.indicators, Binary({0.5, 0.5, 0.5}));
  EXPECT_NEAR(relaxed.lower_bound.value_or(NAN), 0.25, 1e-9);
  EXPECT_EQ(SolveTable("ilp", graph).lower_bound, 3);
}

TEST(KnownAnswers, OppositeCornersOfACycleAreIndependentGivenTheOtherTwo) {
  const FactorGraph graph = PresetGraph("four-cycle");
  const JointTable joint(graph);
  EXPECT_TRUE(OpenPath(graph, {0, 3, {1, 2}}).empty());
  EXPECT_LT(Dependence(graph, joint, {0, 3, {1, 2}}), 1e-15);
  EXPECT_EQ(OpenPath(graph, {0, 3, {1}}), (std::vector{0, 2, 3}));
  EXPECT_GT(Dependence(graph, joint, {0, 3, {1}}), 0.01);
}

TEST(ModelCard, NamesTheStructureAndTheExactSolvers) {
  const auto card = [](const char* preset) {
    return DescribeModel(std::make_shared<const FactorGraph>(PresetGraph(preset)));
  };
  EXPECT_EQ(card("chain").structure, Structure::kChain);
  EXPECT_EQ(card("chain").convex, true);
  EXPECT_EQ(card("tree").exact_solvers, (std::vector<std::string>{"exact", "ilp", "bp", "sum-product", "trws", "cut"}));
  EXPECT_EQ(card("image").structure, Structure::kGrid);
  EXPECT_EQ(std::pair(card("small-labelling").metric, card("small-labelling").convex),
            std::pair(std::optional(true), std::optional(false)));
  EXPECT_EQ(card("frustrated-cycle").submodular, false);
  EXPECT_EQ(card("parity-check").order, 4);
  const ModelCard truncated = DescribeModel(
      std::make_shared<const GridMrf>(MakeGrid(3, 3, 5, {PriorShape::kQuadratic, 1, 7}, [] { return 0; })));
  EXPECT_TRUE(truncated.metric == false && truncated.convex == false && truncated.exact_solvers.empty());
  EXPECT_EQ(DescribePicture(1000, 1000, 7).parameters, 1e6 * 7 + 2 * 1000 * 999 * 49);
}

TEST(Faults, TheMapStateOfOneTableIsNotItsMarginalsChoice) {
  const FactorGraph graph = ReadUai("MARKOV 2 2 2 1 2 0 1 4 0 3 2 2");
  for (const char* solver : {"exact", "bp", "trws", "ilp", "anneal"})
    EXPECT_EQ(SolveTable(solver, graph).labels, (Labelling{0, 1})) << solver;
  EXPECT_EQ(SolveTable("sum-product", graph).labels, (Labelling{1, 1}));
}

TEST(Faults, RepeatedFactorsLoneVariablesAndComponentsAllCount) {
  EXPECT_NEAR(Z(SolveTable("exact", ReadUai("MARKOV 2 2 2 2 2 0 1 2 0 1 4 1 2 3 4 4 1 2 3 4"))), 30, 1e-12);
  for (const char* solver : {"exact", "sum-product"}) {
    EXPECT_NEAR(Z(SolveTable(solver, ReadUai("MARKOV 4 2 2 3 2 2 2 0 1 1 3 4 1 2 3 4 2 1 1"))), 10 * 3 * 2, 1e-12);
  }
}

TEST(Faults, AxesFollowADescendingScope) {
  const Answer answer = SolveTable("exact", ReadUai("MARKOV 2 2 3 1 2 1 0 6 1 2 3 4 9 6"));
  EXPECT_EQ(answer.labels, (Labelling{0, 2}));
  EXPECT_NEAR(answer.marginals[1][0], 3.0 / 25, 1e-12);
}

TEST(Faults, HugeEnergiesSurviveUai) {
  const auto round_trip = [](std::vector<double> energies) {
    return ReadUai(WriteUai({{{"y"}}, {{{0}, std::move(energies)}}}));
  };
  EXPECT_TRUE(HaveMarginals(SolveTable("exact", round_trip({800, 801})), {{0.731, 0.269}}, 1e-3));
  EXPECT_TRUE(HaveMarginals(SolveTable("exact", round_trip({-900, -899})), {{0.731, 0.269}}, 1e-3));
  EXPECT_NEAR(round_trip({0, 2000}).factors[0].energies[1], 2000, 1e-9);
  EXPECT_EQ(round_trip({0, kInfinity}).factors[0].energies[1], kInfinity);
}

TEST(Faults, EvidenceThatContradictsHardConstraintsIsNamed) {
  FactorGraph graph = ReadUai("MARKOV 2 2 2 1 2 0 1 4 1 0 0 1");
  graph.evidence = {{0, 0}, {1, 1}};
  for (const SolverType* type : SolversFor(ModelKind::kGraph)) {
    EXPECT_TRUE(Refuses([&] { SolveTable(type->name, graph); }, "no state is possible")) << type->name;
  }
}

}  // namespace
}  // namespace mrf
