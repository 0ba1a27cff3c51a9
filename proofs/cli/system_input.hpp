// A line system from the command line: a line file, or else an expression.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/budget.hpp"
#include "quod/line_system.hpp"
#include "report/study.hpp"

namespace quod::proofs {

/// How an expression's points are named: `Card(1, red, square)`, or `1 red square`.
enum class Naming : std::uint8_t { Exact, ForPeople };

/// Adds its warnings to the study, and its errors if there is no system. Throws `Limit`.
[[nodiscard]] std::optional<LineSystem> read_system(const std::string& argument, const std::vector<std::string>& uses,
                                                    Naming naming, Budget budget, Study& study);

}  // namespace quod::proofs
