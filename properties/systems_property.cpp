// The engines whose answers are trusted (isomorphism, symmetries, caps and game values), against brute force.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <bit>
#include <map>
#include <set>

#include "caps/classifier.hpp"
#include "caps/searches.hpp"
#include "designs.hpp"
#include "quod/isomorphism.hpp"
#include "quod/positional_game.hpp"
#include "symmetry/deciders.hpp"
#include "symmetry/nauty.hpp"

namespace quod {
namespace {

using namespace designs;
using Mask = unsigned;

/// Uniform, whatever size RapidCheck has reached. Both ends are included.
int between(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); }
unsigned any_seed() { return between(0, 1'000'000); }

PointSet any_line(int points, int shortest) {
  PointSet line = random_permutation(points, any_seed());
  line.resize(std::min(points, between(shortest, 4)));
  return line;
}

/// Random lines, closed under a random permutation half the time so that there is symmetry to get wrong.
LineSystem any_lines(int points, int most_lines, int shortest) {
  const Matching symmetry = between(0, 1) == 0 ? random_permutation(points, any_seed()) : detail::identity(points);
  LineList lines;
  for (int count = between(0, most_lines); std::ssize(lines) < count;) {
    const PointSet first = any_line(points, shortest);
    PointSet line = first;
    do {
      lines.add(line);
      line = translate(line, symmetry);
    } while (line != first);
  }
  return {points, lines};
}

/// With repeated components and isolated points.
LineSystem any_system(int most_points) {
  const int copies = between(1, 3);
  const int points = between(1, most_points / copies);
  const LineSystem part = any_lines(points, 2 * points, between(1, 3));
  LineSystem system(between(0, std::min(2, most_points - copies * points)), {});
  for (int i = 0; i < copies; ++i) system = side_by_side(system, part);
  return shuffled(system, any_seed());
}

Mask mask_of(Line points) {
  Mask mask = 0;
  for (const Point point : points) mask |= 1U << point;
  return mask;
}

/// By set of points, whether it holds a line.
std::vector<bool> holds_line_table(const LineSystem& system) {
  std::vector<bool> holds(std::size_t{1} << system.point_count());
  for (const Line line : system.lines()) holds[mask_of(line)] = true;
  for (Mask mask = 0; mask < holds.size(); ++mask) {
    for (Point point = 0; holds[mask] && point < system.point_count(); ++point) holds[mask | 1U << point] = true;
  }
  return holds;
}

int count_isomorphisms(const LineSystem& a, const LineSystem& b) {
  int count = 0;
  Matching matching = detail::identity(a.point_count());
  do {
    count += is_isomorphism(a, b, matching) ? 1 : 0;
  } while (std::ranges::next_permutation(matching).found);
  return count;
}

void require_deciders_say(bool isomorphic, const LineSystem& a, const LineSystem& b) {
  RC_ASSERT(static_cast<bool>(find_isomorphism(a, b)) == isomorphic);
  RC_ASSERT(detail::match_by_canonical_form(a, b, {}).has_value() == isomorphic);
  RC_ASSERT(!isomorphic || !detail::counting_difference(a, b, {}));
  try {
    const std::optional<Matching> matching = detail::match_by_backtracking(a, b, 100'000);
    RC_ASSERT(matching.has_value() == isomorphic);
    if (matching) RC_ASSERT(relabel(a, *matching) == b);
  } catch (const Stopped&) {
    RC_DISCARD("Boost.Graph ran past its budget");
  }
}

RC_GTEST_PROP(Isomorphism, AgreesWithBruteForceOnNearMisses, ()) {
  const LineSystem a = any_system(7);
  const LineSystem b = shuffled(near_miss(a, any_seed()), any_seed());
  require_deciders_say(count_isomorphisms(a, b) > 0, a, b);
}

RC_GTEST_PROP(Isomorphism, BoostAgreesWithTracesOnLargerNearMisses, ()) {
  const LineSystem a = any_system(18);
  const LineSystem b = shuffled(near_miss(a, any_seed()), any_seed());
  require_deciders_say(detail::match_by_canonical_form(a, b, {}).has_value(), a, b);
}

RC_GTEST_PROP(Isomorphism, ARelabelledSystemIsIsomorphicAndKeepsItsWinner, ()) {
  const LineSystem a = any_system(18);
  const LineSystem b = shuffled(a, any_seed());
  require_deciders_say(true, a, b);
  RC_ASSERT(GameSolver(a).outcome() == GameSolver(b).outcome());
}

RC_GTEST_PROP(Symmetries, AgreeWithBruteForce, ()) {
  const LineSystem system = any_system(7);
  const SymmetryGroup group = symmetries(system);
  const int order = count_isomorphisms(system, system);
  RC_ASSERT(group.order.decimal == std::to_string(order));
  RC_ASSERT(std::ssize(detail::group_members(group.generators, system.point_count(), 10'000)) == order);
}

RC_GTEST_PROP(Symmetries, AgreeWithNautyOnTheWholeGraph, ()) {
  const int points = between(7, 12);
  const LineSystem system = between(0, 1) == 0 ? any_system(40) : any_lines(points, 20 * points, 3);
  detail::BigInt order = 1;
  for (const int index : detail::automorphisms(system, {}, {}).indices) order *= index;
  RC_ASSERT(symmetries(system).order.decimal == order.str());
}

/// For each cap, the least cap of its class.
std::map<Mask, Mask> brute_force_classes(const LineSystem& system, const std::vector<Matching>& generators) {
  const std::vector<bool> holds = holds_line_table(system);
  std::map<Mask, Mask> class_of;
  for (Mask least = 0; least < holds.size(); ++least) {
    for (std::vector<Mask> pending{least}; !holds[least] && !pending.empty();) {
      const Mask cap = pending.back();
      pending.pop_back();
      if (!class_of.emplace(cap, least).second) continue;
      for (const Matching& generator : generators) {
        Mask& image = pending.emplace_back(0);
        for (Point point = 0; point < system.point_count(); ++point) image |= (cap >> point & 1) << generator[point];
      }
    }
  }
  return class_of;
}

void require_classes(detail::Classifier& classifier, const std::map<Mask, Mask>& class_of) {
  detail::Meter meter({});
  for (int size = 1, caps = 1; caps > 0; ++size) {
    std::set<Mask> expected;
    caps = 0;
    for (const auto& [cap, least] : class_of) {
      if (std::popcount(cap) != size) continue;
      expected.insert(least);
      ++caps;
    }
    RC_ASSERT(classifier.can_grow() == (caps > 0));
    const detail::Classes classes = classifier.next_size({meter, 1 << 30, [](const CapProgress&) {}});
    std::multiset<Mask> found;
    for (const PointSet& cap : classes.representatives) found.insert(class_of.at(mask_of(cap)));
    RC_ASSERT(std::ranges::equal(found, expected));
    RC_ASSERT(classes.caps.str() == std::to_string(caps));
  }
}

RC_GTEST_PROP(Caps, BothClassifiersAgreeWithBruteForce, ()) {
  const LineSystem system = any_system(12);
  const SymmetryGroup found = symmetries(system);
  const detail::Group group{found.generators, detail::BigInt(found.order.decimal)};
  const std::map<Mask, Mask> class_of = brute_force_classes(system, group.generators);
  require_classes(*detail::orbit_ladder(system, group), class_of);
  const int size = between(0, system.point_count());
  const auto caps = std::ranges::count(class_of, size, [](const auto& entry) { return std::popcount(entry.first); });
  RC_ASSERT(count_caps(system, size).decimal == std::to_string(caps));
  if (group.order < 2'000) require_classes(*detail::orderly_generation(system, group), class_of);
}

RC_GTEST_PROP(Caps, EverySearchAgreesWithBruteForce, ()) {
  const LineSystem system = any_system(14);
  const std::vector<bool> holds = holds_line_table(system);
  int largest = 0;
  for (Mask mask = 0; mask < holds.size(); ++mask) largest = std::max(largest, holds[mask] ? 0 : std::popcount(mask));
  PointSet unaided;
  detail::Meter meter({});
  RC_ASSERT(detail::branch_and_bound(system, {{}}, {0, system.point_count()}, unaided, meter, [] { return true; }));
  for (const PointSet& cap : {unaided, largest_cap(system), find_cap(system, largest).value()}) {
    RC_ASSERT(std::popcount(mask_of(cap)) == largest);
    RC_ASSERT(!holds[mask_of(cap)]);
  }
  RC_ASSERT(!find_cap(system, largest + 1));
  RC_ASSERT(!holds[mask_of(guess_cap(system, largest, {.seed = any_seed(), .steps = 100}))]);
}

/// Plain minimax: 1 if the player to move wins, 0 for a draw, -1 for a loss.
class Minimax {
 public:
  explicit Minimax(const LineSystem& system) : points_(system.point_count()), holds_(holds_line_table(system)) {}

  int value(Mask mover, Mask waiter) {
    if (holds_[waiter]) return -1;
    if (std::popcount(mover | waiter) == points_) return 0;
    if (const auto known = values_.find({mover, waiter}); known != values_.end()) return known->second;
    int best = -1;
    for (Point point = 0; point < points_ && best < 1; ++point) {
      if (((mover | waiter) >> point & 1) == 0) best = std::max(best, -value(waiter, mover | 1U << point));
    }
    return values_[{mover, waiter}] = best;
  }

 private:
  int points_;
  std::vector<bool> holds_;
  std::map<std::pair<Mask, Mask>, int> values_;
};

RC_GTEST_PROP(GameSolver, AgreesWithMinimaxAllThroughAGame, ()) {
  const int points = between(3, 10);
  const LineSystem system = between(0, 3) == 0 ? any_system(10) : any_lines(points, 3 * points, between(2, 3));
  Minimax minimax(system);
  GameSolver solver(system);
  // Idle points change no outcome, but make the solver use wider bit sets.
  const int idle = *rc::gen::element(60, 250);
  const Matching widened = random_permutation(system.point_count() + idle, any_seed());
  GameSolver wide(relabel(side_by_side(system, {idle, {}}), widened));
  for (Game game(system); !game.result(); game.play(*rc::gen::elementOf(game.legal_moves()))) {
    const Position& position = game.position();
    const bool first = position.to_move() == Player::first;
    const Mask mover = mask_of(first ? position.first : position.second);
    const Mask waiter = mask_of(first ? position.second : position.first);
    const int value = minimax.value(mover, waiter);
    const Outcome outcome = value == 0              ? Outcome::draw
                            : (value == 1) == first ? Outcome::first_wins
                                                    : Outcome::second_wins;
    PointSet best = game.legal_moves();
    std::erase_if(best, [&](Point move) { return -minimax.value(waiter, mover | 1U << move) != value; });
    RC_ASSERT(solver.outcome(position) == outcome);
    RC_ASSERT(solver.best_moves(position) == best);
    RC_ASSERT(std::ranges::count(best, solver.perfect_move(position).value()) == 1);
    RC_ASSERT(wide.outcome({translate(position.first, widened), translate(position.second, widened)}) == outcome);
  }
}

}  // namespace
}  // namespace quod
