// Rewrites a binder's steps so that they are cheaper to walk, without changing which bindings pass, their order, or
// whether anything undefined can happen.
#pragma once

#include "core/term.hpp"

namespace quod::proofs {

/// Tests each conjunct of a guard as early as it can be tested, and turns `n in Nat where n < 9` into a range.
/// `premises` are conditions outside which a binding does not matter; they narrow ranges too.
[[nodiscard]] Steps arranged(Steps steps, const std::vector<Term>& premises = {});

/// What the body of a `forall` assumes, or that of an `exists` demands.
[[nodiscard]] std::vector<Term> premises(Op binder, const Term& body);

}  // namespace quod::proofs
