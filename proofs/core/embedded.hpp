// A file built into the program by `quod_embed_files` (proofs/embed.cmake).
#pragma once

#include <span>
#include <string_view>

namespace quod::proofs {

struct EmbeddedFile {
  std::string_view path;  ///< Inside the embedded folder, as in `classics/mu.quod`.
  std::string_view text;
};

}  // namespace quod::proofs
