// Line systems, between the language's values and the rules library.
#pragma once

#include "core/budget.hpp"
#include "core/program.hpp"
#include "quod/line_system.hpp"
#include "quod/stop.hpp"

namespace quod::proofs {

/// `system` is a value of the system type `type`. Point p is the p-th of its points, and is named as `print` writes it.
[[nodiscard]] LineSystem to_line_system(const Value& system, const Type& type, const Qualified& qualified = {});

/// The set of these points of `system`.
[[nodiscard]] Value to_point_values(const Value& system, const PointSet& points);

/// Charges `budget` for the time that passes, and asks to stop when it is spent.
[[nodiscard]] Stop stop_when_spent(Budget& budget);

}  // namespace quod::proofs
