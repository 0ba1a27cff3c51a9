// Reads a line system from text as people type it, spreadsheets save it, or other programs print it.
// docs/library.md lists the forms.
#pragma once

#include <iosfwd>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "quod/line_system.hpp"

namespace quod {

/// Something that was read one way, and that the writer may have meant another.
struct LineFileWarning {
  /// From 1; columns count characters.
  int line = 1;
  int column = 1;
  /// A short fixed word for programs, such as `repeated_line`.
  std::string code;
  std::string message;
};

/// `what()` is the message without its place.
class LineFileError : public std::runtime_error {
 public:
  LineFileError(int line, int column, const std::string& message)
      : std::runtime_error(message), line_(line), column_(column) {}
  int line() const { return line_; }
  int column() const { return column_; }

 private:
  int line_;
  int column_;
};

struct LineFile {
  /// Points are numbered as they first appear, and `system.name(p)` is what the file calls them. Names are distinct.
  LineSystem system;
  /// Whether every name is an integer. They are then in plain decimal, with no plus sign or leading zero.
  bool integer_names = false;
  std::vector<LineFileWarning> warnings;
};

/// Reads UTF-8 text. Throws `LineFileError`.
LineFile read_line_file(std::string_view text);
LineFile read_line_file(std::istream& in);

}  // namespace quod
