// Links are cut out by one pass over the lines, which is cheaper than indexing millions of them by point.
#include "symmetry/links.hpp"

#include <algorithm>

#include "symmetry/permutation.hpp"

namespace quod::detail {

Link link(const LineSystem& system, Point centre) {
  LineList through;
  for (const Line line : system.lines()) {
    if (line.front() > centre) break;
    if (std::ranges::binary_search(line, centre)) through.add(line);
  }
  Colours colours(system.point_count(), 1);
  colours[centre] = 0;
  return {{system.point_count(), std::move(through)}, std::move(colours)};
}

Matching match_links(const Matching& labels_of_first, const Link& second, const Stop& stop) {
  Matching matching = labels_of_first;
  follow_with(matching, inverse(canonical_labels(second.system, second.colours, stop)));
  return matching;
}

std::optional<Point> rich_point(const LineSystem& system) {
  if (system.point_count() == 0) return std::nullopt;
  const Point busiest = std::ranges::max(identity(system.point_count()), {}, [&](Point p) { return system.degree(p); });
  if (system.degree(busiest) <= 2 * system.point_count()) return std::nullopt;
  return busiest;
}

}  // namespace quod::detail
