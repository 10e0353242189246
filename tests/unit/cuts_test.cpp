// Cut, expansion and swap, against enumeration and a plain maximum flow.

#include "solvers/cuts/cuts.h"

#include <cmath>
#include <deque>
#include <map>

#include "solvers/cuts/capacities.h"
#include "support.h"

namespace mrf {
namespace {

using Choices = std::function<std::array<int, 2>(int own)>;

GridMrf FittingGrid(Dice& dice, int width, int height, int labels, bool (*fits)(const GridMrf&)) {
  while (true) {
    GridMrf model = RandomGrid(dice, width, height, labels);
    if (dice.Real() < 0.2) AddSeamCosts(dice, model);
    if (fits(model)) return model;
  }
}

// The moves of one cycle, in order.
std::vector<Choices> Cycle(const std::string& solver, int labels) {
  std::vector<Choices> moves;
  for (int a = 0; a < labels; ++a) {
    if (solver == "expansion") moves.emplace_back([a](int own) { return std::array{own, a}; });
    for (int b = a + 1; solver != "expansion" && b < labels; ++b) {
      moves.emplace_back([a, b](int own) { return own == a || own == b ? std::array{a, b} : std::array{own, own}; });
    }
  }
  return moves;
}

double BestByEnumeration(const GridMrf& model, const Labelling& from, const Choices& choices) {
  double best = kInfinity;
  Labelling labels = from;
  for (int bits = 0; bits < 1 << model.pixels(); ++bits) {
    for (int i = 0; i < model.pixels(); ++i) labels[i] = choices(from[i])[bits >> i & 1];
    best = std::min(best, PlainEnergy(model, labels));
  }
  return best;
}

// Shortest augmenting paths on an explicit graph, whose source side takes the second choice.
double BestByPlainFlow(const GridMrf& model, const Labelling& from, const Choices& choices) {
  const int source = model.pixels();
  const int sink = source + 1;
  std::vector<std::map<int, double>> room(sink + 1);
  std::vector<double> extra(source);
  for (int i = 0; i < source; ++i) {
    const auto own = choices(from[i]);
    if (own[0] != own[1]) extra[i] += model.Unary(i, own[1]) - model.Unary(i, own[0]);
    for (int direction = 1; direction < model.neighbours; direction += 2) {
      if (!model.HasEdge(model.PixelAt(i), direction)) continue;
      const int j = model.Index(Neighbour(model.PixelAt(i), direction));
      const auto cost = [&](int y, int z) {
        return PlainPair(model, model.PixelAt(i), model.PixelAt(j), own[y], choices(from[j])[z]);
      };
      extra[i] += cost(1, 0) - cost(0, 0);
      extra[j] += cost(1, 1) - cost(1, 0);
      room[j][i] = cost(0, 1) + cost(1, 0) - cost(0, 0) - cost(1, 1);
    }
  }
  for (int i = 0; i < source; ++i) (extra[i] > 0 ? room[i][sink] : room[source][i]) = std::abs(extra[i]);
  while (true) {
    std::vector<int> parent(sink + 1, -1);
    parent[source] = source;
    std::vector<int> ends;
    for (std::deque<int> queue{source}; !queue.empty(); queue.pop_front()) {
      for (const auto& [next, left] : room[queue.front()]) {
        if (left <= 1e-10 || parent[next] >= 0) continue;
        if (next == sink) {
          ends.push_back(queue.front());
        } else {
          parent[next] = queue.front();
          queue.push_back(next);
        }
      }
    }
    for (const int end : ends) {
      parent[sink] = end;
      double flow = kInfinity;
      for (int at = sink; at != source; at = parent[at]) flow = std::min(flow, room[parent[at]][at]);
      for (int at = sink; at != source; at = parent[at]) {
        room[parent[at]][at] -= flow;
        room[at][parent[at]] += flow;
      }
    }
    if (!ends.empty()) continue;
    Labelling labels = from;
    for (int i = 0; i < source; ++i) labels[i] = choices(from[i])[parent[i] >= 0];
    return PlainEnergy(model, labels);
  }
}

void ExpectBestMoves(const std::string& name, const GridMrf& model, int iterations, decltype(BestByEnumeration) best) {
  SCOPED_TRACE(name + " on " + Describe(model));
  const std::vector<Choices> cycle = Cycle(name, model.labels);
  const auto solver = MakeSolver(name, model, {{"iterations", static_cast<double>(iterations)}}, 2);
  while (!solver->finished()) {
    const Labelling before = solver->answer().labels;
    const double least = best(model, before, cycle[solver->cursor().offset]);
    solver->Advance(1);
    const double energy = PlainEnergy(model, solver->answer().labels);
    if (least == kInfinity) continue;
    ASSERT_NEAR(energy, least, 1e-12 * std::abs(least));
    ASSERT_LE(energy, PlainEnergy(model, before) + 1e-14 * std::abs(energy));
  }
}

TEST(Cuts, EachMoveIsTheBestOfItsKind) {
  Dice dice(1);
  for (int trial = 0; trial < 60; ++trial) {
    const int width = dice.Between(1, 4);
    const int height = dice.Between(1, 9 / width);
    ExpectBestMoves("cut", FittingGrid(dice, width, height, 2, IsBinarySubmodular), 1, BestByEnumeration);
    ExpectBestMoves("expansion", FittingGrid(dice, width, height, 4, IsMetric), 3, BestByEnumeration);
    ExpectBestMoves("swap", FittingGrid(dice, width, height, 4, IsSemiMetric), 2, BestByEnumeration);
  }
}

TEST(Cuts, MovesAcrossSeveralBandsMatchAPlainFlow) {
  Dice dice(2);
  for (int trial = 0; trial < 3; ++trial) {
    ExpectBestMoves("cut", FittingGrid(dice, 80, 110 + 50 * trial, 2, IsBinarySubmodular), 1, BestByPlainFlow);
  }
  const auto cost = [&] { return dice.Between(0, 30); };
  ExpectBestMoves("cut", MakeGrid(64, 200, 2, {.weight = 12}, cost), 1, BestByPlainFlow);
  ExpectBestMoves("expansion", MakeGrid(64, 130, 3, {PriorShape::kLinear, 6}, cost), 1, BestByPlainFlow);
  ExpectBestMoves("swap", MakeGrid(64, 130, 3, {PriorShape::kQuadratic, std::sqrt(20.0)}, cost), 1, BestByPlainFlow);
}

TEST(Cuts, CutIsExactOnAnySubmodularTables) {
  Dice dice(3);
  for (int trial = 0; trial < 200; ++trial) {
    GridMrf model = RandomGrid(dice, 3, 3, 2);
    std::vector<std::array<double, 4>> tables(36);
    for (auto& table : tables) {
      do {
        for (double& cost : table) cost = dice.Real() < 0.06 ? kInfinity : 40 * dice.Real() - 20;
      } while (!(table[0] + table[3] <= table[1] + table[2]));
    }
    model.edge_cost = [tables](int pixel, int axis, int a, int b) { return tables[4 * pixel + axis][2 * a + b]; };
    ExpectBestMoves("cut", model, 1, BestByEnumeration);
  }
}

TEST(Cuts, MovesRespectForbiddenPairs) {
  Dice dice(4);
  for (int trial = 0; trial < 40; ++trial) {
    GridMrf model = RandomGrid(dice, 3, 3, 3);
    const int tied = dice.Between(2, 9);
    model.edge_cost = [tied](int pixel, int axis, int a, int b) {
      return a == b ? 0 : ((pixel + 3 * axis) % tied == 0 ? kInfinity : 4.5);
    };
    for (const char* name : {"expansion", "swap"}) ExpectBestMoves(name, model, 2, BestByEnumeration);
  }
}

TEST(Cuts, CostsOfAnySizeGiveTheBestMoves) {
  Dice dice(5);
  for (const double size : {1e-300, 1e-30, 1.0, 1e30, 1e290}) {
    for (int trial = 0; trial < 12; ++trial) {
      for (const char* name : {"cut", "expansion", "swap"}) {
        const int labels = std::string(name) == "cut" ? 2 : 3;
        int index = 0;
        const GridMrf model = MakeGrid(3, 3, labels, {PriorShape::kLinear, size * dice.Pick({1e-9, 0.3, 1e9})}, [&] {
          const bool is_ordinary = index++ % labels == trial % labels || dice.Real() < 0.7;
          return is_ordinary ? size * (dice.Real() - 2) : dice.Pick({1e300, 1.7e308, kInfinity, 1e-300});
        });
        ExpectBestMoves(name, model, 2, BestByEnumeration);
      }
    }
  }
}

TEST(Cuts, AHugeWeightLeavesTheSmallCostsToDecide) {
  for (const double weight : {1e6, 1e30, 1e300}) {
    int index = 0;
    const GridMrf model =
        MakeGrid(4, 1, 2, {.weight = weight}, [&] { return std::array{0, 3, 2, 0, 0, 1, 3, 0}[index++]; });
    for (const char* name : {"cut", "expansion", "swap"}) {
      EXPECT_EQ(Solve(*MakeSolver(name, model)).labels, Labelling(4, 1)) << name << weight;
    }
  }
}

TEST(Cuts, ExpansionLeavesAStartWhoseEnergyIsInfinite) {
  for (const double cost : {kInfinity, 1.7e308}) {
    int index = 0;
    const auto model = std::make_shared<const GridMrf>(MakeGrid(3, 2, 3, {}, [&] { return index++ % 3 ? cost : 1; }));
    const auto solver = MakeExpansion(model, {1, 2, 1, 1, 2, 2}, 5, {std::make_shared<ThreadPool>(1)});
    EXPECT_EQ(Solve(*solver).labels, Labelling(6, 0));
  }
}

TEST(Cuts, IntegersAreUsedOnlyWhenNothingIsRounded) {
  const auto scale = [](double weight, double cost) {
    int index = 0;
    return IntegerScale(MakeGrid(2, 2, 3, {.weight = weight}, [&] { return cost * index++; }));
  };
  EXPECT_EQ(scale(20, 1), 1);
  EXPECT_EQ(scale(0.35, 1), 20);
  EXPECT_FALSE(scale(20, 0.1));
  EXPECT_FALSE(scale(std::sqrt(2.0), 1));
  EXPECT_FALSE(scale(1e-20, 1));
  EXPECT_FALSE(scale(1e9, 1));
}

TEST(Cuts, InterruptionsAndClonesChangeNothing) {
  Dice dice(6);
  for (const std::string name : {"cut", "expansion", "swap"}) {
    const GridMrf model = MakeGrid(70, 200, name == "cut" ? 2 : 3, {.weight = 0.3}, [&] { return dice.Real(); });
    const Settings options{{"iterations", 2.0}};
    const auto whole = MakeSolver(name, model, options);
    Solve(*whole);
    auto solver = MakeSolver(name, model, options, 2);
    int interruptions = 0;
    while (!solver->finished()) {
      const Answer before = solver->answer();
      const int64_t step = solver->cursor().step;
      solver->Advance(100, -1);
      if (solver->cursor().step == step) {
        ++interruptions;
        ASSERT_TRUE(solver->answer().labels == before.labels);
        ASSERT_EQ(solver->answer().stage, before.stage);
      }
      if (dice.Real() < 0.3) solver = solver->Clone();
    }
    EXPECT_GT(interruptions, 3);
    EXPECT_EQ(solver->cursor(), whole->cursor());
    EXPECT_TRUE(solver->answer().labels == whole->answer().labels);
  }
}

TEST(Cuts, SayWhatTheyDidAndWhyTheyStopped) {
  int index = 0;
  const auto model = std::make_shared<const GridMrf>(
      MakeGrid(3, 1, 2, {.weight = 5}, [&] { return std::array{1, 9, 3, 0, 0, 9}[index++]; }));
  const SolverContext context{std::make_shared<ThreadPool>(1)};
  const auto cut = MakeCut(model, context);
  EXPECT_FALSE(cut->answer().lower_bound);
  EXPECT_EQ(Solve(*cut).lower_bound, 4);
  EXPECT_EQ(cut->stop_reason(), "exact");

  const auto expansion = MakeExpansion(model, {0, 1, 1}, 10, context);
  expansion->Advance(1);
  EXPECT_EQ(expansion->answer().stage, "expand 0: 2 pixels changed");
  EXPECT_EQ(expansion->Maps().at(0).values->values, (std::vector<float>{0, 1, 1}));
  EXPECT_EQ(expansion->Explain({}).title, "Next move: expand 1");
  EXPECT_EQ(expansion->Explain({}).lines.back().text, "11");
  Solve(*expansion);
  EXPECT_EQ(expansion->stop_reason(), "converged");
  EXPECT_EQ(expansion->cursor().iteration, 2);
}

TEST(Cuts, ObjectionsGiveTheReasonAndAnAlternative) {
  const auto grid = [](int labels, Prior prior) { return MakeGrid(2, 2, labels, prior, [] { return 0; }); };
  const auto refuses = [](const char* name, const GridMrf& model, const char* cause) {
    return Refuses([&] { MakeSolver(name, model); }, cause);
  };
  EXPECT_TRUE(refuses("cut", grid(3, {}), "two labels, and this model has 3; use expansion"));
  EXPECT_TRUE(refuses("expansion", grid(3, {PriorShape::kQuadratic, 1, 3}), "quadratic prior is not one; use swap"));
  EXPECT_TRUE(IsMetric(grid(9, {PriorShape::kQuadratic, 1, 2})));
  EXPECT_TRUE(IsMetric(grid(2, {PriorShape::kQuadratic})));
  GridMrf custom = grid(3, {});
  custom.edge_cost = [](int, int, int a, int b) { return (a - b) * (a - b); };
  EXPECT_TRUE(refuses("expansion", custom, "triangle inequality; use swap"));
  EXPECT_TRUE(IsSemiMetric(custom));
  custom.labels = 2;
  custom.edge_cost = [](int, int, int a, int b) { return a == b ? kInfinity : 0; };
  for (const char* name : {"cut", "expansion", "swap"}) {
    EXPECT_TRUE(refuses(name, grid(2, {.weight = -1}), "negative weight"));
    EXPECT_TRUE(refuses(name, custom, "reward neighbours for differing; use trws"));
  }
}

}  // namespace
}  // namespace mrf
