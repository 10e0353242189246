// The experiment, for JavaScript. web/api/index.mjs wraps it, so that users never see a handle or a view into memory.

#include <emscripten/bind.h>

#include "base/limits.h"
#include "experiment/catalogue.h"
#include "experiment/experiment.h"
#include "experiment/saved.h"
#include "formats/json.h"

namespace mrf {
namespace {

using emscripten::val;

// Throws a JavaScript Error once the C++ stack has unwound.
template <class Action>
auto Guarded(const Action& action) {
  std::string message;
  try {
    return action();
  } catch (const std::bad_alloc&) {
    message = "there is not enough memory";
  } catch (const std::exception& error) {
    message = error.what();
  }
  val::global("Error").new_(message).throw_();
}

// Kept for good: a browser gives an ended thread's worker back only after the caller yields.
std::shared_ptr<ThreadPool> SharedPool(int threads) {
  static auto& pools = *new std::array<std::shared_ptr<ThreadPool>, kMaxThreads + 1>;
  if (!pools.at(threads)) pools[threads] = std::make_shared<ThreadPool>(threads);
  return pools[threads];
}

// `request` is JSON with problem, preset, solver, seed and options; `inputs` is an array of {key, bytes}.
Recipe ToRecipe(const std::string& request, const val& inputs) {
  Recipe recipe = ReadJson(request, [](const Json& json) {
    Recipe read{
        .problem = json.at("problem"), .preset = json.value("preset", ""), .solver = json.value("solver", "auto")};
    for (auto& [key, value] : SettingsFromJson(json.value("options", Json::object()))) SetOption(read, key, value);
    read.seed = static_cast<uint32_t>(std::get<double>(CheckValue(SeedOption(), json.value("seed", Json(0)).dump())));
    return read;
  });
  for (const val& input : emscripten::vecFromJSArray<val>(inputs)) {
    const auto key = input["key"].as<std::string>();
    recipe.inputs[key] = std::make_shared<InputFile>(key, input["bytes"].as<std::string>());
  }
  return recipe;
}

class Handle {
 public:
  Handle(const Recipe& recipe, int threads, bool rewinds)
      : experiment_(recipe, {.pool = SharedPool(threads), .checkpoint_bytes = rewinds ? kCheckpointBytes : 0}) {}

  static std::unique_ptr<Handle> Create(const std::string& request, const val& inputs, int threads, bool rewinds) {
    return Guarded([&] { return std::make_unique<Handle>(ToRecipe(request, inputs), threads, rewinds); });
  }
  static std::unique_ptr<Handle> Open(const std::string& text, int threads) {
    return Guarded([&] {
      const SavedExperiment saved = ReadSaved(text);
      auto handle = std::make_unique<Handle>(saved.recipe, threads, true);
      handle->experiment_.Seek(saved.step);
      return handle;
    });
  }

  void Advance(int unit, double count) {
    Guarded([&] {
      if (static_cast<Unit>(unit) == Unit::kStep) return experiment_.Advance(static_cast<int64_t>(count));
      for (auto left = static_cast<int64_t>(count); left > 0 && !experiment_.solver().finished(); --left) {
        experiment_.Advance(static_cast<Unit>(unit));
      }
    });
  }
  void Seek(double step) {
    Guarded([&] { experiment_.Seek(static_cast<int64_t>(step)); });
  }
  void Run(const val& stop_energy) {
    Guarded(
        [&] { experiment_.Run({stop_energy.isUndefined() ? std::nullopt : std::optional(stop_energy.as<double>())}); });
  }
  std::string Result() {
    return Guarded([&] { return DescribeResult(experiment_.Snap(), experiment_.solver().marginals()); });
  }
  val Labels() {
    const Labelling labels = Guarded([&] { return experiment_.Snap().answer.labels; });
    return val::global("Uint16Array").new_(emscripten::typed_memory_view(labels.size(), labels.data()));
  }
  val GridMarginals() {
    const Marginals values = Guarded([&] { return experiment_.solver().marginals(); });
    return val::global("Float32Array").new_(emscripten::typed_memory_view(values.size(), values.data()));
  }
  std::string Shape() const { return Dump(LabellingShape(experiment_.problem().model)); }
  std::string Explain() {
    return Guarded([&] { return DescribeExplanation(experiment_.Snap(Probe{}).next_step); });
  }
  std::string Inspect(int x, int y) {
    return Guarded([&] { return DescribeExplanation(experiment_.Snap(Probe{Pixel{x, y}}).pixel); });
  }
  std::string Save() {
    return Guarded([&] { return WriteSaved({experiment_.recipe(), experiment_.solver().cursor().step}); });
  }

 private:
  static constexpr size_t kCheckpointBytes = 200'000'000;
  Experiment experiment_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(api) {
  emscripten::function("catalogue", &DescribeCatalogue);
  emscripten::class_<Handle>("Handle")
      .class_function("create", &Handle::Create)
      .class_function("open", &Handle::Open)
      .function("advance", &Handle::Advance)
      .function("seek", &Handle::Seek)
      .function("run", &Handle::Run)
      .function("result", &Handle::Result)
      .function("labels", &Handle::Labels)
      .function("marginals", &Handle::GridMarginals)
      .function("shape", &Handle::Shape)
      .function("explain", &Handle::Explain)
      .function("inspect", &Handle::Inspect)
      .function("save", &Handle::Save);
}

}  // namespace mrf
