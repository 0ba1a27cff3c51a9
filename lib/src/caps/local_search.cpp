// Each step adds the point that completes the fewest lines, and drops a random member of each of those lines.
// A dropped point is tabu for a few steps, so that the search moves on. It can still circle a good cap for ever, so it
// restarts on the schedule of Luby, Sinclair and Zuckerman.
#include <algorithm>
#include <limits>

#include "caps/searches.hpp"

namespace quod::detail {
namespace {

constexpr Point no_point = -1;
constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();

}  // namespace

LocalSearch::LocalSearch(const LineSystem& system, std::uint64_t seed)
    : system_(system), hand_(system), random_(seed), tabu_until_(system.point_count()) {
  for (Point point = 0; point < system.point_count(); ++point) {
    if (!hand_.is_free(point)) tabu_until_[point] = never;
  }
}

Point LocalSearch::least_blocked_point() {
  Point chosen = no_point;
  int fewest = std::numeric_limits<int>::max();
  unsigned ties = 0;
  for (Point point = 0; point < system_.point_count(); ++point) {
    const int lines = hand_.lines_completed_by(point);
    if (lines > fewest || hand_.holds(point) || tabu_until_[point] > steps_) continue;
    ties = lines < fewest ? 1 : ties + 1;
    fewest = lines;
    if (ties == 1 || random_() % ties == 0) chosen = point;
  }
  return chosen;
}

void LocalSearch::restart() {
  hand_.become({});
  run_start_ = steps_;
  const bool round_over = (round_ & -round_) == run_length_;
  run_length_ = round_over ? 1 : 2 * run_length_;
  round_ += round_over ? 1 : 0;
}

void LocalSearch::step(Meter& meter) {
  constexpr int longest_tabu = 8;
  constexpr int steps_per_member = 6;
  if (++steps_ - run_start_ > run_length_ * steps_per_member * (best_.size() + 1)) restart();
  meter.spend(system_.point_count() + 1);
  const Point added = least_blocked_point();
  if (added == no_point) return;
  meter.spend(4 * system_.degree(added));
  for (const int index : hand_.lines_lacking_only(added)) {
    const Line line = system_.lines()[index];
    if (!std::ranges::all_of(line, [&](Point point) { return point == added || hand_.holds(point); })) continue;
    Point dropped = line[random_() % (line.size() - 1)];
    if (dropped == added) dropped = line.back();
    hand_.remove(dropped);
    tabu_until_[dropped] = steps_ + 2 + random_() % longest_tabu;
  }
  hand_.add(added);
  if (hand_.members().size() > best_.size()) best_ = hand_.members();
}

PointSet LocalSearch::best() const {
  PointSet cap = best_;
  std::ranges::sort(cap);
  return cap;
}

}  // namespace quod::detail
