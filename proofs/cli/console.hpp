// The standard streams. Colour and the progress line are for a terminal only.
#pragma once

#include <string>
#include <string_view>

#include "core/source.hpp"

namespace quod::proofs {

class Console {
 public:
  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { erase_progress(); }

  /// Whether results may be coloured.
  [[nodiscard]] bool colour() const { return colour_; }

  /// To standard output, at once. Throws `std::system_error` if it cannot be written.
  void result(std::string_view text);
  /// To standard error.
  void note(const std::string& text);
  void diagnostic(const Diagnostic& diagnostic);
  /// One line on standard error, until the next of any of these replaces it.
  void progress(std::string_view text);

 private:
  void erase_progress();

  bool colour_;
  bool progress_shown_ = false;
};

}  // namespace quod::proofs
