// Paths, as text. Nothing here asks the disk, since a `FileReader` may have no disk behind it.
#pragma once

#include <string>
#include <string_view>

namespace quod::proofs::syntax {

[[nodiscard]] std::string stem_of(const std::string& path);

/// `path` without needless `.` and `..`, so that two spellings of it compare equal.
[[nodiscard]] std::string tidied(const std::string& path);

/// The tidied path of `name`, taken from the folder that holds `file`.
[[nodiscard]] std::string beside(const std::string& file, std::string_view name);

}  // namespace quod::proofs::syntax
