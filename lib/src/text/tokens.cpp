// A scanner over code points. utf8proc does all the decoding and normalising.
#include "text/tokens.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <new>
#include <optional>

namespace quod::detail {
namespace {

using Kind = Token::Kind;

/// Stand for the end of the text, and for bytes that are not UTF-8. Neither is a code point.
constexpr char32_t end_of_text = 0x110000;
constexpr char32_t malformed = 0x110001;

bool among(char32_t c, std::u32string_view set) { return set.find(c) != std::u32string_view::npos; }
bool ends_row(char32_t c) { return c == end_of_text || among(c, U"\n\r\f\u0085\u2028\u2029"); }
utf8proc_category_t category(char32_t c) { return utf8proc_category(static_cast<utf8proc_int32_t>(c)); }
bool is_space(char32_t c) { return category(c) == UTF8PROC_CATEGORY_ZS; }
/// The byte-order mark, the zero-width space and the direction marks, which come along when text is pasted.
bool is_invisible(char32_t c) { return among(c, U"\ufeff\u200b\u200e\u200f"); }

std::optional<Kind> punctuation(char32_t c) {
  if (among(c, U",;\t，、；،؛")) return Kind::separator;
  if (among(c, U":：")) return Kind::colon;
  if (among(c, U"[{(")) return Kind::open;
  if (among(c, U"]})")) return Kind::close;
  return std::nullopt;
}

bool ends_word(char32_t c) { return ends_row(c) || is_space(c) || c == U'#' || punctuation(c); }

std::optional<char32_t> closing_quote(char32_t c) {
  constexpr std::u32string_view opening = U"\"'“‘„«「";
  constexpr std::u32string_view closing = U"\"'”’“»」";
  return among(c, opening) ? std::optional(closing[opening.find(c)]) : std::nullopt;
}

void append(std::string& text, char32_t c) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(c), bytes.data()));
}

std::string normalised(const std::string& text, int options) {
  utf8proc_uint8_t* result = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &result,
                                 static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(result, &std::free);
  if (size < 0) throw std::bad_alloc();
  return {result, result + size};
}

class Scanner {
 public:
  Scanner(std::string_view text, Warnings& warnings) : text_(characters(text)), warnings_(warnings) {
    if (text_.starts_with(U'\ufeff')) ++next_;
  }

  std::vector<Token> run() {
    while (peek() != end_of_text) scan();
    tokens_.push_back({Kind::end_of_row, place_});
    return std::move(tokens_);
  }

 private:
  char32_t peek() const { return next_ < text_.size() ? text_[next_] : end_of_text; }

  char32_t take() {
    const char32_t c = peek();
    if (c == malformed || c == 0) fail(place_, "this is not UTF-8 text; save the file as UTF-8, or as \"CSV UTF-8\"");
    if (category(c) == UTF8PROC_CATEGORY_CC && c != U'\t' && !ends_row(c)) {
      fail(place_, "there is a control character here (code " + std::to_string(c) + "); delete it");
    }
    ++next_;
    if (c == U'\r' && peek() == U'\n') ++next_;
    place_ = ends_row(c) ? Place{place_.line + 1, 1} : Place{place_.line, place_.column + 1};
    return c;
  }

  void scan() {
    const char32_t c = peek();
    if (ends_row(c)) {
      tokens_.push_back({Kind::end_of_row, place_});
      take();
    } else if (is_space(c) || is_invisible(c)) {
      take();
    } else if (c == U'#') {
      skip_comment();
    } else if (const std::optional<Kind> kind = punctuation(c)) {
      depth_ += kind == Kind::open ? 1 : kind == Kind::close ? -1 : 0;
      tokens_.push_back({*kind, place_});
      append(tokens_.back().text, take());
    } else if (const std::optional<char32_t> quote = closing_quote(c)) {
      scan_quoted(*quote);
    } else {
      scan_word();
    }
  }

