// nauty and Traces (McKay and Piperno) on a system's incidence graph. Each function throws `Stopped` if told to stop.
#pragma once

#include <cstdint>
#include <vector>

#include "quod/line_system.hpp"
#include "quod/stop.hpp"

namespace quod::detail {

/// One a point, or empty for all alike. Only matchings that keep the colours are considered.
using Colours = std::vector<std::uint64_t>;

struct Automorphisms {
  std::vector<Matching> generators;
  /// The group's order is the product of these.
  std::vector<int> indices;
};

/// By sparse nauty.
Automorphisms automorphisms(const LineSystem& system, const Colours& colours, const Stop& stop);

struct RoughAutomorphisms {
  std::vector<Matching> generators;
  /// The group's order, to about the precision of a double.
  double log10_order = 0;
};

/// By Traces, which copes with far more graphs but counts in floating point.
RoughAutomorphisms rough_automorphisms(const LineSystem& system, const Colours& colours, const Stop& stop);

/// A number for each point such that isomorphic systems, relabelled by it, are equal. By Traces.
Matching canonical_labels(const LineSystem& system, const Colours& colours, const Stop& stop);

}  // namespace quod::detail
