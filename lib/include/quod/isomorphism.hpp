// Are two line systems one system under other names? And in how many ways is a system itself?
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "quod/count.hpp"
#include "quod/line_system.hpp"
#include "quod/stop.hpp"

namespace quod {

struct Isomorphism {
  /// Checked against every line before it is returned.
  std::optional<Matching> matching;
  /// Why there is no matching, in words; empty when there is one.
  std::string reason;

  explicit operator bool() const { return matching.has_value(); }
};

/// Throws `Stopped` if told to stop.
Isomorphism find_isomorphism(const LineSystem& a, const LineSystem& b, const Stop& stop = {});

/// The permutations of the points that carry lines to lines.
struct SymmetryGroup {
  Count order;
  /// Every symmetry is a product of these.
  std::vector<Matching> generators;
};

/// Throws `Stopped` if told to stop.
SymmetryGroup symmetries(const LineSystem& system, const Stop& stop = {});

}  // namespace quod
