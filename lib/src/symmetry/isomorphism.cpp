// Isomorphism in stages: counting, which gives reasons; Boost.Graph for a small system, within a budget; a guess from
// one link for a dense one; and Traces for whatever is left.
#include "quod/isomorphism.hpp"

#include <utility>

#include "symmetry/deciders.hpp"
#include "symmetry/links.hpp"
#include "symmetry/nauty.hpp"
#include "symmetry/pairs.hpp"
#include "symmetry/permutation.hpp"

namespace quod {
namespace detail {

std::optional<Matching> match_by_canonical_form(const LineSystem& a, const LineSystem& b, const Stop& stop) {
  if (a.point_count() != b.point_count()) return std::nullopt;
  Matching matching = canonical_labels(a, pair_colours(a, stop), stop);
  follow_with(matching, inverse(canonical_labels(b, pair_colours(b, stop), stop)));
  if (!is_isomorphism(a, b, matching, stop)) return std::nullopt;
  return matching;
}

}  // namespace detail

namespace {

using namespace detail;

/// In a very symmetric system any matching of two links extends to the whole. Failure shows nothing.
std::optional<Matching> guess_from_links(const LineSystem& a, const LineSystem& b, const Stop& stop) {
  const std::optional<Point> centre_a = rich_point(a);
  const std::optional<Point> centre_b = rich_point(b);
  if (!centre_a || !centre_b) return std::nullopt;
  const Link link_a = link(a, *centre_a);
  Matching matching = match_links(canonical_labels(link_a.system, link_a.colours, stop), link(b, *centre_b), stop);
  if (!is_isomorphism(a, b, matching, stop)) return std::nullopt;
  return matching;
}

std::optional<Matching> search(const LineSystem& a, const LineSystem& b, const Stop& stop) {
  constexpr std::size_t classroom_incidences = 400;
  constexpr std::uint64_t backtracking_budget = 20'000;
  if (a == b) return identity(a.point_count());
  if (a.lines().incidences() + a.point_count() <= classroom_incidences) {
    try {
      std::optional<Matching> matching = match_by_backtracking(a, b, backtracking_budget);
      if (!matching || is_isomorphism(a, b, *matching)) return matching;
    } catch (const Stopped&) {
      // The budget is spent, so Traces takes over.
    }
  }
  if (std::optional<Matching> matching = guess_from_links(a, b, stop)) return matching;
  return match_by_canonical_form(a, b, stop);
}

}  // namespace

Isomorphism find_isomorphism(const LineSystem& a, const LineSystem& b, const Stop& stop) {
  if (std::optional<std::string> reason = counting_difference(a, b, stop)) return {std::nullopt, std::move(*reason)};
  if (std::optional<Matching> matching = search(a, b, stop)) return {std::move(matching), ""};
  return {std::nullopt, "simple counts agree, but a complete search finds no matching that carries lines to lines"};
}

}  // namespace quod
