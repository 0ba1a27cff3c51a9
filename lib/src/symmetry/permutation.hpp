// Permutations of the points, and the orbits of a group given by generators.
#pragma once

#include <cstddef>
#include <vector>

#include "quod/line_system.hpp"

namespace quod::detail {

using Permutation = Matching;

Permutation identity(std::size_t size);
Permutation inverse(const Permutation& permutation);

/// Makes `first` into "first, then second".
inline void follow_with(Permutation& first, const Permutation& second) {
  for (Point& image : first) image = second[image];
}

/// The members of the group, nearest the identity first, or only the first `limit` of them.
std::vector<Permutation> group_members(const std::vector<Permutation>& generators, int point_count, std::size_t limit);

/// A Schreier forest: each orbit is a tree whose edges are generators, so any point can be carried to its root.
class Orbits {
 public:
  Orbits() = default;
  /// The orbit of `first_root` has that root, and every other orbit has its least point.
  Orbits(const std::vector<Permutation>& generators, int point_count, Point first_root = 0);

  Point root(Point point) const { return nodes_.empty() ? point : nodes_[point].root; }
  int orbit_size(Point point) const { return nodes_.empty() ? 1 : nodes_[root(point)].orbit_size; }
  /// Follows `permutation` with a member of the group, so that it takes `point` to the root of its image's orbit.
  void send_to_root(Permutation& permutation, Point point) const;

 private:
  struct Node {
    Point root = -1;
    /// Which of `inverses_` leads toward the root.
    int step = 0;
    int orbit_size = 0;
  };
  void grow(const std::vector<Permutation>& generators, Point root, PointSet& queue);

  /// Empty for the trivial group, which is most groups in a big classification.
  std::vector<Node> nodes_;
  std::vector<Permutation> inverses_;
};

}  // namespace quod::detail
