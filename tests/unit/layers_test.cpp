// Each folder of src/ includes only itself and the rows above it.

#include <filesystem>
#include <fstream>

#include "support.h"

namespace mrf {
namespace {

TEST(Layers, IncludeOnlyWhatLiesAbove) {
  const std::map<std::string, int> rows{{"base", 0},     {"model", 1},      {"solvers", 2}, {"problems", 2},
                                        {"formats", 2},  {"experiment", 3}, {"ui", 4},      {"cli", 4},
                                        {"bindings", 4}, {"app", 5}};
  const std::filesystem::path source = MRF_SOURCE_DIR "/src";
  int includes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source)) {
    if (!entry.is_regular_file()) continue;
    const std::string layer = entry.path().lexically_relative(source).begin()->string();
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);) {
      if (line.starts_with("#include <emscripten")) {
        EXPECT_TRUE(layer == "app" || layer == "bindings") << entry.path();
      }
      if (!line.starts_with("#include \"")) continue;
      const std::string included = line.substr(10, line.find('/') - 10);
      EXPECT_TRUE(included == layer || rows.at(included) < rows.at(layer)) << entry.path() << ": " << line;
      ++includes;
    }
  }
  EXPECT_GT(includes, 100);
}

}  // namespace
}  // namespace mrf
