// Lets a `Study` cross between processes.
#pragma once

#include "judge/result_wire.hpp"
#include "report/study.hpp"

namespace quod::proofs::wire {

template <>
struct Fields<SystemSize> {
  static auto of(auto& x) { return std::tie(x.name, x.points, x.lines); }
};

template <>
struct Fields<IsoAnswer> {
  static auto of(auto& x) { return std::tie(x.isomorphic, x.from, x.to, x.reason); }
};

template <>
struct Fields<GameAnswer> {
  static auto of(auto& x) { return std::tie(x.outcome, x.best_moves); }
};

template <>
struct Fields<CapRow> {
  static auto of(auto& x) { return std::tie(x.size, x.classes, x.caps, x.chance_of_line, x.example); }
};

template <>
struct Fields<CapsAnswer> {
  static auto of(auto& x) { return std::tie(x.symmetries, x.sizes, x.best, x.exhausted); }
};

template <>
struct Fields<Study> {
  static auto of(auto& x) {
    return std::tie(x.systems, x.errors, x.warnings, x.limit, x.iso, x.game, x.caps, x.drawing);
  }
};

}  // namespace quod::proofs::wire
