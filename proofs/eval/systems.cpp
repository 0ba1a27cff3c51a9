#include "eval/systems.hpp"

#include <algorithm>
#include <ctime>

#include "core/print.hpp"

namespace quod::proofs {

LineSystem to_line_system(const Value& system, const Type& type, const Qualified& qualified) {
  const std::span<const Value> points = system.items()[0].items();
  std::vector<std::string> names;
  for (const Value& point : points) names.push_back(print(point, type.part(), qualified));
  LineList lines;
  PointSet line;
  for (const Value& members : system.items()[1].items()) {
    line.clear();
    for (const Value& member : members.items()) {
      line.push_back(static_cast<Point>(std::lower_bound(points.begin(), points.end(), member) - points.begin()));
    }
    lines.add(line);
  }
  return {static_cast<int>(points.size()), std::move(lines), std::move(names)};
}

Value to_point_values(const Value& system, const PointSet& points) {
  std::vector<Value> members;
  for (const Point point : points) members.push_back(system.items()[0].items()[point]);
  return Value::set(std::move(members));
}

Stop stop_when_spent(Budget& budget) {
  // Processor time, so that a busy machine does not use up the steps.
  return [&budget, paid_until = std::clock()]() mutable {
    constexpr std::int64_t steps_a_tick = 30'000'000 / CLOCKS_PER_SEC;
    const std::clock_t now = std::clock();
    const std::int64_t steps = 1 + (now - std::exchange(paid_until, now)) * steps_a_tick;
    try {
      budget.spend(steps);
      return false;
    } catch (const Spent&) {
      return true;
    }
  };
}

}  // namespace quod::proofs
