// A cap that changes a point at a time, and knows at once which points would complete a line.
#pragma once

#include <vector>

#include "quod/line_system.hpp"

namespace quod::detail {

class Hand {
 public:
  explicit Hand(const LineSystem& system);

  /// In the order added.
  const std::vector<Point>& members() const { return members_; }
  bool holds(Point point) const { return held_[point] != 0; }
  /// How many lines lack only this point.
  int lines_completed_by(Point point) const { return completed_by_[point]; }
  bool is_free(Point point) const { return !holds(point) && completed_by_[point] == 0; }
  /// The numbers of the lines that lack only this point.
  std::vector<int> lines_lacking_only(Point point) const;

  /// The point must be free.
  void add(Point point);
  /// The point must be held.
  void remove(Point point);
  /// Changes to this cap, at a cost that depends on how early the two lists differ.
  void become(const PointSet& cap);

 private:
  /// The points of a line that are not held. When there is one, their exclusive or names it.
  struct Missing {
    int count = 0;
    Point exclusive_or = 0;
  };

  LineList through_;
  std::vector<Missing> missing_;
  std::vector<int> completed_by_;
  std::vector<char> held_;
  std::vector<Point> members_;
};

}  // namespace quod::detail
