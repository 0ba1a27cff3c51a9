// Adding or removing a point visits just the lines through it.
#include "caps/hand.hpp"

#include <algorithm>

#include "lines_through.hpp"

namespace quod::detail {

Hand::Hand(const LineSystem& system)
    : through_(lines_through(system)), completed_by_(system.point_count()), held_(system.point_count()) {
  missing_.reserve(system.line_count());
  for (const Line line : system.lines()) {
    Missing& missing = missing_.emplace_back(Missing{static_cast<int>(line.size())});
    for (const Point point : line) missing.exclusive_or ^= point;
    if (missing.count == 1) ++completed_by_[missing.exclusive_or];
  }
}

std::vector<int> Hand::lines_lacking_only(Point point) const {
  std::vector<int> lines;
  for (const int line : through_[point]) {
    if (missing_[line].count == 1) lines.push_back(line);
  }
  return lines;
}

void Hand::add(Point point) {
  held_[point] = 1;
  members_.push_back(point);
  for (const int line : through_[point]) {
    Missing& missing = missing_[line];
    missing.exclusive_or ^= point;
    if (--missing.count == 1) ++completed_by_[missing.exclusive_or];
  }
}

void Hand::remove(Point point) {
  held_[point] = 0;
  members_.erase(std::find(members_.rbegin(), members_.rend(), point).base() - 1);
  for (const int line : through_[point]) {
    Missing& missing = missing_[line];
    if (missing.count++ == 1) --completed_by_[missing.exclusive_or];
    missing.exclusive_or ^= point;
  }
}

void Hand::become(const PointSet& cap) {
  const auto shared = std::ranges::mismatch(members_, cap).in2 - cap.begin();
  while (std::ssize(members_) > shared) remove(members_.back());
  std::for_each(cap.begin() + shared, cap.end(), [&](Point point) { add(point); });
}

}  // namespace quod::detail
