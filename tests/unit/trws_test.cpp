#include <cmath>

#include "solvers/fusion.h"
#include "support.h"

namespace mrf {
namespace {

// TRW-S from its definition, with a message in each direction and the bound from each chain's own dynamic programme.
class PlainTrws {
 public:
  using Costs = std::vector<double>;

  explicit PlainTrws(const GridMrf& model)
      : model_(model), received_(model.pixels(), std::vector<Costs>(model.neighbours, Costs(model.labels))) {}

  void Iterate() {
    for (int index = 0; index < model_.pixels(); ++index) Send(index, 1);
    for (int index = model_.pixels() - 1; index >= 0; --index) Send(index, 0);
  }

  double Bound() const {
    double bound = 0;
    for (int direction = 1; direction < model_.neighbours; direction += 2) {
      for (int start = 0; start < model_.pixels(); ++start) {
        if (!model_.HasEdge(model_.PixelAt(start), direction ^ 1))
          bound += ChainMinimum(model_.PixelAt(start), direction);
      }
    }
    return bound;
  }

 private:
  Costs Share(int index) const {
    Costs share(model_.labels);
    for (int label = 0; label < model_.labels; ++label) {
      share[label] = model_.Unary(index, label);
      for (const Costs& message : received_[index]) share[label] += message[label];
      share[label] /= model_.axes();
    }
    return share;
  }

  Costs Pass(Pixel from, int direction, const Costs& h) const {
    Costs message(model_.labels, kInfinity);
    for (int a = 0; a < model_.labels; ++a) {
      for (int b = 0; b < model_.labels; ++b) {
        const double total = h[a] - received_[model_.Index(from)][direction][a] +
                             PlainPair(model_, from, Neighbour(from, direction), a, b);
        message[b] = std::min(message[b], total);
      }
    }
    return message;
  }

  void Send(int index, int first_direction) {
    const Pixel pixel = model_.PixelAt(index);
    for (int direction = first_direction; direction < model_.neighbours; direction += 2) {
      if (!model_.HasEdge(pixel, direction)) continue;
      Costs message = Pass(pixel, direction, Share(index));
      const double least = std::ranges::min(message);
      for (double& value : message) value -= least;
      received_[model_.Index(Neighbour(pixel, direction))][direction ^ 1] = message;
    }
  }

  double ChainMinimum(Pixel pixel, int direction) const {
    Costs costs = Share(model_.Index(pixel));
    for (; model_.HasEdge(pixel, direction); pixel = Neighbour(pixel, direction)) {
      const int next = model_.Index(Neighbour(pixel, direction));
      costs = Pass(pixel, direction, costs);
      const Costs share = Share(next);
      for (int label = 0; label < model_.labels; ++label)
        costs[label] += share[label] - received_[next][direction ^ 1][label];
    }
    return std::ranges::min(costs);
  }

