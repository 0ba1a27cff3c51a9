// Random members are sifted into a stabiliser chain. The product of the chain's orbit sizes never exceeds the order of
// the group that the sifted members generate, so once it equals the known order they generate all of it.
// See Holt, Eick and O'Brien, Handbook of Computational Group Theory, chapters 3 and 4.
#include "symmetry/group.hpp"

#include <cmath>
#include <random>
#include <utility>

namespace quod::detail {
namespace {

/// Product replacement with an accumulator. The seed is fixed, so results repeat.
class RandomMembers {
 public:
  /// Needs at least one generator.
  explicit RandomMembers(const std::vector<Permutation>& generators)
      : pool_(generators), product_(identity(generators.front().size())) {
    while (pool_.size() < smallest_pool) pool_.push_back(product_);
    for (std::size_t i = 0; i < 2 * pool_.size(); ++i) next();
  }

  const Permutation& next() {
    const std::size_t i = random_() % pool_.size();
    const std::size_t j = (i + 1 + random_() % (pool_.size() - 1)) % pool_.size();
    follow_with(pool_[i], pool_[j]);
    follow_with(product_, pool_[i]);
    return product_;
  }

 private:
  static constexpr std::size_t smallest_pool = 5;
  std::vector<Permutation> pool_;
  Permutation product_;
  std::minstd_rand random_;
};

class StabiliserChain {
 public:
  /// Returns whether the chain grew.
  bool sift(Permutation member, Meter& meter) {
    for (Level& level : levels_) {
      meter.spend(4 * member.size());
      if (level.orbits.root(member[level.base]) != level.base) return extend(level, std::move(member));
      level.orbits.send_to_root(member, level.base);
    }
    for (Point point = 0; point < std::ssize(member); ++point) {
      if (member[point] != point) return extend(levels_.emplace_back(Level{point}), std::move(member));
    }
    return false;
  }

  const BigInt& order() const { return order_; }

 private:
  /// Its generators fix the bases of all earlier levels.
  struct Level {
    Point base;
    std::vector<Permutation> generators;
    Orbits orbits;
  };

  bool extend(Level& level, Permutation member) {
    const int point_count = static_cast<int>(member.size());
    order_ /= level.orbits.orbit_size(level.base);
    level.generators.push_back(std::move(member));
    level.orbits = Orbits(level.generators, point_count, level.base);
    order_ *= level.orbits.orbit_size(level.base);
    return true;
  }

  std::vector<Level> levels_;
  BigInt order_ = 1;
};

/// A lower bound on the order of the group generated. It stops at `goal`, or when the chain has long ceased to grow.
BigInt order_at_least(const std::vector<Permutation>& generators, const BigInt& goal, Meter& meter) {
  constexpr int patience = 50;
  if (generators.empty()) return 1;
  RandomMembers random(generators);
  StabiliserChain chain;
  for (int idle = 0; idle < patience && chain.order() < goal;) idle = chain.sift(random.next(), meter) ? 0 : idle + 1;
  return chain.order();
}

}  // namespace

Group point_stabiliser(const Group& group, const Orbits& orbits, Point root, Meter& meter) {
  if (orbits.orbit_size(root) == 1) return group;
  Group stabiliser{{}, group.order / orbits.orbit_size(root)};
  if (stabiliser.order == 1) return stabiliser;
  RandomMembers random(group.generators);
  StabiliserChain chain;
  while (chain.order() < stabiliser.order) {
    Permutation member = random.next();
    meter.spend(member.size());
    orbits.send_to_root(member, root);
    if (chain.sift(member, meter)) stabiliser.generators.push_back(std::move(member));
  }
  return with_few_generators(std::move(stabiliser), meter);
}

// A chain that is not complete lacks a point of some orbit, so it falls short by at least one part in the number of
// points. That is far more than the rounding.
std::optional<Group> group_of_about(std::vector<Permutation> generators, double log10_order, Meter& meter) {
  constexpr double rounding = 1e-10;
  const BigInt goal(std::ceil(std::pow(10, log10_order) * (1 - rounding)));
  const BigInt order = order_at_least(generators, goal, meter);
  if (std::abs(std::log10(order.convert_to<double>()) - log10_order) > rounding) return std::nullopt;
  return Group{std::move(generators), order};
}

Group with_few_generators(Group group, Meter& meter) {
  constexpr std::size_t few_enough = 12;
  if (group.generators.size() <= few_enough) return group;
  RandomMembers random(group.generators);
  for (std::vector<Permutation> few{random.next()}; few.size() < few_enough;) {
    for (std::size_t i = 0; i < group.generators.size(); ++i) random.next();
    few.push_back(random.next());
    if (order_at_least(few, group.order, meter) == group.order) return {std::move(few), group.order};
  }
  return group;
}

}  // namespace quod::detail
