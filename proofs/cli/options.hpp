// The options that several commands share. Each writes to what it is given, which must outlive it.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "runner/supervisor.hpp"

namespace quod::proofs {

/// Throws `UsageError` unless the text is a whole number of at least `least`.
[[nodiscard]] std::size_t whole_number(const std::string& text, std::size_t least);

[[nodiscard]] Option flag_option(std::string name, std::string help, bool& given);
[[nodiscard]] Option text_option(std::string name, std::string value, std::string help, std::string& text);
[[nodiscard]] Option list_option(std::string name, std::string value, std::string help, std::vector<std::string>& all);
[[nodiscard]] Option required_argument(std::string name, std::string help, std::string& text);

[[nodiscard]] Option format_option(std::string& format, const std::vector<std::string>& choices);
[[nodiscard]] Option use_option(std::vector<std::string>& uses);
[[nodiscard]] Option jobs_option(Limits& limits);
[[nodiscard]] Option timeout_option(Limits& limits);
[[nodiscard]] Option memory_option(Limits& limits);

}  // namespace quod::proofs
