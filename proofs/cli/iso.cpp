// quod iso A B
#include <memory>

#include "cli/options.hpp"
#include "cli/systems.hpp"
#include "quod/isomorphism.hpp"

namespace quod::proofs {
namespace {

void compare(Desk& desk, bool draw) {
  const NamedSystem& a = desk.systems.front();
  const NamedSystem& b = desk.systems.back();
  const auto [matching, reason] = find_isomorphism(a.system, b.system, desk.stop);
  IsoAnswer answer{.isomorphic = matching.has_value(), .reason = reason};
  if (matching) {
    for (Point point = 0; point < a.system.point_count(); ++point) answer.from.push_back(a.system.name(point));
    answer.to = names_of(b.system, *matching);
  }
  desk.study.iso = answer;
  if (draw) desk.study.drawing = incidence_dot(a, b, matching);
}

struct IsoOptions {
  SystemOptions systems;
  bool dot = false;
};

int run_iso(IsoOptions given) {
  if (given.dot && given.systems.format != "text") throw UsageError("--dot is a format of its own; leave out --format");
  if (given.dot) given.systems.format = "dot";
  return study_and_report(given.systems, [&](Desk& desk) { compare(desk, given.dot); });
}

}  // namespace

Command iso_command() {
  const auto given = std::make_shared<IsoOptions>();
  const Option dot = flag_option("--dot", "Print both incidence graphs for Graphviz", given->dot);
  return {"iso", "Match two line systems point for point, or say why that cannot be done",
          given->systems.with({"A", "B"}, {dot}, {"text", "json"}), [given] { return run_iso(*given); }};
}

}  // namespace quod::proofs
