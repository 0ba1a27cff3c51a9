// quod check --html FILE
#pragma once

#include <cstdio>
#include <memory>
#include <string>

#include "runner/findings.hpp"

namespace quod::proofs {

/// It is opened before the claims are checked, so that a bad path wastes no run. Both steps throw if they fail.
class HtmlFile {
 public:
  /// With an empty path it does nothing.
  explicit HtmlFile(std::string path);
  void write(const Findings& findings) const;

 private:
  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

}  // namespace quod::proofs
