#include "solvers/cuts/move_solver.h"

#include <fmt/format.h>

#include "base/text.h"
#include "solvers/cuts/saving.h"

namespace mrf {
namespace {

std::string CountPixels(int64_t count) { return FormatCount(count) + (count == 1 ? " pixel" : " pixels"); }

}  // namespace

MoveSolver::MoveSolver(GridPointer model, Labelling start, const Sweep& cycle, int iterations,
                       const SolverContext& context)
    : Solver(context, iterations), model_(std::move(model)), labels_(std::move(start)) {
  Plan(model_->labels > 1 ? std::vector{cycle} : std::vector<Sweep>{});
}

MoveSolver::MoveSolver(const MoveSolver& other)
    : Solver(other),
      model_(other.model_),
      labels_(other.labels_),
      previous_(other.previous_),
      last_move_(other.last_move_),
      last_saving_(other.last_saving_),
      idle_moves_(other.idle_moves_),
      search_(other.in_progress_ ? other.search_->Clone() : nullptr),
      in_progress_(other.in_progress_) {}

int64_t MoveSolver::Run(int64_t begin, int64_t end) {
  for (int64_t step = begin; step < end; ++step) {
    if ((step > begin && out_of_time()) || !Take(MoveAt(step))) return step;
  }
  return end;
}

bool MoveSolver::Take(const Move& move) {
  // After a cycle's worth of idle moves, each move has already been tried on these very labels.
  const bool is_new = idle_moves_ < sweeps().front().steps;
  if (is_new) {
    if (!search_) search_ = MoveSearch::For(model_);
    if (!in_progress_) search_->Begin(move, labels_, pool());
    in_progress_ = !search_->Continue(pool(), [this] { return out_of_time(); });
    if (in_progress_) return false;
  }
  last_move_ = move;
  // Judging by the true costs keeps rounding from raising the energy, and ties from going round in circles.
  last_saving_ = is_new && !is_exact() ? std::max(0.0, EnergySaved(*model_, labels_, search_->result(), pool())) : 0;
  if (last_saving_ > 0 || is_exact()) {
    std::swap(previous_, labels_);
    labels_ = search_->result();
    idle_moves_ = 0;
  } else {
    previous_.clear();
    ++idle_moves_;
  }
  return true;
}

void MoveSolver::EndIteration() {
  if (is_exact()) Finish("exact");
  if (idle_moves_ >= sweeps().front().steps) Finish("converged");
  if (finished()) search_.reset();
}

int MoveSolver::CountChanged() const {
  int count = 0;
  for (size_t pixel = 0; pixel < previous_.size(); ++pixel) count += previous_[pixel] != labels_[pixel];
  return count;
}

Answer MoveSolver::answer() const {
  Answer answer{.labels = labels_};
  if (last_move_) answer.stage = fmt::format("{}: {} changed", Name(*last_move_), CountPixels(CountChanged()));
  if (stop_reason() == "exact") answer.lower_bound = model_->Evaluate(labels_, pool()).total();
  return answer;
}

std::vector<Map> MoveSolver::Maps() const {
  auto changed = std::make_shared<Plane>(model_->width, model_->height);
  for (size_t pixel = 0; pixel < previous_.size(); ++pixel) changed->values[pixel] = previous_[pixel] != labels_[pixel];
  return {{.name = "Changed", .legend = "by the last move", .values = std::move(changed)}};
}

// The choice as one pixel sees it, while its neighbours stay as they are.
std::vector<Line> MoveSolver::ExplainOffer(const Move& move, Pixel pixel) const {
  const Label own = labels_[model_->Index(pixel)];
  const Offer offer = move.OfferTo(own);
  const std::string name = "pixel " + PixelName(pixel);
  if (offer.first == offer.second) return {{.name = name, .text = fmt::format("keeps label {}", own)}};
  const Label other = own == offer.first ? offer.second : offer.first;
  const std::vector<Line> local = ExplainLocalEnergy(*model_, labels_, pixel).lines;
  std::vector<Line> lines{{.name = name, .text = fmt::format("label {} → {}?", own, other)}};
  for (const Line& line : local) {
    lines.push_back({.name = line.name,
                     .text = fmt::format("{} → {}", FormatNumber(line.values[own]), FormatNumber(line.values[other])),
                     .is_result = line.is_result});
  }
  lines.push_back(
      {.name = "alone, it would", .text = local.back().values[other] < local.back().values[own] ? "change" : "stay"});
  return lines;
}

Explanation MoveSolver::Explain(const Probe& probe) const {
  const Move move = MoveAt(cursor().offset);
  const auto has_choice = [&](Label own) { return move.OfferTo(own).first != move.OfferTo(own).second; };
  const int64_t choosers = std::ranges::count_if(labels_, has_choice);
  Explanation explanation{
      .title = "Next move: " + Name(move),
      .summary = Summary(move),
      .lines = {{.name = "with a choice", .text = CountPixels(choosers)},
                {.name = "one cut picks from", .text = fmt::format("2^{} labellings", FormatCount(choosers))}}};

  if (probe.pixel && model_->Contains(*probe.pixel)) {
    explanation.from = probe.pixel;
  } else if (choosers > 0) {
    explanation.from = model_->PixelAt(static_cast<int>(std::ranges::find_if(labels_, has_choice) - labels_.begin()));
  }
  if (explanation.from) std::ranges::move(ExplainOffer(move, *explanation.from), std::back_inserter(explanation.lines));

  if (last_move_) {
    explanation.lines.push_back({.name = "last move", .text = Name(*last_move_)});
    explanation.lines.push_back({.name = "changed", .text = CountPixels(CountChanged())});
    explanation.lines.push_back({.name = "energy saved", .text = FormatNumber(last_saving_), .is_result = true});
  }
  return explanation;
}

size_t MoveSolver::bytes() const { return 2 * labels_.size() * sizeof(Label) + (search_ ? search_->bytes() : 0); }

}  // namespace mrf
