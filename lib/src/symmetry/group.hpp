// Permutation groups whose order is known, which makes the randomised Schreier-Sims method exact.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <optional>
#include <vector>

#include "meter.hpp"
#include "symmetry/permutation.hpp"

namespace quod::detail {

using BigInt = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

struct Group {
  std::vector<Permutation> generators;
  BigInt order = 1;
};

/// The members that fix `root`, which must be a root of the group's `orbits`.
Group point_stabiliser(const Group& group, const Orbits& orbits, Point root, Meter& meter);

/// The group with these generators, whose order is known to nine digits and is below 10^300. Nothing if a short
/// search cannot confirm that order.
std::optional<Group> group_of_about(std::vector<Permutation> generators, double log10_order, Meter& meter);

/// The same group, from only a few generators if a short search finds some.
Group with_few_generators(Group group, Meter& meter);

}  // namespace quod::detail
