// Choosing some of an agenda's claims.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "runner/run.hpp"

namespace quod::proofs {

/// The claim's name after its file's stem, as in `quads.cdef`.
[[nodiscard]] std::string qualified_name(const Task& task);

/// Keeps the claims that any of `names` means. The first of these readings that fits anything is taken: a claim or a
/// puzzle; the same after a file's stem; a stem alone; a puzzle's claim without its puzzle. A name that fits nothing is
/// an error, and then nothing is kept.
void keep_named(Agenda& agenda, const std::vector<std::string>& names);

/// Share `index` of `count`, from 1.
struct Shard {
  std::size_t index = 1;
  std::size_t count = 1;
};

/// Deals the claims out in turn, since neighbours tend to cost alike. An empty share is an error.
void keep_shard(Agenda& agenda, const Shard& shard);

}  // namespace quod::proofs
