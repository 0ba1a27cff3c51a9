// The link of a point is the system of just the lines through it. A symmetry carries links to links, and in a dense
// system a link is hundreds of times smaller than the whole, so links are where to look for matchings first.
#pragma once

#include <optional>

#include "quod/line_system.hpp"
#include "symmetry/nauty.hpp"

namespace quod::detail {

struct Link {
  LineSystem system;
  /// Sets the centre apart from the other points.
  Colours colours;
};

Link link(const LineSystem& system, Point centre);

/// The matching that carries one link onto the other, if there is one, and otherwise some permutation.
Matching match_links(const Matching& labels_of_first, const Link& second, const Stop& stop);

/// A point whose link has enough lines to say much about the whole system, if there is one.
std::optional<Point> rich_point(const LineSystem& system);

}  // namespace quod::detail
