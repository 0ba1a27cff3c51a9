// Line systems for the library's tests, properties and benchmarks.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <random>
#include <vector>

#include "quod/line_system.hpp"

namespace quod::designs {

/// Every shift of the base lines modulo n.
inline LineSystem cyclic(int n, const std::vector<PointSet>& bases) {
  LineList lines;
  for (PointSet line : bases) {
    for (int shift = 0; shift < n; ++shift) {
      lines.add(line);
      for (Point& point : line) point = (point + 1) % n;
    }
  }
  return {n, lines};
}

/// PG(2, p) for a prime p.
inline LineSystem projective_plane(int p) {
  std::vector<std::array<int, 3>> points{{0, 0, 1}};
  for (int z = 0; z < p; ++z) points.push_back({0, 1, z});
  for (int yz = 0; yz < p * p; ++yz) points.push_back({1, yz / p, yz % p});
  LineList lines;
  for (const auto& normal : points) {
    PointSet line;
    for (Point point = 0; point < std::ssize(points); ++point) {
      if (std::inner_product(normal.begin(), normal.end(), points[point].begin(), 0) % p == 0) line.push_back(point);
    }
    lines.add(line);
  }
  return {static_cast<int>(points.size()), lines};
}

inline std::vector<PointSet> lines_of(const LineSystem& system) {
  std::vector<PointSet> lines;
  for (const Line line : system.lines()) lines.emplace_back(line.begin(), line.end());
  return lines;
}

inline LineSystem side_by_side(const LineSystem& a, const LineSystem& b) {
  std::vector<PointSet> lines = lines_of(b);
  for (PointSet& line : lines) {
    for (Point& point : line) point += a.point_count();
  }
  for (const PointSet& line : lines_of(a)) lines.push_back(line);
  return {a.point_count() + b.point_count(), lines};
}

inline Matching random_permutation(int n, unsigned seed) {
  Matching permutation(n);
  std::iota(permutation.begin(), permutation.end(), 0);
  std::ranges::shuffle(permutation, std::mt19937(seed));
  return permutation;
}

inline LineSystem shuffled(const LineSystem& system, unsigned seed) {
  return relabel(system, random_permutation(system.point_count(), seed));
}

/// Two lines trade a point, which keeps every size and degree. The system itself, if no trade turns up.
inline LineSystem near_miss(const LineSystem& system, unsigned seed) {
  std::mt19937 random(seed);
  for (int attempt = 0; attempt < 50 && system.line_count() > 1; ++attempt) {
    std::vector<PointSet> lines = lines_of(system);
    std::ranges::shuffle(lines, random);
    std::swap(lines[0][random() % lines[0].size()], lines[1][random() % lines[1].size()]);
    LineSystem traded(system.point_count(), lines);
    if (traded.lines().incidences() == system.lines().incidences() && traded != system) return traded;
  }
  return system;
}

}  // namespace quod::designs
