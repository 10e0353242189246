#include "ui/table/graph_layout.h"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

namespace mrf {
namespace {

constexpr int kMostArranged = 500;

// Edges between the two, or one more than the farthest if there is no path.
std::vector<float> DistancesFrom(const std::vector<std::vector<int>>& neighbours, int start) {
  std::vector<float> distances(neighbours.size(), -1);
  std::vector<int> queue{start};
  distances[start] = 0;
  for (size_t next = 0; next < queue.size(); ++next) {
    for (const int other : neighbours[queue[next]]) {
      if (distances[other] >= 0) continue;
      distances[other] = distances[queue[next]] + 1;
      queue.push_back(other);
    }
  }
  std::ranges::replace(distances, -1, distances[queue.back()] + 1);
  return distances;
}

// Stress majorisation (Gansner, Koren and North, 2004): distances in the drawing follow those in the graph.
void Arrange(const FactorGraph& graph, std::vector<ImVec2>& places) {
  const auto neighbours = graph.Neighbours();
  std::vector<std::vector<float>> distances(graph.size());
  for (int variable = 0; variable < graph.size(); ++variable) distances[variable] = DistancesFrom(neighbours, variable);
  for (int round = 0; round < std::clamp(4'000'000 / (graph.size() * graph.size()), 15, 100); ++round) {
    for (int i = 0; i < graph.size(); ++i) {
      ImVec2 sum;
      float weights = 0;
      for (int j = 0; j < graph.size(); ++j) {
        if (i == j) continue;
        const float weight = 1 / (distances[i][j] * distances[i][j]);
        const ImVec2 apart = places[i] - places[j];
        sum += (places[j] + apart * (distances[i][j] * ImInvLength(apart, 0))) * weight;
        weights += weight;
      }
      if (weights > 0) places[i] = sum / weights;
    }
  }
}

}  // namespace

std::vector<ImVec2> LayOut(const FactorGraph& graph) {
  std::vector<ImVec2> places;
  for (const Variable& variable : graph.variables) {
    if (variable.position)
      places.push_back(ImClamp({(*variable.position)[0], (*variable.position)[1]}, {0, 0}, {1, 1}));
  }
  if (std::ssize(places) == graph.size()) return places;

  places.clear();
  const auto side = static_cast<int>(std::ceil(std::sqrt(graph.size())));
  for (int variable = 0; variable < graph.size(); ++variable) {
    const auto [row, column] = std::div(variable, side);
    places.emplace_back(static_cast<float>(column) + 0.01F * static_cast<float>(variable % 3), static_cast<float>(row));
  }
  if (graph.size() <= kMostArranged) Arrange(graph, places);
  ImRect bounds(places[0], places[0]);
  for (const ImVec2 place : places) bounds.Add(place);
  bounds.Expand(0.2F);
  for (ImVec2& place : places) place = (place - bounds.Min) / bounds.GetSize();
  return places;
}

}  // namespace mrf
