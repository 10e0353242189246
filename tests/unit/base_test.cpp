#include <atomic>
#include <cmath>

#include "base/text.h"
#include "support.h"

namespace mrf {
namespace {

TEST(Math, ExpAndLogAgreeWithTheCLibrary) {
  Dice dice(31);
  for (int trial = 0; trial < 10000; ++trial) {
    const double x = (2 * dice.Real() - 1) * dice.Pick({1e-6, 1.0, 700.0});
    ASSERT_NEAR(Exp(x) / std::exp(x), 1, 1e-15);
    ASSERT_NEAR(Log(std::exp(x)), std::log(std::exp(x)), 1e-15 * std::abs(x));
  }
  EXPECT_EQ(Exp(0), 1);
  EXPECT_EQ(Log(1), 0);
  EXPECT_EQ(Exp(-kInfinity), 0);
  EXPECT_EQ(Log(0), -kInfinity);
}

TEST(Random, GaussianHasTheRightMoments) {
  constexpr int kCount = 200000;
  double sum = 0;
  double squares = 0;
  for (int i = 0; i < kCount; ++i) {
    sum += Gaussian(Hash(1, 2, i));
    squares += std::pow(Gaussian(Hash(1, 2, i)), 2);
  }
  EXPECT_NEAR(sum / kCount, 0, 0.01);
  EXPECT_NEAR(squares / kCount, 1, 0.01);
}

TEST(Array, UsesTheNarrowestTypeThatLosesNothing) {
  const std::vector<std::pair<std::vector<double>, size_t>> cases{{{0, 65534, kInfinity}, 0}, {{-7, 3, 0}, 0},
                                                                  {{1e9, 1e9 + 5, 1e9}, 0},   {{0, 65535, 1}, 1},
                                                                  {{0.5, kInfinity, -2}, 1},  {{0.1, 0, 1e300}, 2}};
  for (const auto& [values, type] : cases) {
    const Array array = Array::Pack({3}, values);
    EXPECT_EQ(array.stored.index(), type);
    for (size_t i = 0; i < values.size(); ++i) EXPECT_EQ(array[i], values[i]);
  }
}

TEST(ThreadPool, CoversEachIndexOnceAndPassesOnFailures) {
  ThreadPool pool(3);
  std::vector<std::atomic<int>> visits(1000);
  pool.ForRanges(1000, 1, [&](int begin, int end) {
    for (int i = begin; i < end; ++i) ++visits[i];
  });
  EXPECT_EQ(std::ranges::count_if(visits, [](const auto& count) { return count == 1; }), 1000);
  const auto fail_on_a_worker = [](int task) {
    if (task == 2) throw InputError("worker");
  };
  EXPECT_TRUE(Refuses([&] { pool.Run(3, fail_on_a_worker); }, "worker"));
}

TEST(Text, ReadsAndWritesNumbers) {
  EXPECT_EQ(ParseNumber(" +2.5e1 "), 25);
  EXPECT_EQ(ParseNumber("−3"), -3);
  EXPECT_EQ(ParseNumber("∞"), kInfinity);
  EXPECT_EQ(ParseNumber("Inf"), kInfinity);
  for (const char* text : {"", "nan", "1,5", "1 2", "--1", "3x"}) EXPECT_FALSE(ParseNumber(text)) << text;
  EXPECT_EQ(FormatNumber(-1234567), "−1,234,567");
  EXPECT_EQ(FormatNumber(0.012345678), "0.01235");
  EXPECT_EQ(Quote("a\nb"), "\"a\\nb\"");
}

TEST(Options, SayWhatToChange) {
  const auto& specs = FindSolver("bp", FindProblem("grid")).options;
  const auto resolve = [&](const char* key, const char* value) {
    return [=] { ResolveSettings(specs, {{key, value}}, "bp"); };
  };
  EXPECT_TRUE(Refuses(resolve("damping", "2"), "damping must be at most 0.99"));
  EXPECT_TRUE(Refuses(resolve("iterations", "1.5"), "whole number"));
  EXPECT_TRUE(Refuses(resolve("schedule", "fast"), "sweeps, synchronous"));
  EXPECT_TRUE(Refuses(resolve("colour", "red"), "bp has no option \"colour\""));
}

TEST(Image, ShrinkingAveragesTheAreaUnderEachPixel) {
  Image image(3, 1);
  image.values = {0, 30, 90};
  EXPECT_EQ(Shrink(image, 2, 1).values, (std::vector<uint8_t>{10, 70}));
}

}  // namespace
}  // namespace mrf