  void skip_comment() {
    const std::u32string_view comment = std::u32string_view(text_).substr(next_);
    for (const std::u32string_view error :
         {U"#N/A", U"#REF!", U"#VALUE!", U"#NAME?", U"#NUM!", U"#DIV/0!", U"#NULL!"}) {
      if (comment.starts_with(error)) fail(place_, "this cell holds a spreadsheet error, not a point");
    }
    while (!ends_row(peek())) take();
  }

  void scan_word() {
    Token token{Kind::word, place_};
    while (!ends_word(peek())) {
      if (const char32_t c = take(); !is_invisible(c)) append(token.text, c);
    }
    if (peek() == U'#') {
      warnings_.add(
          place_, "comment_in_name",
          "the `#` after " + shown(token.text) + " starts a comment; if it is part of the name, quote the name");
    }
    token.text = normalised(token.text, 0);
    tokens_.push_back(std::move(token));
  }

  /// A doubled quote stands for itself, as in CSV. In a list, so does one after a backslash, as in JSON and Python.
  void scan_quoted(char32_t quote) {
    const Place start = place_;
    take();
    std::string text;
    for (;;) {
      if (ends_row(peek())) fail(start, "this quotation mark is not closed on its row");
      char32_t c = take();
      if (c == quote && peek() != quote) break;
      if (c == quote || (c == U'\\' && depth_ > 0 && (peek() == quote || peek() == U'\\'))) c = take();
      if (!is_invisible(c)) append(text, is_space(c) ? U' ' : c);
    }
    if (!ends_word(peek())) fail(place_, "expected a separator after the closing quotation mark");
    text.erase(text.find_last_not_of(' ') + 1).erase(0, text.find_first_not_of(' '));
    add_quoted(start, normalised(text, 0));
  }

  /// A spreadsheet may quote any cell: an empty one, a comment or a label.
  void add_quoted(Place start, std::string text) {
    const bool opens_row = depth_ == 0 && (tokens_.empty() || tokens_.back().kind == Kind::end_of_row);
    if (opens_row && (text == "#" || text.starts_with("# "))) return skip_comment();
    const bool is_label = opens_row && text.ends_with(':');
    if (is_label) text.pop_back();
    if (!text.empty()) tokens_.push_back({Kind::quoted, start, std::move(text)});
    if (is_label) tokens_.push_back({Kind::colon, start, ":"});
  }

  std::u32string text_;
  Warnings& warnings_;
  std::size_t next_ = 0;
  Place place_;
  std::ptrdiff_t depth_ = 0;
  std::vector<Token> tokens_;
};

}  // namespace

std::string shown(const std::string& name) {
  constexpr std::size_t longest = 40;
  const std::u32string all = characters(name);
  std::string start;
  for (const char32_t c : all.substr(0, longest)) append(start, c);
  return "`" + start + (all.size() > longest ? "...`" : "`");
}

void Warnings::add(Place place, const std::string& code, const std::string& message) {
  constexpr int most_of_a_kind = 10;
  const auto earlier = std::ranges::count(kept_, code, &LineFileWarning::code);
  if (earlier >= most_of_a_kind) return;
  const std::string note = earlier + 1 == most_of_a_kind ? " (any more like this are not listed)" : "";
  kept_.push_back({place.line, place.column, code, message + note});
}

std::vector<LineFileWarning> Warnings::sorted() const {
  std::vector<LineFileWarning> warnings = kept_;
  std::ranges::stable_sort(warnings, {}, [](const LineFileWarning& w) { return std::pair(w.line, w.column); });
  return warnings;
}

std::vector<Token> tokenize(std::string_view text, Warnings& warnings) { return Scanner(text, warnings).run(); }

std::u32string characters(std::string_view text) {
  std::u32string decoded;
  while (!text.empty()) {
    utf8proc_int32_t c = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &c);
    if (size < 0) return decoded + malformed;
    decoded.push_back(c);
    text.remove_prefix(size);
  }
  return decoded;
}

std::string folded(const std::string& name) {
  return normalised(name, UTF8PROC_CASEFOLD | UTF8PROC_COMPAT | UTF8PROC_IGNORE);
}

}  // namespace quod::detail
