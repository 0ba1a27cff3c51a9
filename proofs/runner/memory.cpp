#include "runner/memory.hpp"

#include <dirent.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <string>
#include <vector>

namespace quod::proofs {
namespace {

struct Pages {
  int process = 0;
  long own = 0;
  long from_files = 0;
};

Pages pages_of(int process) {
  long size = 0;
  long resident = 0;
  long from_files = 0;
  std::ifstream("/proc/" + std::to_string(process) + "/statm") >> size >> resident >> from_files;
  return {process, resident - from_files, from_files};
}

MemoryUse total(const std::vector<Pages>& members) {
  long pages = std::ranges::max(members, {}, &Pages::from_files).from_files;
  for (const Pages& member : members) pages += member.own;
  return {static_cast<double>(pages * sysconf(_SC_PAGESIZE)) / (1U << 20U),
          std::ranges::max(members, {}, &Pages::own).process};
}

}  // namespace

std::map<int, MemoryUse> memory_use(const std::set<int>& groups) {
  const std::unique_ptr<DIR, int (*)(DIR*)> processes(opendir("/proc"), closedir);
  if (!processes) return {};
  std::map<int, std::vector<Pages>> members;
  while (const dirent* entry = readdir(processes.get())) {
    const int process = std::atoi(entry->d_name);
    if (process <= 0) continue;
    if (const int group = getpgid(process); groups.contains(group)) members[group].push_back(pages_of(process));
  }
  std::map<int, MemoryUse> uses;
  for (const auto& [group, pages] : members) uses[group] = total(pages);
  return uses;
}

}  // namespace quod::proofs