  const GridMrf& model_;
  std::vector<std::vector<Costs>> received_;
};

TEST(Trws, TheBoundMatchesTheOracles) {
  Dice dice(51);
  for (int trial = 0; trial < 40; ++trial) {
    const bool whole = trial % 2 == 0;
    const Prior prior{dice.Pick({PriorShape::kPotts, PriorShape::kLinear, PriorShape::kQuadratic}), 20,
                      dice.Pick({2.0, 5.0})};
    GridMrf model =
        MakeGrid(dice.Between(2, trial < 4 ? 150 : 30), dice.Between(2, trial < 4 ? 70 : 12), dice.Between(2, 9), prior,
                 [&] { return whole ? dice.Between(-20, 20) : 40 * dice.Real(); });
    model.neighbours = dice.Pick({4, 8});
    if (trial % 7 == 6) AddSeamCosts(dice, model);
    const auto solver = MakeSolver("trws", model, {{"iterations", 2.0}}, 2);
    const double bound = Solve(*solver).lower_bound.value_or(NAN);
    PlainTrws oracle(model);
    for (int iteration = 0; iteration < solver->cursor().iteration; ++iteration) oracle.Iterate();
    // Narrow lanes round each share down.
    EXPECT_NEAR(bound, oracle.Bound(), (whole ? 0.06 : 1e-3) * model.pixels()) << Describe(model);
  }
}

TEST(Trws, IsExactOnAChainAndClosesTheGapOnAConvexPrior) {
  Dice dice(52);
  for (int trial = 0; trial < 100; ++trial) {
    const GridMrf model = trial % 2 == 0 ? RandomGrid(dice, 7, 1, 3) : RandomGrid(dice, 1, 7, 3);
    const Answer answer = Solve(*MakeSolver("trws", model, {{"iterations", 1.0}}));
    ASSERT_NEAR(PlainEnergy(model, answer.labels), LeastEnergy(model), 1e-9) << Describe(model);
    ASSERT_NEAR(answer.lower_bound.value_or(NAN), LeastEnergy(model), 1e-9) << Describe(model);
  }
  const GridMrf convex = MakeGrid(30, 20, 8, {PriorShape::kLinear, 3}, [&] { return 30 * dice.Real(); });
  const Answer answer = Solve(*MakeSolver("trws", convex, {{"iterations", 500.0}}));
  EXPECT_NEAR(answer.lower_bound.value_or(NAN) / PlainEnergy(convex, answer.labels), 1, 1e-4);
}

TEST(Trws, NarrowStateIsAtMost8BytesAPixelLabel) {
  const GridMrf model = MakeGrid(384, 288, 16, {PriorShape::kLinear, 20, 2}, [] { return 1; });
  EXPECT_LE(MakeSolver("trws", model, {}, 2)->bytes(), size_t{8} * 384 * 288 * 16);
}

TEST(Fusion, IsNeverWorseThanEitherLabellingAndOftenBetter) {
  Dice dice(53);
  int better = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const GridMrf model = RandomGrid(dice, 13, 9, 3);
    Labelling kept = Solve(*MakeSolver("anneal", model, {{"iterations", 5.0}}, 1, 1)).labels;
    const Labelling offered = Solve(*MakeSolver("anneal", model, {{"iterations", 5.0}}, 1, 2)).labels;
    const double before = std::min(PlainEnergy(model, kept), PlainEnergy(model, offered));
    FuseLabellings(model, kept, offered);
    ASSERT_LE(PlainEnergy(model, kept), before + 1e-9) << Describe(model);
    better += PlainEnergy(model, kept) < before - 1e-9 ? 1 : 0;
  }
  EXPECT_GT(better, 40);
}

TEST(Automatic, FindsTheOptimumOfSmallGridsAndSaysHow) {
  Dice dice(54);
  for (int trial = 0; trial < 150; ++trial) {
    const GridMrf model = RandomGrid(dice, 3, 3, 3);
    const auto solver = MakeSolver("auto", model);
    const Answer answer = Solve(*solver);
    EXPECT_NEAR(PlainEnergy(model, answer.labels), LeastEnergy(model), 1e-9) << Describe(model);
    EXPECT_NE(solver->stop_reason(), "iterations");
    EXPECT_FALSE(solver->method().empty());
  }
}

TEST(Automatic, MatchesTrwsOnConvexCostsWithManyLabels) {
  for (const double truncation : {kInfinity, 900.0}) {
    Dice dice(55);
    int index = 0;
    int grey = 0;
    const GridMrf model = MakeGrid(24, 20, 100, {PriorShape::kQuadratic, 2, truncation}, [&] {
      const int label = index++ % 100;
      if (label == 0) grey = (index / 100 % 24 < 12 ? 10 : 70) + dice.Between(0, 20);
      return (label - grey) * (label - grey);
    });
    const auto solver = MakeSolver("auto", model);
    const Answer answer = Solve(*solver);
    EXPECT_TRUE(solver->method().starts_with("a continuous relaxation"));
    EXPECT_NEAR(PlainEnergy(model, answer.labels) / Solve(*MakeSolver("trws", model)).lower_bound.value_or(NAN), 1,
                1e-3);
  }
}

// Tiny, huge and negative costs in one model: a third of the pixels have each kind.
TEST(Minimisers, MixedScalesDoNotSpoilTheAnswer) {
  Dice dice(56);
  for (int trial = 0; trial < 12; ++trial) {
    int index = 0;
    const double huge = dice.Pick({1e9, 1e30, 1e200});
    const GridMrf model = MakeGrid(4, 4, 2, {PriorShape::kPotts, dice.Pick({2e-7, 1e-6})}, [&] {
      const int pixel = index / 2;
      const bool is_dear = index++ % 2 == pixel / 3 % 2;
      return pixel % 3 == 0 && is_dear ? huge : 1e-6 * dice.Real() - (pixel % 3 == 1 ? 1 : 0);
    });
    for (const char* solver : {"auto", "trws"}) {
      const Answer answer = Solve(*MakeSolver(solver, model));
      EXPECT_NEAR(PlainEnergy(model, answer.labels), LeastEnergy(model), 1e-12) << solver;
      EXPECT_LE(answer.lower_bound.value_or(NAN), LeastEnergy(model) + 1e-13) << solver;
    }
  }
}

}  // namespace
}  // namespace mrf
