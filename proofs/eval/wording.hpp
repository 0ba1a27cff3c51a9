// Quoting a term from inside a definition in the words of its caller.
#pragma once

#include <string>
#include <unordered_map>

#include "core/term.hpp"

namespace quod::proofs::eval {

/// The text to put in place of each parameter.
using Aliases = std::unordered_map<Var, std::string>;

/// The term as written, but for the aliases. Empty for a term that nobody wrote.
[[nodiscard]] std::string worded(const Term& term, const Aliases& aliases);

/// The aliases inside the definition that `call` calls. A parameter whose argument is long keeps its name,
/// and they all do if one name would come to mean two things.
[[nodiscard]] Aliases aliases_inside(const Term& call, const Aliases& outside);

}  // namespace quod::proofs::eval
