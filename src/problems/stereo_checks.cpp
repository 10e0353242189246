#include "problems/stereo_checks.h"

#include <algorithm>
#include <cmath>

#include "base/math.h"

namespace mrf {
namespace {

constexpr int kBlock = 8;
constexpr int kRowsSearched = 4;

int BlockDifference(const Image& left, const Image& right, int x, int y, int dx, int dy) {
  int sum = 0;
  for (int row = 0; row < kBlock; ++row) {
    const uint8_t* a = &left.at(x, y + row);
    const uint8_t* b = &right.at(x + dx, y + dy + row);
    for (int column = 0; column < kBlock; ++column) sum += std::abs(a[column] - b[column]);
  }
  return sum;
}

// Where the left picture's blocks are found in the right one.
struct Votes {
  int leftwards = 0;
  int rightwards = 0;
  int level = 0;
  int off_level = 0;
};

void Vote(const Image& left, const Image& right, int x, int y, Votes& votes) {
  const int reach = left.width / 4;
  int best = BlockDifference(left, right, x, y, 0, 0);
  int best_dx = 0;
  int best_dy = 0;
  for (int dy = -kRowsSearched; dy <= kRowsSearched; ++dy) {
    for (int dx = -std::min(reach, x); dx <= std::min(reach, left.width - kBlock - x); ++dx) {
      const int difference = BlockDifference(left, right, x, y, dx, dy);
      if (difference >= best) continue;
      best = difference;
      best_dx = dx;
      best_dy = dy;
    }
  }
  ++(best_dy == 0 ? votes.level : votes.off_level);
  if (best_dy == 0 && best_dx != 0) ++(best_dx < 0 ? votes.leftwards : votes.rightwards);
}

}  // namespace

std::string DiagnosePair(const Image& left, const Image& right) {
  constexpr int kLongestSide = 240;
  const int shrink = DivideRoundingUp(std::max(left.width, left.height), kLongestSide);
  const int width = std::max(1, left.width / shrink);
  const int height = std::max(1, left.height / shrink);
  const Image small_left = Shrink(left, width, height);
  const Image small_right = Shrink(right, width, height);
  Votes votes;
  for (int y = kRowsSearched; y + kBlock + kRowsSearched <= height; y += 2 * kBlock) {
    for (int x = 0; x + kBlock <= width; x += 2 * kBlock) Vote(small_left, small_right, x, y, votes);
  }
  constexpr int kFewestVotes = 10;
  if (votes.off_level >= kFewestVotes && votes.off_level > 2 * votes.level) {
    return "The pictures do not look rectified: matching points should lie on the same row of both.";
  }
  if (votes.rightwards >= kFewestVotes && votes.rightwards > 3 * votes.leftwards) {
    return "Left and right look swapped: things should lie further left in the right picture.";
  }
  return "";
}

double GuessTruthScale(const Image& left, const Image& right, const Plane& truth) {
  constexpr int kMismatch = 30;
  const int stride = std::max(1, truth.height / 100);
  double best_scale = 1;
  int64_t least = std::numeric_limits<int64_t>::max();
  for (const double scale : {1, 2, 3, 4, 8, 16, 32, 64, 256}) {
    int64_t difference = 0;
    for (int y = 0; y < truth.height; y += stride) {
      for (int x = 0; x < truth.width; ++x) {
        if (truth.at(x, y) <= 0 || !std::isfinite(truth.at(x, y))) continue;
        const double match = std::round(x - truth.at(x, y) / scale);
        difference += match >= 0 ? std::min(std::abs(left.at(x, y) - right.at(static_cast<int>(match), y)), kMismatch)
                                 : kMismatch;
      }
    }
    if (difference >= least) continue;
    least = difference;
    best_scale = scale;
  }
  return best_scale;
}

}  // namespace mrf
