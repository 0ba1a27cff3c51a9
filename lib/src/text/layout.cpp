// The evidence is nearly always how often a name is used: points recur from line to line, and headings do not.
// A name listed in a `points:` row is a point beyond doubt, which is how a writer overrules any guess made here.
#include "text/layout.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <unordered_map>

namespace quod::detail {
namespace {

using Rows = std::span<const Row>;
using Names = std::span<const Name>;

constexpr std::string_view how_to_overrule = "list its points in a `points:` row";

/// How many rows use each name. Declaring a name counts as another use.
class Uses {
 public:
  Uses(Rows rows, Rows declarations) {
    for (const Rows part : {rows, declarations}) {
      for (const Row& row : part) {
        std::set<std::string> distinct;
        for (const Name& name : row.names) distinct.insert(name.text);
        for (const std::string& text : distinct) ++counts_[text];
      }
    }
  }
  explicit Uses(const Sheet& sheet) : Uses(sheet.rows, sheet.declarations) {}

  int of(const Name& name) const { return counts_.contains(name.text) ? counts_.at(name.text) : 0; }
  bool once(const Name& name) const { return of(name) == 1; }

 private:
  std::unordered_map<std::string, int> counts_;
};

template <typename Test>
bool every_name(Rows rows, Test test, std::size_t from_column = 0) {
  return std::ranges::all_of(
      rows, [&](const Row& row) { return std::ranges::all_of(Names(row.names).subspan(from_column), test); });
}

bool is_number(const Name& name) { return is_integer(name.text); }
bool is_letter(const Name& name) { return !is_number(name) && name.text.size() == 1; }
bool is_word(const Name& name) { return !is_number(name) && !is_letter(name); }

/// The row with each run of unquoted words that only spaces divide made into one name.
Row by_cells(const Row& row) {
  Row cells = row;
  cells.names.clear();
  for (const Name& name : row.names) {
    if (name.after_space && !name.quoted && !cells.names.back().quoted) {
      cells.names.back().text += " " + name.text;
    } else {
      cells.names.push_back(name);
    }
  }
  return cells;
}

bool has_cells(const Row& row) {
  return std::ranges::any_of(Names(row.names).subspan(1), [](const Name& name) { return !name.after_space; });
}

bool is_phrase(const Name& cell) { return !cell.quoted && cell.text.find(' ') != std::string::npos; }

bool counts_from_zero(const Row& row) {
  int next = 0;
  return std::ranges::all_of(row.names, [&](const Name& name) { return name.text == std::to_string(next++); });
}

/// As in a header `a,b,c`, or a title, above rows of numbers; or words above rows of letters.
bool stands_out(const Row& row, Rows body, std::size_t from_column, const Uses& below) {
  if (row.from_list) return false;
  // As pandas heads its columns.
  const auto is_no_number = [](const Name& name) { return !is_number(name); };
  if (row.names.size() > 1 && !row.labelled && counts_from_zero(row) && every_name(body, is_no_number, from_column))
    return true;
  const bool numbers = body.front().from_list || every_name(body, is_number, from_column);
  if (!numbers && !every_name(body, is_letter, from_column)) return false;
  const auto foreign = [&](const Name& name) {
    return below.of(name) == 0 && (numbers ? !is_number(name) : is_word(name));
  };
  const auto count = std::ranges::count_if(row.names, foreign);
  // One odd name among points, as in `inf 0 1`, is more likely a point or a slip.
  const bool usual_length = row.names.size() == body.front().names.size();
  return count > 1 || (count == 1 && (row.stray || (row.names.size() <= 2 && !usual_length)));
}

/// Whether every row opens with a name that is used nowhere else.
bool opens_uniquely(Rows rows, const Uses& uses, std::size_t fewest_rows = 3) {
  return rows.size() >= fewest_rows && std::ranges::all_of(rows, [&](const Row& row) {
           return !row.labelled && !row.from_list && row.names.size() > 2 && uses.once(row.names[0]);
         });
}

/// Names in the first column and numbers in the others, or the reverse.
bool has_label_column(Rows rows, const Uses& uses) {
  if (!opens_uniquely(rows, uses, 2)) return false;
  const bool numbered = is_number(rows[0].names[0]);
  return std::ranges::all_of(rows, [&](const Row& row) { return is_number(row.names[0]) == numbered; }) &&
         every_name(
             rows, [&](const Name& name) { return is_number(name) != numbered; }, 1);
}

void drop_label_column(Sheet& sheet, Warnings& warnings) {
  const Name& first = sheet.rows[0].names[0];
  warnings.add(first.place, "label_column",
               "the first column, from " + shown(first.text) + " down, is read as labels and not as points; if it is " +
                   "part of each line, " + std::string(how_to_overrule));
  for (Row& row : sheet.rows) row.names.erase(row.names.begin());
}

/// A first row that shares nothing with rows that all share something with each other.
void check_first_row(const Sheet& sheet, const Uses& uses, Warnings& warnings) {
  if (sheet.rows.size() < 3 || sheet.rows[0].from_list || !sheet.declarations.empty()) return;
  const Rows first = Rows(sheet.rows).first(1);
  const Rows rest = Rows(sheet.rows).subspan(1);
  const auto recurs = [&](const Name& name) { return !uses.once(name); };
  const auto meets_another = [&](const Row& row) { return std::ranges::any_of(row.names, recurs); };
  if (!std::ranges::all_of(rest, meets_another) || every_name(first, is_number)) return;
  const auto shared = std::ranges::count_if(first[0].names, recurs);
  const bool close_knit = every_name(rest, recurs, opens_uniquely(rest, uses) ? 1 : 0);
  if (shared > 0 && !(close_knit && 2 * shared < std::ssize(first[0].names))) return;
  const std::string message = "this row shares " + std::string(shared == 0 ? "no points" : "few points") +
                              " with the others, so it may be a title or header; if so start it with `#`, and if not " +
                              std::string(how_to_overrule);
  if (close_knit && !every_name(first, is_letter)) fail(first[0].names[0].place, message);
  warnings.add(first[0].names[0].place, "title", message);
}

/// `124 235 346`: no name recurs, but their characters do.
void check_run_together(const Sheet& sheet, const Uses& uses, Warnings& warnings) {
  std::set<char32_t> alphabet;
  std::set<std::size_t> lengths;
  std::size_t total = 0;
  for (const Row& row : sheet.rows) {
    for (const Name& name : row.names) {
      const std::u32string text = characters(name.text);
      if (!uses.once(name) || name.quoted || std::set(text.begin(), text.end()).size() < text.size()) return;
      alphabet.insert(text.begin(), text.end());
      lengths.insert(text.size());
      total += text.size();
    }
  }
  const bool numbers = every_name(sheet.rows, is_number);
  if (total == alphabet.size() || *lengths.begin() < 2 || (!numbers && lengths.size() > 1)) return;
  const Name& first = sheet.rows[0].names[0];
  const std::string message = shown(first.text) + " may be a whole line written without spaces; if so separate its " +
                              "points and give each line a row, and if not list the points in a `points:` row";
  if (*lengths.begin() > 2 && (numbers || total >= 2 * alphabet.size())) fail(first.place, message);
  warnings.add(first.place, "run_together", message);
}

void check_single_column(const Sheet& sheet) {
  const auto single = [](const Row& row) {
    return !row.from_list && row.names.size() == 1 && characters(row.names[0].text).size() > 2;
  };
  if (sheet.rows.size() < 2 || !std::ranges::all_of(sheet.rows, single)) return;
  fail(sheet.rows[0].names[0].place, "every row is one name, like " + shown(sheet.rows[0].names[0].text) +
                                         "; separate a line's points with spaces or commas, outside any quotes, or "
                                         "list the points in a `points:` row");
}

void check_matrix(const Sheet& sheet) {
  if (sheet.rows[0].names.size() > 2 &&
      every_name(sheet.rows, [](const Name& n) { return n.text == "0" || n.text == "1"; })) {
    fail(sheet.rows[0].names[0].place, "this looks like a matrix of 0s and 1s; give each line as a list of its points");
  }
}

/// Punctuation meant as a separator, and the odd name among numbers or the odd word among letters.
void check_odd_names(const Sheet& sheet, const Uses& uses, Warnings& warnings) {
  std::size_t all = 0;
  std::size_t numbers = 0;
  std::size_t letters = 0;
  for (const Row& row : sheet.rows) {
    all += row.names.size();
    numbers += std::ranges::count_if(row.names, is_number);
    letters += std::ranges::count_if(row.names, is_letter);
  }
  const std::set<std::string_view> blanks{"NA", "NaN", "nan", "None", "null", "NULL"};
  const auto is_odd = [&](const Name& name) {
    if (!name.quoted && name.text.find_first_not_of("|-*/\\&=>.") == std::string::npos) return true;
    if (!name.quoted && blanks.contains(name.text)) return true;
    return uses.once(name) && ((4 * numbers > 3 * all && !is_number(name)) || (4 * letters > 3 * all && is_word(name)));
  };
  for (const Row& row : sheet.rows) {
    for (const Name& name : row.names) {
      if (is_odd(name))
        warnings.add(name.place, "odd_name", shown(name.text) + " is read as a point, though it is unlike the others");
    }
  }
}

}  // namespace

void join_cells(Sheet& sheet, Warnings& warnings) {
  std::vector<Row> cells;
  for (const Row& row : sheet.rows) cells.push_back(has_cells(row) ? by_cells(row) : row);
  const Uses uses(cells, {});
  const auto recurring_phrase = [&](const Name& cell) {
    return is_phrase(cell) && !uses.once(cell) && cell.text.find_first_not_of("0123456789 ") != std::string::npos;
  };
  if (every_name(cells, [&](const Name& cell) { return !recurring_phrase(cell); })) return;
  for (const Row& row : cells) {
    const auto phrase = std::ranges::find_if(row.names, recurring_phrase);
    if (phrase == row.names.end()) continue;
    warnings.add(phrase->place, "spaces_in_names",
                 shown(phrase->text) + " is read as one point, and so is every other cell with a space in it; " +
                     "quote such names to say so");
    break;
  }
  for (std::vector<Row>* rows : {&sheet.rows, &sheet.declarations})
    std::ranges::transform(*rows, rows->begin(), by_cells);
}

void drop_counts(Sheet& sheet, Warnings& warnings) {
  const auto is_count = [](const Row& row) { return row.labelled && row.names.size() == 1 && is_number(row.names[0]); };
  const auto is_plain = [](const Row& row) { return !row.labelled && row.names.size() > 1; };
  const bool are_lines_plain =
      std::ranges::any_of(sheet.rows, is_plain) &&
      std::ranges::all_of(sheet.rows, [&](const Row& row) { return is_count(row) || is_plain(row); });
  std::erase_if(sheet.rows, [&](const Row& row) {
    if (!are_lines_plain || !is_count(row)) return false;
    warnings.add(row.names[0].place, "title",
                 "this row is skipped as a count; if it is a line of one point, remove its label");
    return true;
  });
  for (const Row& row : sheet.declarations) {
    const std::string& text = row.names[0].text;
    const std::size_t dash = text.find('-', 1);
    const bool is_range =
        dash != std::string::npos && is_integer(text.substr(0, dash)) && is_integer(text.substr(dash + 1));
    if (row.names.size() > 1 || !(is_range || is_count(row))) continue;
    warnings.add(row.names[0].place, "odd_name",
                 shown(text) + " is read as the name of one point; write a range as `1..9`");
  }
}

void drop_headings(Sheet& sheet, Warnings& warnings) {
  constexpr std::size_t most_headings = 4;
  for (std::size_t headings = 0; headings <= most_headings && headings + 2 <= sheet.rows.size(); ++headings) {
    const Rows body = Rows(sheet.rows).subspan(headings);
    const Uses below(body, sheet.declarations);
    const bool labels = has_label_column(body, below);
    const auto is_heading = [&](const Row& row) { return stands_out(row, body, labels ? 1 : 0, below); };
    if (headings == 0 ? !labels : !std::ranges::all_of(Rows(sheet.rows).first(headings), is_heading)) continue;
    // Rows with nothing in common give no sign of which is the odd one out.
    if (every_name(body, [&](const Name& name) { return below.once(name); })) return;
    for (const Row& row : Rows(sheet.rows).first(headings)) {
      warnings.add(row.names[0].place, "title",
                   "this row is skipped as a title or header; start it with `#` to say so, or if it is a line, " +
                       std::string(how_to_overrule));
    }
    sheet.rows.erase(sheet.rows.begin(), sheet.rows.begin() + static_cast<std::ptrdiff_t>(headings));
    if (labels) drop_label_column(sheet, warnings);
    return;
  }
}

void check_plausible(const Sheet& sheet, Warnings& warnings) {
  if (sheet.rows.empty()) return;
  const Uses uses(sheet);
  check_matrix(sheet);
  check_first_row(sheet, uses, warnings);
  check_run_together(sheet, uses, warnings);
  if (sheet.declarations.empty()) check_single_column(sheet);
  check_odd_names(sheet, uses, warnings);
  if (opens_uniquely(sheet.rows, uses) && every_name(
                                              sheet.rows, [&](const Name& name) { return !uses.once(name); }, 1)) {
    warnings.add(sheet.rows[0].names[0].place, "label_column",
                 "each name in the first column is on one line only; if they are labels, put a colon after each");
  }
  for (const Row& row : sheet.rows) {
    const auto spaced = std::ranges::find_if(row.names, &Name::after_space);
    if (spaced == row.names.end() || !has_cells(row)) continue;
    warnings.add(spaced->place, "mixed_separators",
                 "this row is one line, divided at its spaces as well as its other separators; quote a name that " +
                     std::string("holds a space"));
  }
}

}  // namespace quod::detail
