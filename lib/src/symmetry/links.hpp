// The link of a point is the system of just the lines through it. A symmetry carries links to links, and in a dense
// system a link is hundreds of times smaller than the whole, so links are where to look for matchings first.
#pragma once

#include <optional>

#include "quod/line_system.hpp"

namespace quod::detail {

LineSystem link(const LineSystem& system, Point centre);

/// A point whose link has enough lines to say much about the whole system, if there is one.
std::optional<Point> rich_point(const LineSystem& system);

}  // namespace quod::detail
