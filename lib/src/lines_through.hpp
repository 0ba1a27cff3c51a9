// The incidences of a system seen from the points' side.
#pragma once

#include "quod/line_system.hpp"

namespace quod::detail {

/// Entry p lists the numbers of the lines through point p.
inline LineList lines_through(const LineSystem& system) {
  std::vector<std::vector<int>> through(system.point_count());
  for (Point point = 0; point < system.point_count(); ++point) through[point].reserve(system.degree(point));
  for (int index = 0; const Line line : system.lines()) {
    for (const Point point : line) through[point].push_back(index);
    ++index;
  }
  return through;
}

}  // namespace quod::detail
