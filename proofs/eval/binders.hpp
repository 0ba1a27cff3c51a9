// What the binders share. Of a domain that may be infinite each tries a few small members, which may decide a
// quantifier or show an error; otherwise the answer is a `Limit`, or for a set a lazy description.
#pragma once

#include "eval/loop.hpp"

namespace quod::proofs::eval {

/// How many members to try of each of the binder's domains that may be infinite; nothing if it has none.
[[nodiscard]] std::optional<std::uint64_t> reach_of(const Term& binder);

/// What a binding meets if it decides a quantifier: as a witness of an `exists`, or a counterexample to a `forall`.
[[nodiscard]] std::vector<Term> deciding_conditions(const Term& quantifier);

[[nodiscard]] Loop* new_loop(Compiler& compiler, const Term& term);

/// For a loop that skipped something.
[[noreturn]] void give_up(const Loop& loop);

/// Whether the binder has the form `x for x in S where ...`, for a set S, and need not visit every member.
[[nodiscard]] bool only_filters(const Compiler& compiler, const Term& term);

/// Runs `add` on the body's value for each binding, until it returns false.
template <typename Add>
Operand chain_into(Compiler& compiler, const Term& term, const Steps& steps, Loop* loop, Add add) {
  return compile_loop(compiler, steps, {}, loop, [&] {
    return compiler.node([add, body = compiler.value(term->arguments[0])] { return add(body()); });
  });
}

Operand compile_comprehension(Compiler& compiler, const Term& term);

}  // namespace quod::proofs::eval
