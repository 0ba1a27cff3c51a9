// The first stage of reading a line file: UTF-8 text into words, brackets and separators, each with its place.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "quod/line_file.hpp"

namespace quod::detail {

struct Place {
  int line = 1;
  int column = 1;
};

[[noreturn]] inline void fail(Place place, const std::string& message) {
  throw LineFileError(place.line, place.column, message);
}

/// A name as a message shows it, cut short if it is long.
std::string shown(const std::string& name);

/// Keeps the first few warnings of each kind, since one habit can spoil every row.
class Warnings {
 public:
  void add(Place place, const std::string& code, const std::string& message);
  /// In the order of the file.
  std::vector<LineFileWarning> sorted() const;

 private:
  std::vector<LineFileWarning> kept_;
};

struct Token {
  /// A `separator` is a comma, semicolon or tab. Spaces and comments make no token.
  enum class Kind { word, quoted, separator, colon, open, close, end_of_row };

  Kind kind;
  Place place;
  /// Without quotes, and in Unicode's composed form.
  std::string text;

  bool is_name() const { return kind == Kind::word || kind == Kind::quoted; }
};

/// The last token is always `end_of_row`.
std::vector<Token> tokenize(std::string_view text, Warnings& warnings);

/// Valid UTF-8 as characters.
std::u32string characters(std::string_view text);
/// Equal for names that differ only by case or by compatible forms of their characters.
std::string folded(const std::string& name);

}  // namespace quod::detail
