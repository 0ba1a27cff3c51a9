// Values and types as text.
#pragma once

#include <string>

#include "core/program.hpp"

namespace quod::proofs {

/// In the language's own syntax, so that it can be pasted back. Members of an arbitrary type are `T@1`, `T@2`, ...
[[nodiscard]] std::string print(const Value& value, const Type& type, const Qualified& qualified = {});

/// For people: long numbers, words and sets in short with their length, and a card as a player names it, "1 red
/// square".
[[nodiscard]] std::string brief(const Value& value, const Type& type, const Qualified& qualified = {});

/// As in `Int`, `Card`, `(Int, Color)`, `set of Card`, `sequence of Int` and `map from Int to Bool`.
[[nodiscard]] std::string type_name(const Type& type);

}  // namespace quod::proofs
