// The second stage of reading a line file: tokens into rows of names, from plain rows and from nested lists.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "text/tokens.hpp"

namespace quod::detail {

struct Name {
  std::string text;
  Place place;
  bool quoted = false;
  /// Whether nothing but spaces lies between it and the name before.
  bool after_space = false;
};

/// One line of the system, unless it proves to be a title.
struct Row {
  std::vector<Name> names;
  bool labelled = false;
  bool from_list = false;
  /// A bracket or second colon, which only a title may hold.
  std::optional<Token> stray;
};

struct Sheet {
  /// None is empty.
  std::vector<Row> rows;
  /// From the `points:` rows.
  std::vector<Row> declarations;
};

Sheet read_rows(const std::vector<Token>& tokens, Warnings& warnings);

/// Digits after an optional sign.
bool is_integer(std::string_view text);

}  // namespace quod::detail
