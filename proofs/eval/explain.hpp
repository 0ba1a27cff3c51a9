// Why a formula has the truth value that it has.
#pragma once

#include <string>
#include <vector>

#include "core/budget.hpp"
#include "core/program.hpp"

namespace quod::proofs {

/// A few short lines that descend through definitions, connectives and quantifiers to the part that decides `formula`
/// under `bindings`, with its values. The reader is taken to know `bindings`. It throws nothing, and says less, or
/// nothing, where it cannot evaluate.
[[nodiscard]] std::vector<std::string> explain(const Term& formula, const Bindings& bindings,
                                               const Qualified& qualified, Budget& budget);

}  // namespace quod::proofs
