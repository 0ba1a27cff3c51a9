// The symmetry group: from one point's link where that provably gives all of it, and otherwise from the whole graph.
#include <algorithm>
#include <utility>

#include "quod/isomorphism.hpp"
#include "symmetry/group.hpp"
#include "symmetry/links.hpp"
#include "symmetry/nauty.hpp"

namespace quod {
namespace {

using namespace detail;

Group group_of(Automorphisms found) {
  Group group{std::move(found.generators)};
  for (const int index : found.indices) group.order *= index;
  return group;
}

/// Given the stabiliser of `centre`, which is the whole group of its link, adds the symmetries that move it.
/// The matchings from the centre's link to another differ only by that stabiliser, so either all of them are
/// symmetries or none is, and trying one decides whether the other point is in the centre's orbit.
Group with_orbit_of(Point centre, Group group, const LineSystem& system, const Stop& stop) {
  const Matching centre_labels = canonical_labels(link(system, centre), centre, stop);
  Orbits orbits(group.generators, system.point_count(), centre);
  for (Point other = 0; other < system.point_count(); ++other) {
    if (other == centre || orbits.root(other) != other || system.degree(other) != system.degree(centre)) continue;
    Permutation candidate = centre_labels;
    follow_with(candidate, inverse(canonical_labels(link(system, other), other, stop)));
    if (!is_isomorphism(system, system, candidate, stop)) continue;
    group.generators.push_back(std::move(candidate));
    orbits = Orbits(group.generators, system.point_count(), centre);
  }
  group.order *= orbits.orbit_size(centre);
  return group;
}

/// Every symmetry that fixes a point is a symmetry of its link. If the link's generators all prove to be symmetries of
/// the whole system, the converse holds too, and the stabiliser is known.
std::optional<Group> group_from_links(const LineSystem& system, const Stop& stop) {
  const std::optional<Point> centre = rich_point(system);
  if (!centre) return std::nullopt;
  Meter meter(stop);
  Group stabiliser = with_few_generators(group_of(automorphisms(link(system, *centre), centre, stop)), meter);
  for (const Permutation& generator : stabiliser.generators) {
    if (!is_isomorphism(system, system, generator, stop)) return std::nullopt;
  }
  return with_orbit_of(*centre, std::move(stabiliser), system, stop);
}

}  // namespace

SymmetryGroup symmetries(const LineSystem& system, const Stop& stop) {
  std::optional<Group> group = group_from_links(system, stop);
  if (!group) group = group_of(automorphisms(system, std::nullopt, stop));
  return {{group->order.str()}, std::move(group->generators)};
}

}  // namespace quod
