// Breadth-first search throughout, which keeps the words in the generators short.
#include "symmetry/permutation.hpp"

#include <numeric>
#include <set>

namespace quod::detail {

Permutation identity(std::size_t size) {
  Permutation result(size);
  std::iota(result.begin(), result.end(), 0);
  return result;
}

Permutation inverse(const Permutation& permutation) {
  Permutation result(permutation.size());
  for (Point point = 0; point < std::ssize(permutation); ++point) result[permutation[point]] = point;
  return result;
}

std::vector<Permutation> group_members(const std::vector<Permutation>& generators, int point_count, std::size_t limit) {
  std::vector<Permutation> members{identity(point_count)};
  std::set<Permutation> seen{members.front()};
  for (std::size_t next = 0; next < members.size(); ++next) {
    for (const Permutation& generator : generators) {
      if (members.size() >= limit) return members;
      Permutation product = members[next];
      follow_with(product, generator);
      if (seen.insert(product).second) members.push_back(std::move(product));
    }
  }
  return members;
}

Orbits::Orbits(const std::vector<Permutation>& generators, int point_count, Point first_root) {
  if (generators.empty()) return;
  nodes_.resize(point_count);
  for (const Permutation& generator : generators) inverses_.push_back(inverse(generator));
  PointSet queue;
  grow(generators, first_root, queue);
  for (Point point = 0; point < point_count; ++point) {
    if (nodes_[point].root < 0) grow(generators, point, queue);
  }
}

void Orbits::grow(const std::vector<Permutation>& generators, Point root, PointSet& queue) {
  queue.assign(1, root);
  nodes_[root].root = root;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (int step = 0; step < std::ssize(generators); ++step) {
      const Point image = generators[step][queue[next]];
      if (nodes_[image].root >= 0) continue;
      nodes_[image] = {root, step};
      queue.push_back(image);
    }
  }
  nodes_[root].orbit_size = static_cast<int>(queue.size());
}

void Orbits::send_to_root(Permutation& permutation, Point point) const {
  while (permutation[point] != root(permutation[point])) {
    follow_with(permutation, inverses_[nodes_[permutation[point]].step]);
  }
}

}  // namespace quod::detail
