#include "core/source.hpp"

#include <algorithm>

namespace quod::proofs {
namespace {

int characters(std::string_view text) {
  return static_cast<int>(
      std::ranges::count_if(text, [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }));
}

const std::vector<std::uint32_t>& line_starts(const Source& source) {
  if (source.line_starts.empty()) {
    source.line_starts.push_back(0);
    for (std::size_t at = source.text.find('\n'); at != std::string::npos; at = source.text.find('\n', at + 1)) {
      source.line_starts.push_back(static_cast<std::uint32_t>(at + 1));
    }
  }
  return source.line_starts;
}

}  // namespace

std::string Span::text() const {
  if (source == nullptr) return "";
  std::string line;
  bool quoted = false;
  bool commented = false;
  bool spaced = false;
  for (const char c : std::string_view(source->text).substr(begin, end - begin)) {
    commented = commented ? c != '\n' : c == '#' && !quoted;
    if (commented || (!quoted && static_cast<unsigned char>(c) <= ' ')) {
      spaced = !line.empty();
      continue;
    }
    if (spaced) line += ' ';
    spaced = false;
    quoted = quoted != (c == '"');
    line += c;
  }
  return line;
}

Place place_of(const Span& span) {
  if (span.source == nullptr) return {};
  const std::vector<std::uint32_t>& starts = line_starts(*span.source);
  const auto next = std::ranges::upper_bound(starts, span.begin);
  const std::uint32_t start = *std::prev(next);
  const std::size_t end = next == starts.end() ? span.source->text.size() : *next - 1;
  const std::string_view line = std::string_view(span.source->text).substr(start, end - start);
  return {.file = span.source->name,
          .line = static_cast<int>(next - starts.begin()),
          .column = characters(line.substr(0, span.begin - start)) + 1,
          .width = std::max(1, characters(line.substr(span.begin - start, span.end - span.begin))),
          .excerpt = std::string(line)};
}

}  // namespace quod::proofs
