// Random models, and ways to run and check solvers, for all the unit tests.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>

#include "base/error.h"
#include "base/random.h"
#include "experiment/catalogue.h"
#include "experiment/recipe.h"

namespace mrf {

class Dice {
 public:
  explicit Dice(uint64_t seed) : seed_(seed) {}
  double Real() { return Uniform(Hash(seed_, ++rolls_)); }
  int Between(int low, int high) { return low + static_cast<int>(Real() * (high - low + 1)); }
  template <class T>
  T Pick(std::initializer_list<T> items) {
    return items.begin()[Between(0, static_cast<int>(items.size()) - 1)];
  }

 private:
  uint64_t seed_;
  uint64_t rolls_ = 0;
};

GridMrf MakeGrid(int width, int height, int labels, Prior prior, const std::function<double()>& cost);
// Whole or real costs, any prior, 4 or 8 neighbours; sometimes with edge weights and forbidden labels.
GridMrf RandomGrid(Dice& dice, int width, int height, int labels);
// A photomontage's seam costs between random sources.
void AddSeamCosts(Dice& dice, GridMrf& model);
std::string Describe(const GridMrf& model);

std::unique_ptr<Solver> MakeSolver(const std::string& name, const Model& model, const Settings& options = {},
                                   int threads = 1, uint64_t seed = 0);
std::unique_ptr<Solver> MakeSolver(const std::string& name, const GridMrf& model, const Settings& options = {},
                                   int threads = 1, uint64_t seed = 0);
Answer Solve(Solver& solver);

// Oracles, written from the definitions and sharing no code with the product.
double PlainPair(const GridMrf& model, Pixel from, Pixel to, int from_label, int to_label);
double PlainEnergy(const GridMrf& model, const Labelling& labels);
void ForEachLabelling(const GridMrf& model, const std::function<void(const Labelling&)>& visit);
double LeastEnergy(const GridMrf& model);

// Runs `test` once for each instruction set that this processor has kernels for.
void ForEachInstructionSet(const std::function<void()>& test);

// Whether `action` throws an InputError whose message contains `cause`.
testing::AssertionResult Refuses(const std::function<void()>& action, const std::string& cause);

InputPointer File(const std::string& name, const std::string& bytes);

}  // namespace mrf
