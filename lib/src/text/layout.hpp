// The third stage of reading a line file: telling the lines from what people put around them.
// Whatever is guessed is said in a warning, and what cannot be guessed is an error.
#pragma once

#include "text/rows.hpp"

namespace quod::detail {

/// Joins the words of a cell such as `New York` into one name, if that is what the file seems to mean.
void join_cells(Sheet& sheet, Warnings& warnings);

/// Skips rows such as `lines: 7` among lines that have no labels.
void drop_counts(Sheet& sheet, Warnings& warnings);

/// Removes title and header rows, and a first column that only labels the rows.
void drop_headings(Sheet& sheet, Warnings& warnings);

/// Objects to files that parse but are probably not lists of points, such as `124 235 346`.
void check_plausible(const Sheet& sheet, Warnings& warnings);

}  // namespace quod::detail
