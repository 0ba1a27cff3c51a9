#include "runner/inputs.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <stdexcept>

#include "syntax/reader.hpp"
#include "syntax/shipped.hpp"

namespace quod::proofs {
namespace {

namespace fs = std::filesystem;

Program unreadable(const std::string& path, const std::string& why) {
  return {.file = path, .errors = {{{path}, why}}};
}

Program read_path(const std::string& path) {
  try {
    return read_program(path, read_file(path));
  } catch (const std::runtime_error& failure) {
    return unreadable(path, failure.what());
  }
}

/// A bundle of evidence holds copies of the files that were checked.
bool is_bundle(const fs::directory_entry& entry) {
  return entry.is_directory() && fs::exists(entry.path() / "manifest.json") && fs::exists(entry.path() / "sources/1");
}

/// Throws `fs::filesystem_error`.
std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(folder); entry != fs::end(entry); ++entry) {
    if (entry->path().filename().string().starts_with('.') || is_bundle(*entry)) {
      entry.disable_recursion_pending();
    } else if (entry->path().extension() == ".quod" && !entry->is_directory()) {
      files.push_back(entry->path());
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::vector<Program> read_paths(const std::vector<std::string>& paths) {
  std::vector<Program> programs;
  std::set<fs::path> seen;
  for (const std::string& path : paths) {
    try {
      const std::vector<fs::path> files = fs::is_directory(path) ? files_under(path) : std::vector<fs::path>{path};
      if (files.empty()) programs.push_back(unreadable(path, "this folder holds no .quod file, so no claim to check"));
      for (const fs::path& file : files) {
        std::error_code missing;
        const fs::path identity = fs::canonical(file, missing);
        if (missing || seen.insert(identity).second) programs.push_back(read_path(file));
      }
    } catch (const fs::filesystem_error& failure) {
      programs.push_back(unreadable(path, "it cannot be read: " + failure.code().message()));
    }
  }
  return programs;
}

std::vector<Program> read_shipped_theories() {
  std::vector<Program> programs;
  for (const ShippedTheory& theory : shipped_theories())
    programs.push_back(read_program(theory.path, std::string(theory.text)));
  return programs;
}

}  // namespace quod::proofs
