// What the binders share. Of a domain that may be infinite each tries a few small members, which may decide a
// quantifier or show an error; otherwise the answer is a `Limit`, or for a set a lazy description.
#pragma once

#include "eval/loop.hpp"

namespace quod::proofs::eval {

/// A loop whose reach is shared between the binder's domains that may be infinite.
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
