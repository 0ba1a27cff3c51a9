// Text for a spreadsheet.
#pragma once

#include <string>
#include <string_view>

namespace quod::proofs {

/// Quoted and on one line. Text that a spreadsheet would run as a formula gets an apostrophe before it.
[[nodiscard]] std::string csv_cell(std::string_view text);

}  // namespace quod::proofs
