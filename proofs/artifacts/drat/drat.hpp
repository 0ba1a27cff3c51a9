// A checker for proofs that clauses have no model. It uses the standard library and nothing else.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace quod::proofs::artifacts {

/// Why `proof`, in textual DRAT, does not refute the DIMACS `formula`; nothing if it does. Each lemma has to follow by
/// unit propagation: one that needs the full RAT rule is refused, and the message says so.
[[nodiscard]] std::optional<std::string> flaw_in_refutation(std::string_view formula, std::string_view proof);

}  // namespace quod::proofs::artifacts
