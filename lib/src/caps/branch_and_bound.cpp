// Each point is taken, refused or still open, and a line is alive while none of its points is refused.
// Live lines with no open point in common each cost the cap a point, which gives the bound. The search branches on the
// open point on the most live lines, and keeps its own stack because it can be as deep as there are points.
#include <algorithm>
#include <optional>

#include "caps/searches.hpp"

namespace quod::detail {
namespace {

class BranchAndBound {
 public:
  BranchAndBound(const LineSystem& system, Wanted wanted, PointSet& best)
      : system_(system), wanted_(wanted), best_(best) {}

  bool search_from(const PointSet& root, Meter& meter, const std::function<bool()>& go_on) {
    states_.assign(system_.point_count(), State::open);
    for (const Point point : root) states_[point] = State::taken;
    trail_.clear();
    while (std::ssize(best_) < wanted_.enough) {
      if (!go_on()) return false;
      meter.spend(2 * system_.lines().incidences() + 4 * system_.point_count());
      if (!advance() && !backtrack()) break;
    }
    return true;
  }

 private:
  enum class State : char { open, taken, refused };
  struct Decision {
    Point point;
    /// Whether taking the point is still to be tried.
    bool has_alternative;
  };

  void decide(Point point, State state, bool has_alternative = false) {
    states_[point] = state;
    trail_.push_back({point, has_alternative});
  }

  bool backtrack() {
    while (!trail_.empty()) {
      const Decision last = trail_.back();
      trail_.pop_back();
      states_[last.point] = State::open;
      if (!last.has_alternative) continue;
      decide(last.point, State::taken);
      return true;
    }
    return false;
  }

  /// Makes at least one more decision, or returns false if this branch is finished.
  bool advance() {
    find_live_lines();
    const int possible = system_.point_count() - static_cast<int>(std::ranges::count(states_, State::refused));
    if (possible - disjoint_live_lines() < std::max<int>(wanted_.at_least, best_.size() + 1)) return false;
    if (live_.empty()) {
      record();
      return false;
    }
    count_live_degrees();
    if (!take_harmless_points()) decide(std::ranges::max_element(degrees_) - degrees_.begin(), State::refused, true);
    return true;
  }

  /// Nothing for a line that is not alive.
  std::optional<int> open_points(Line line) const {
    int open = 0;
    for (const Point point : line) {
      if (states_[point] == State::refused) return std::nullopt;
      open += states_[point] == State::open ? 1 : 0;
    }
    return open;
  }

  /// Refuses each point that would complete a line, and lists the live lines with the nearly complete ones first.
  void find_live_lines() {
    live_.clear();
    for (const Line line : system_.lines()) {
      const std::optional<int> open = open_points(line);
      if (open == 1) {
        decide(*std::ranges::find(line, State::open, [&](Point point) { return states_[point]; }), State::refused);
      } else if (open) {
        live_.push_back(line);
      }
    }
    std::erase_if(live_, [&](Line line) { return !open_points(line); });
    std::partition(live_.begin(), live_.end(), [&](Line line) { return open_points(line) == 2; });
  }

  int disjoint_live_lines() {
    used_.assign(system_.point_count(), 0);
    int count = 0;
    for (const Line line : live_) {
      if (std::ranges::any_of(line, [&](Point point) { return used_[point] != 0; })) continue;
      for (const Point point : line) used_[point] = states_[point] == State::open ? 1 : 0;
      ++count;
    }
    return count;
  }

  void count_live_degrees() {
    degrees_.assign(system_.point_count(), 0);
    for (const Line line : live_) {
      for (const Point point : line) degrees_[point] += states_[point] == State::open ? 1 : 0;
    }
  }

  /// A point on one live line may as well be taken, so long as the line keeps another open point to refuse instead.
  bool take_harmless_points() {
    const std::size_t before = trail_.size();
    for (const Line line : live_) {
      int open = *open_points(line);
      for (const Point point : line) {
        if (degrees_[point] == 1 && open-- > 1) decide(point, State::taken);
      }
    }
    return trail_.size() > before;
  }

  void record() {
    best_.clear();
    for (Point point = 0; point < system_.point_count(); ++point) {
      if (states_[point] != State::refused) best_.push_back(point);
    }
  }

  const LineSystem& system_;
  Wanted wanted_;
  PointSet& best_;
  std::vector<State> states_;
  std::vector<Decision> trail_;
  // Rebuilt at each step, and members only to spare the allocator.
  std::vector<Line> live_;
  std::vector<int> degrees_;
  std::vector<char> used_;
};

}  // namespace

bool branch_and_bound(const LineSystem& system, const std::vector<PointSet>& roots, Wanted wanted, PointSet& best,
                      Meter& meter, const std::function<bool()>& go_on) {
  BranchAndBound search(system, wanted, best);
  return std::ranges::all_of(roots, [&](const PointSet& root) { return search.search_from(root, meter, go_on); });
}

}  // namespace quod::detail
