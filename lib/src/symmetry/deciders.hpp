// The three ways in which isomorphism is decided, apart, so that tests can hold them against each other.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "quod/line_system.hpp"
#include "quod/stop.hpp"

namespace quod::detail {

/// A difference that a person can check by counting, in words. Nothing does not mean that the systems are isomorphic.
std::optional<std::string> counting_difference(const LineSystem& a, const LineSystem& b, const Stop& stop);

/// Boost.Graph's backtracking search. Throws `Stopped` after trying `budget` pairs of vertices.
std::optional<Matching> match_by_backtracking(const LineSystem& a, const LineSystem& b, std::uint64_t budget);

/// Compares the canonical forms that Traces finds.
std::optional<Matching> match_by_canonical_form(const LineSystem& a, const LineSystem& b, const Stop& stop);

}  // namespace quod::detail
