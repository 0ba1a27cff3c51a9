// From paths to programs. Whatever goes wrong is among a program's errors; nothing is thrown.
#pragma once

#include <string>
#include <vector>

#include "core/program.hpp"

namespace quod::proofs {

/// A program for each file, and for each `.quod` file in or under each folder, by name; hidden ones are passed over.
/// A file that is named twice is read once.
[[nodiscard]] std::vector<Program> read_paths(const std::vector<std::string>& paths);

[[nodiscard]] std::vector<Program> read_shipped_theories();

}  // namespace quod::proofs
