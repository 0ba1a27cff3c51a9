// Looking for large caps without using symmetry: by luck, and exhaustively.
#pragma once

#include <cstdint>
#include <functional>
#include <random>
#include <vector>

#include "caps/hand.hpp"
#include "meter.hpp"

namespace quod::detail {

/// Tabu search with restarts. It can be run a little at a time.
class LocalSearch {
 public:
  LocalSearch(const LineSystem& system, std::uint64_t seed);

  /// Adds one point, and drops what it must to stay a cap.
  void step(Meter& meter);
  /// The largest cap so far, in increasing order.
  PointSet best() const;
  int best_size() const { return static_cast<int>(best_.size()); }

 private:
  Point least_blocked_point();
  void restart();

  LineSystem system_;
  Hand hand_;
  std::mt19937_64 random_;
  std::uint64_t steps_ = 0;
  /// Knuth's "reluctant doubling" pair, whose second member runs 1, 1, 2, 1, 1, 2, 4, ...
  std::uint64_t round_ = 1;
  std::uint64_t run_length_ = 1;
  std::uint64_t run_start_ = 0;
  /// By point, the step from which it may be added again.
  std::vector<std::uint64_t> tabu_until_;
  std::vector<Point> best_;
};

/// The sizes of cap that a search is after: it ignores smaller ones, and is content with the greatest.
struct Wanted {
  int at_least;
  int enough;
};

/// Searches the caps that contain one of `roots`, and leaves in `best` the largest wanted one, if it beats `best`.
/// It asks `go_on` at each step, which may itself improve `best`, and returns false if that cut it short.
bool branch_and_bound(const LineSystem& system, const std::vector<PointSet>& roots, Wanted wanted, PointSet& best,
                      Meter& meter, const std::function<bool()>& go_on);

}  // namespace quod::detail
