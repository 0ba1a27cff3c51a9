// One point at a time, so that memory stays in proportion to the system.
#include "symmetry/pairs.hpp"

#include <bit>
#include <utility>

#include "lines_through.hpp"
#include "meter.hpp"

namespace quod::detail {

bool pairs_are_cheap(const LineSystem& system) {
  constexpr std::size_t affordable = 1 << 24;
  std::size_t pairs = 0;
  for (const Line line : system.lines()) pairs += line.size() * line.size();
  return pairs <= affordable;
}

void for_each_joined_pair(const LineSystem& system, const Stop& stop,
                          const std::function<void(Point, Point, std::size_t)>& visit) {
  Meter meter(stop);
  const LineList through = lines_through(system);
  std::vector<std::size_t> shared(system.point_count());
  for (Point point = 0; point < system.point_count(); ++point) {
    PointSet later;
    for (const int index : through[point]) {
      const Line line = system.lines()[index];
      meter.spend(line.size());
      for (auto other = line.rbegin(); *other > point; ++other) {
        if (shared[*other]++ == 0) later.push_back(*other);
      }
    }
    for (const Point other : later) visit(point, other, std::exchange(shared[other], 0));
  }
}

Colours pair_colours(const LineSystem& system, const Stop& stop) {
  if (!pairs_are_cheap(system)) return {};
  Colours colours(system.point_count());
  for_each_joined_pair(system, stop, [&](Point a, Point b, std::size_t lines) {
    // A sum of scrambled counts does not depend on their order. A collision only makes the colouring coarser.
    const std::uint64_t scrambled = std::rotl(lines * 0x9e3779b97f4a7c15U, 32) * 0xbf58476d1ce4e5b9U;
    colours[a] += scrambled;
    colours[b] += scrambled;
  });
  return colours;
}

}  // namespace quod::detail
