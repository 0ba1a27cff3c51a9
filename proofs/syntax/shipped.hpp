// The theories of proofs/theories/, built into the program.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace quod::proofs {

struct ShippedTheory {
  std::string name;  ///< What `use` takes: the file's stem.
  std::string path;  ///< As reports show it: `quads.quod`, `classics/mu.quod`.
  std::string_view text;
};

/// Those at the top of the folder come first. `read_program(path, text)` checks one as the theory that it is.
[[nodiscard]] const std::vector<ShippedTheory>& shipped_theories();

/// Null if there is none.
[[nodiscard]] const ShippedTheory* find_shipped(std::string_view name);

/// Whether docs/language.md promises that the theory defines the name. Any other name gives way where two used
/// theories define it, so a theory can grow without breaking a file. For that reason the promises never grow.
[[nodiscard]] bool is_promised(std::string_view theory, std::string_view name);

}  // namespace quod::proofs
