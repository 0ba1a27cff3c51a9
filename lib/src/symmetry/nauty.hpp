// nauty and Traces (McKay and Piperno) on a system's incidence graph. Each function throws `Stopped` if told to stop.
#pragma once

#include <optional>
#include <vector>

#include "quod/line_system.hpp"
#include "quod/stop.hpp"

namespace quod::detail {

struct Automorphisms {
  std::vector<Matching> generators;
  /// The group's order is the product of these.
  std::vector<int> indices;
};

/// The symmetries of the system, or those that keep `fixed` in place. By sparse nauty.
Automorphisms automorphisms(const LineSystem& system, std::optional<Point> fixed, const Stop& stop);

/// A number for each point such that isomorphic systems, relabelled by it, are equal. With `fixed`, that holds for
/// isomorphisms that match the fixed points, and the fixed point gets 0. By Traces.
Matching canonical_labels(const LineSystem& system, std::optional<Point> fixed, const Stop& stop);

}  // namespace quod::detail
