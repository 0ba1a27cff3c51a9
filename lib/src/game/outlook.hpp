// What one side can still hope for in a position, and the arguments that settle a position without search.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "game/bits.hpp"
#include "meter.hpp"

namespace quod::detail {

/// The Erdős-Selfridge weight of a line that lacks n points is 2^-n. In these units it is rounded up, which is safe.
constexpr std::uint64_t whole_weight = std::uint64_t{1} << 30;
constexpr std::uint64_t line_weight(int lacking) { return whole_weight >> std::min(lacking, 30); }

/// The lines of one side that the other has not blocked.
template <typename Set>
struct Outlook {
  struct LiveLine {
    Set lacking;
    int count;
    /// Its number in the system.
    int index;
  };
  std::vector<LiveLine> lines;

  void after_own_move(const Outlook& before, Point move) {
    lines = before.lines;
    for (LiveLine& line : lines) {
      line.count -= line.lacking.has(move) ? 1 : 0;
      line.lacking.remove(move);
    }
  }

  void after_other_move(const Outlook& before, Point move) {
    lines.clear();
    for (const LiveLine& line : before.lines) {
      if (!line.lacking.has(move)) lines.push_back(line);
    }
  }

  /// Adds the points that would complete a line.
  Set threats(Set found) const {
    for (const LiveLine& line : lines) {
      if (line.count == 1) found |= line.lacking;
    }
    return found;
  }

  std::uint64_t potential() const {
    std::uint64_t sum = 0;
    for (const LiveLine& line : lines) sum += line_weight(line.count);
    return sum;
  }
};

/// Looks greedily for disjoint pairs of free points, one inside each live line. If there are such pairs, the other
/// side answers each move with its partner and no line is ever completed.
template <typename Set>
class PairingSearch {
 public:
  explicit PairingSearch(int point_count) : degrees_(point_count), shared_(point_count) {}

  bool blocks(const Outlook<Set>& outlook, Meter& meter) {
    open_ = outlook.lines;
    while (!open_.empty()) {
      const auto& tightest = *std::ranges::min_element(open_, {}, &Line::count);
      if (tightest.count < 2) return false;
      const auto [a, b] = best_pair_in(tightest.lacking, meter);
      std::erase_if(open_, [a = a, b = b](const Line& line) { return line.lacking.has(a) && line.lacking.has(b); });
      for (Line& line : open_) {
        line.count -= line.lacking.has(a) || line.lacking.has(b) ? 1 : 0;
        line.lacking.remove(a);
        line.lacking.remove(b);
      }
    }
    return true;
  }

 private:
  using Line = typename Outlook<Set>::LiveLine;

  /// The pair that blocks most lines and takes least from the others.
  std::pair<Point, Point> best_pair_in(const Set& points, Meter& meter) {
    points.for_each([&](Point point) { degrees_[point] = 0; });
    for (const Line& line : open_)
      (line.lacking & points).for_each([&](Point point) { degrees_[point] += need(line); });
    std::pair<Point, Point> best;
    std::int64_t best_score = std::numeric_limits<std::int64_t>::min();
    points.for_each([&](Point a) {
      meter.spend(open_.size() + shared_.size());
      points.for_each([&](Point point) { shared_[point] = 0; });
      for (const Line& line : open_) {
        if (line.lacking.has(a)) (line.lacking & points).for_each([&](Point point) { shared_[point] += need(line); });
      }
      points.for_each([&](Point b) {
        const std::int64_t score = 3 * shared_[b] - degrees_[a] - degrees_[b];
        if (b <= a || score <= best_score) return;
        best = {a, b};
        best_score = score;
      });
    });
    return best;
  }

  static std::int64_t need(const Line& line) { return static_cast<std::int64_t>(line_weight(line.count)); }

  std::vector<Line> open_;
  std::vector<std::int64_t> degrees_;
  std::vector<std::int64_t> shared_;
};

}  // namespace quod::detail
