// How many lines each two points share: the cheapest invariant that tells a design from a near miss.
#pragma once

#include <functional>

#include "symmetry/nauty.hpp"

namespace quod::detail {

/// Counting takes the square of each line's size, which for very long lines is more than a search would.
bool pairs_are_cheap(const LineSystem& system);

/// Visits each two points that share a line once, with the number of lines that they share.
void for_each_joined_pair(const LineSystem& system, const Stop& stop,
                          const std::function<void(Point, Point, std::size_t)>& visit);

/// Colours each point by how many lines it shares with each other point. Every isomorphism keeps these colours, and
/// they expose a small flaw in a regular design, which nauty and Traces would have to search for. Empty if too costly.
Colours pair_colours(const LineSystem& system, const Stop& stop);

}  // namespace quod::detail
