// Links are cut out by one pass over the lines, which is cheaper than indexing millions of them by point.
#include "symmetry/links.hpp"

#include <algorithm>

#include "symmetry/permutation.hpp"

namespace quod::detail {

LineSystem link(const LineSystem& system, Point centre) {
  LineList through;
  for (const Line line : system.lines()) {
    if (line.front() > centre) break;
    if (std::ranges::binary_search(line, centre)) through.add(line);
  }
  return {system.point_count(), std::move(through)};
}

std::optional<Point> rich_point(const LineSystem& system) {
  if (system.point_count() == 0) return std::nullopt;
  const Point busiest = std::ranges::max(identity(system.point_count()), {}, [&](Point p) { return system.degree(p); });
  if (system.degree(busiest) <= 2 * system.point_count()) return std::nullopt;
  return busiest;
}

}  // namespace quod::detail
