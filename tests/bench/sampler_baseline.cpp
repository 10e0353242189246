// The loop that a student would write: an Ising prior on a noisy binary picture, one site at a time, with std::mt19937.
// Prints the updates a second of Gibbs sampling and of the Metropolis rule, as JSON.

#include <chrono>
#include <cmath>
#include <cstdio>
#include <random>
#include <vector>

namespace {

constexpr int kSide = 512;
constexpr int kSweeps = 30;
constexpr double kCoupling = 0.5;
constexpr double kData = 1;

template <class Update>
double UpdatesASecond(const Update& update) {
  constexpr int kStride = kSide + 2;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): every run of a benchmark should do the same work.
  std::mt19937 engine(1);
  std::uniform_real_distribution<double> uniform;
  std::vector<int> observed(static_cast<size_t>(kStride) * kStride);
  for (int y = 1; y <= kSide; ++y) {
    for (int x = 1; x <= kSide; ++x)
      observed[y * kStride + x] = ((x / 32 + y / 32) % 2 == 0) == (uniform(engine) > 0.1) ? 1 : -1;
  }
  std::vector<int> spins = observed;
  const auto start = std::chrono::steady_clock::now();
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (int y = 1; y <= kSide; ++y) {
      for (int i = y * kStride + 1; i <= y * kStride + kSide; ++i) {
        const double field =
            kCoupling * (spins[i - 1] + spins[i + 1] + spins[i - kStride] + spins[i + kStride]) + kData * observed[i];
        spins[i] = update(spins[i], field, [&] { return uniform(engine); });
      }
    }
  }
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
  // Reading a spin keeps the loop from being optimised away.
  return std::abs(spins[kStride + 1]) * static_cast<double>(kSweeps) * kSide * kSide / took.count();
}

}  // namespace

int main() {
  const double gibbs = UpdatesASecond(
      [](int, double field, const auto& draw) { return draw() < 1 / (1 + std::exp(-2 * field)) ? 1 : -1; });
  const double anneal = UpdatesASecond([](int spin, double field, const auto& draw) {
    const double change = 2 * spin * field;
    return change <= 0 || draw() < std::exp(-change) ? -spin : spin;
  });
  std::printf("{\"gibbs\": %.0f, \"anneal\": %.0f}\n", gibbs, anneal);
}
