// How much memory a process group holds, read from /proc. Resource limits would not do: they apply to each process
// alone, and count address space, of which a deep stack or a sanitizer reserves far more than it uses.
#pragma once

#include <map>
#include <set>

namespace quod::proofs {

struct MemoryUse {
  double megabytes = 0;  ///< Resident. The program's code counts once; what forks still share counts for each.
  int largest = 0;       ///< The process that holds the most.
};

/// For each of the process groups that has a member.
[[nodiscard]] std::map<int, MemoryUse> memory_use(const std::set<int>& groups);

}  // namespace quod::proofs
