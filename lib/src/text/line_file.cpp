// The last stage of reading a line file: names into points, and rows into lines.
#include "quod/line_file.hpp"

#include <algorithm>
#include <istream>
#include <iterator>
#include <map>
#include <unordered_map>
#include <utility>

#include "text/layout.hpp"

namespace quod {
namespace {

using namespace detail;

/// An integer with no plus sign or leading zero.
std::string plain_integer(const std::string& text) {
  const std::size_t first_digit = text.find_first_not_of("+-0");
  if (first_digit == std::string::npos) return "0";
  return (text.starts_with('-') ? "-" : "") + text.substr(first_digit);
}

/// Equal for names that a reader might take for one: `Ann` and `ann.`, or `7`, `07` and `7.0`.
std::string likeness(const std::string& name) {
  std::string text = folded(name);
  if (text.size() > 1 && text.ends_with('.')) text.pop_back();
  const std::string whole = text.ends_with(".0") ? text.substr(0, text.size() - 2) : text;
  return is_integer(whole) ? plain_integer(whole) : text;
}

/// Numbers the points as they first appear.
class Points {
 public:
  Points(const Sheet& sheet, Warnings& warnings) {
    std::vector<const Name*> mentions;
    for (const std::vector<Row>* rows : {&sheet.declarations, &sheet.rows}) {
      for (const Row& row : *rows) {
        for (const Name& name : row.names) mentions.push_back(&name);
      }
    }
    std::ranges::stable_sort(mentions, {}, [](const Name* name) { return name->place.line; });
    integers = std::ranges::all_of(mentions, [](const Name* name) { return is_integer(name->text); });
    for (const Name* name : mentions) {
      if (!by_spelling_.contains(name->text)) add(*name, warnings);
    }
  }

  Point operator[](const Name& name) const { return by_spelling_.at(name.text); }

  bool integers = false;
  std::vector<std::string> names;

 private:
  void add(const Name& name, Warnings& warnings) {
    const auto [like, is_new] = by_likeness_.try_emplace(likeness(name.text), name.text);
    if (!is_new) {
      warnings.add(
          name.place, "similar_names",
          shown(name.text) + " and " + shown(like->second) +
              (integers
                   ? " are read as one point"
                   : " differ only by case or form, and are read as two points; spell them alike if they are one"));
    }
    if (!is_new && integers) {
      by_spelling_.emplace(name.text, by_spelling_.at(like->second));
      return;
    }
    by_spelling_.emplace(name.text, names.size());
    names.push_back(integers ? like->first : name.text);
  }

  std::unordered_map<std::string, Point> by_spelling_;
  std::unordered_map<std::string, std::string> by_likeness_;
};

void reject_strays(const std::vector<Row>& rows) {
  for (const Row& row : rows) {
    if (!row.stray) continue;
    fail(row.stray->place,
         "unexpected " + shown(row.stray->text) + "; quote a name that holds it, or start a title with `#`");
  }
}

LineList lines_of(const std::vector<Row>& rows, const Points& points, Warnings& warnings) {
  LineList lines;
  std::map<PointSet, int> first_row;
  std::vector<const Row*> last_seen(points.names.size());
  for (const Row& row : rows) {
    PointSet line;
    for (const Name& name : row.names) {
      if (std::exchange(last_seen[points[name]], &row) != &row) {
        line.push_back(points[name]);
      } else {
        warnings.add(name.place, "repeated_point", shown(name.text) + " is repeated in this line, and counts once");
      }
    }
    std::ranges::sort(line);
    const auto [earlier, is_new] = first_row.try_emplace(line, row.names[0].place.line);
    if (is_new) {
      lines.add(line);
    } else {
      warnings.add(row.names[0].place, "repeated_line",
                   "this line repeats the one on row " + std::to_string(earlier->second) + ", and counts once");
    }
  }
  return lines;
}

}  // namespace

LineFile read_line_file(std::string_view text) {
  Warnings warnings;
  Sheet sheet = read_rows(tokenize(text, warnings), warnings);
  if (sheet.rows.empty() && sheet.declarations.empty()) {
    fail({}, "the file has no lines or points; write each line's points on a row, such as `1 2 4`");
  }
  join_cells(sheet, warnings);
  drop_counts(sheet, warnings);
  drop_headings(sheet, warnings);
  reject_strays(sheet.rows);
  reject_strays(sheet.declarations);
  check_plausible(sheet, warnings);
  Points points(sheet, warnings);
  LineList lines = lines_of(sheet.rows, points, warnings);
  const int point_count = static_cast<int>(points.names.size());
  return {{point_count, std::move(lines), std::move(points.names)}, points.integers, warnings.sorted()};
}

LineFile read_line_file(std::istream& in) {
  return read_line_file(std::string(std::istreambuf_iterator<char>(in), std::istreambuf_iterator<char>()));
}

}  // namespace quod
