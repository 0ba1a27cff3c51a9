// A row is an optional label and then either names or bracketed lists, which may run on over further rows.
#include "text/rows.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <set>

namespace quod::detail {
namespace {

using Kind = Token::Kind;

std::optional<int> small_integer(std::string_view text) {
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

class RowReader {
 public:
  RowReader(const std::vector<Token>& tokens, Warnings& warnings) : tokens_(tokens), warnings_(warnings) {}

  Sheet run() {
    // Excel's note of which separator follows.
    if (tokens_[0].kind == Kind::word && tokens_[0].text.starts_with("sep=")) next_ = find_in_row(Kind::end_of_row);
    for (; next_ < tokens_.size(); ++next_) read_row();
    return std::move(sheet_);
  }

 private:
  const Token& peek() const { return tokens_[next_]; }

  /// The next token of this kind, or else the end of the row.
  std::size_t find_in_row(Kind kind) const {
    std::size_t i = next_;
    while (tokens_[i].kind != kind && tokens_[i].kind != Kind::end_of_row) ++i;
    return i;
  }

  void skip_separators() {
    while (peek().kind == Kind::separator) ++next_;
  }

  /// Leaves the row's end as the next token.
  void read_row() {
    skip_separators();
    // The fence around text copied from Markdown.
    if (peek().kind == Kind::word && peek().text.starts_with("```")) next_ = find_in_row(Kind::end_of_row);
    const Place start = peek().place;
    const std::optional<std::string> label = read_label();
    std::vector<Row>& rows = label && folded(*label) == "points" ? sheet_.declarations : sheet_.rows;
    skip_separators();
    skip_assignment();
    if (peek().kind == Kind::open) return read_lists(rows);
    Row row = read_names();
    row.labelled = label.has_value();
    if (!row.names.empty()) {
      rows.push_back(std::move(row));
    } else if (row.stray) {
      fail(row.stray->place, "unexpected " + shown(row.stray->text));
    } else if (label && &rows == &sheet_.rows) {
      warnings_.add(start, "empty_line",
                    "the label " + shown(*label) + " has no points after it, so its row is skipped");
    }
  }

  /// `1. a b c`, but not `1. 2. 3.`, which is how NumPy prints numbers.
  bool is_numbered() const {
    const auto is_ordinal = [](const Token& token) {
      return token.kind == Kind::word && token.text.ends_with('.') &&
             is_integer(token.text.substr(0, token.text.size() - 1));
    };
    const std::size_t end = find_in_row(Kind::colon);
    return is_ordinal(peek()) && tokens_[end].kind == Kind::end_of_row &&
           std::none_of(&tokens_[next_ + 1], &tokens_[end], is_ordinal);
  }

  std::optional<std::string> read_label() {
    if (is_numbered()) return tokens_[next_++].text;
    const std::size_t colon = find_in_row(Kind::colon);
    if (tokens_[colon].kind != Kind::colon || peek().kind == Kind::open) return std::nullopt;
    std::string label;
    for (; next_ < colon; ++next_) {
      if (peek().kind == Kind::separator && tokens_[next_ + 1].is_name()) {
        fail(tokens_[colon].place, "a colon may only end the label that opens a row; quote a name that holds one");
      }
      if (peek().kind != Kind::separator) label += (label.empty() ? "" : " ") + peek().text;
    }
    ++next_;
    return label;
  }

  /// The `lines =` before a list.
  void skip_assignment() {
    const std::size_t open = find_in_row(Kind::open);
    if (tokens_[open].kind != Kind::open || open == next_ || open > next_ + 2) return;
    if (tokens_[open - 1].kind == Kind::word && tokens_[open - 1].text.ends_with('=')) next_ = open;
  }

  Row read_names() {
    Row row;
    std::set<std::string> separators;
    while (peek().kind != Kind::end_of_row) {
      if (peek().is_name()) {
        const bool is_divided = !row.names.empty() && tokens_[next_ - 1].kind == Kind::separator;
        if (is_divided && separators.insert(tokens_[next_ - 1].text).second && separators.contains(",") &&
            separators.contains(";"))
          warnings_.add(peek().place, "mixed_separators",
                        "this row is one line, divided at both its commas and its semicolons");
        read_name(row);
        continue;
      }
      if (peek().kind != Kind::separator && !row.stray) row.stray = peek();
      ++next_;
    }
    return row;
  }

  void read_name(Row& row) {
    if (read_range(row)) return;
    const bool after_space = !row.names.empty() && tokens_[next_ - 1].is_name();
    row.names.push_back({peek().text, peek().place, peek().kind == Kind::quoted, after_space});
    ++next_;
  }

  /// `1..9` or `1 .. 9`. In a list, `[1, 3 .. 7]` counts in twos, since that is how GAP prints [1, 3, 5, 7].
  bool read_range(Row& row) {
    constexpr std::int64_t most_points_from_ranges = 1'000'000;
    if (peek().kind != Kind::word) return false;
    const bool spaced = tokens_[next_ + 1].kind == Kind::word && tokens_[next_ + 1].text == "..";
    const std::string text = spaced ? peek().text + ".." + tokens_[next_ + 2].text : peek().text;
    const std::size_t dots = text.find("..");
    if (dots == std::string::npos || !is_integer(text.substr(0, dots)) || !is_integer(text.substr(dots + 2)))
      return false;
    const std::optional<std::int64_t> first = small_integer(text.substr(0, dots));
    const std::optional<std::int64_t> last = small_integer(text.substr(dots + 2));
    if (!first || !last) fail(peek().place, "the ends of the range " + shown(text) + " are too large");
    const auto before = row.from_list && row.names.size() == 1 ? small_integer(row.names[0].text) : std::nullopt;
    const std::int64_t step = before ? *first - *before : 1;
    if (step == 0 || (*last - *first) % step != 0 || (*last - *first) / step < 0) {
      fail(peek().place, "the range " + shown(text) + " never reaches its end");
    }
    points_from_ranges_ += (*last - *first) / step + 1;
    if (points_from_ranges_ > most_points_from_ranges) fail(peek().place, "ranges may hold 1,000,000 points in all");
    for (std::int64_t n = *first; n != *last + step; n += step) row.names.push_back({std::to_string(n), peek().place});
    next_ += spaced ? 3 : 1;
    return true;
  }

  void read_lists(std::vector<Row>& rows) {
    for (bool first = true; peek().kind != Kind::end_of_row; first = false) {
      if (peek().kind != Kind::open) fail(peek().place, "unexpected " + shown(peek().text) + " after the list");
      if (!first && peek().text == "(") {
        fail(peek().place, "is each (...) a point or a line? Quote it if a point; give it a row of its own if a line");
      }
      read_list(rows, true);
      skip_separators();
    }
  }

  /// A list of points, or if it is outermost, possibly a list of those.
  void read_list(std::vector<Row>& rows, bool outermost) {
    const Token& open = tokens_[next_++];
    Row row{.from_list = true};
    bool holds_lists = false;
    while (skip_to_item(open)) {
      if (peek().kind == Kind::open && !outermost) {
        fail(peek().place, "lists may be nested only two deep: a list of lines, each a list of points");
      }
      if (peek().is_name() ? holds_lists : !row.names.empty()) {
        fail(peek().place, "a list must hold only points or only lists of points");
      }
      if (peek().is_name()) {
        read_name(row);
      } else {
        read_list(rows, false);
        holds_lists = true;
      }
    }
    if (!outermost && row.names.empty()) fail(open.place, "this line is empty; a line needs at least one point");
    if (!row.names.empty()) rows.push_back(std::move(row));
  }

  /// Returns false after passing the bracket that closes the list.
  bool skip_to_item(const Token& open) {
    while (peek().kind == Kind::separator || peek().kind == Kind::end_of_row) {
      if (++next_ == tokens_.size()) fail(open.place, "this " + shown(open.text) + " is never closed");
    }
    if (peek().kind == Kind::colon) fail(peek().place, "a list cannot hold a colon; give just the list of lines");
    if (peek().kind != Kind::close) return true;
    if (std::string_view("[{(").find(open.text) != std::string_view("]})").find(peek().text)) {
      fail(peek().place, shown(peek().text) + " does not close the " + shown(open.text) + " on row " +
                             std::to_string(open.place.line));
    }
    ++next_;
    return false;
  }

  const std::vector<Token>& tokens_;
  Warnings& warnings_;
  std::size_t next_ = 0;
  std::int64_t points_from_ranges_ = 0;
  Sheet sheet_;
};

}  // namespace

Sheet read_rows(const std::vector<Token>& tokens, Warnings& warnings) { return RowReader(tokens, warnings).run(); }

bool is_integer(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  return !text.empty() && std::ranges::all_of(text, [](char c) { return '0' <= c && c <= '9'; });
}

}  // namespace quod::detail
