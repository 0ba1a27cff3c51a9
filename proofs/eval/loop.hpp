// A binder's steps as nested loops. Each link of the chain is code whose truth value says whether to go on.
#pragma once

#include "eval/compiler.hpp"

namespace quod::proofs::eval {

/// What a chain does with a domain that may be infinite, and what came of it.
struct Loop {
  std::uint64_t reach = Tour::everything;  ///< How many of its members are tried.
  const Site* totals = nullptr;            ///< If set, having infinitely many bindings is undefined here.

  bool skipped = false;       ///< Some binding before the present one was left out.
  bool out_of_order = false;  ///< Some domain had no first member.
  Term endless_domain;        ///< The latest that may be infinite.

  /// Runs the chain from the start, and returns false if its last link stopped it.
  bool run(const Operand& chain) {
    skipped = out_of_order = false;
    return chain.test();
  }
};

/// `last` makes the last link, with the steps' variables in scope. A binding for which one of `premises` fails may be
/// dropped at any point.
[[nodiscard]] Operand compile_loop(Compiler& compiler, const Steps& steps, const std::vector<Term>& premises,
                                   Loop* loop, const std::function<Operand()>& last);

/// Whether `steps[at]` is a clause that a later guard seems meant to protect.
[[nodiscard]] bool awaits_a_guard(const Steps& steps, std::size_t at);

}  // namespace quod::proofs::eval
