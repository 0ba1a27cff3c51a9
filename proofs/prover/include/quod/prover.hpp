// Checks .quod claims from C++, as `quod check` does.
//
// Each claim runs in a forked process, so neither a crash nor a limit reaches the caller. No signal handler is
// installed. Bad input is reported, not thrown.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace quod::prover {

enum class Verdict { unknown, proved, refuted, proof_fails, value };

struct Claim {
  std::string name;  ///< `puzzle.claim` inside a puzzle.
  Verdict verdict = Verdict::unknown;
  bool ok = false;   ///< A theorem is proved, a fallacy refuted, a `show` computed; a conjecture expects nothing.
  std::string text;  ///< The verdict and its example, as `quod check` prints them.
};

struct Report {
  bool ok = false;  ///< There is no error and every claim is `ok`: `quod check` would exit 0.
  std::vector<Claim> claims;
  std::vector<std::string> errors;  ///< Each with its place.
  std::string text;                 ///< The errors and the claims, for a test's failure message.
  std::string json;                 ///< As from `quod check --format json`, with the witnesses and plays.
};

/// For each claim.
struct Limits {
  double seconds = 60;
  std::size_t megabytes = 4096;
};

/// Checks a file, or every .quod file under a folder.
[[nodiscard]] Report check_file(const std::string& path, const Limits& limits = {});

/// Checks the text of a file. What it uses or loads is looked for in the working folder.
[[nodiscard]] Report check_text(const std::string& text, const Limits& limits = {});

}  // namespace quod::prover
