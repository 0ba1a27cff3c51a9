// quod ask EXPR
#include <memory>

#include "cli/claims.hpp"
#include "cli/options.hpp"
#include "syntax/reader.hpp"

namespace quod::proofs {
namespace {

struct AskOptions {
  std::string expression;
  std::vector<std::string> uses;
  ClaimOptions claims{.summary = false};
};

int run_ask(const AskOptions& given) {
  const Program program = read_question(given.expression, given.uses);
  return check_and_report(agenda_of({&program, 1}), given.claims).exit_code;
}

}  // namespace

Command ask_command() {
  const auto given = std::make_shared<AskOptions>();
  std::vector<Option> own = {required_argument("EXPR", "A formula or a value, in quotes", given->expression),
                             use_option(given->uses)};
  return {.name = "ask",
          .summary = "Prove or refute one formula, or compute one value",
          .options = given->claims.after(std::move(own), {"text", "json"}),
          .run = [given] { return run_ask(*given); },
          .takes_expression = true};
}

}  // namespace quod::proofs
