// What the work on one claim keeps between questions.
#pragma once

#include "core/program.hpp"
#include "eval/evaluator.hpp"
#include "solver/solver.hpp"

namespace quod::proofs {

class Workspace {
 public:
  /// `budget` is the whole claim's.
  Workspace(const Program& program, const Budget& budget);

  const Program& program;
  const Budget budget;
  Z3 z3;

  /// Evaluates where nothing undefined is expected. Throws `Limit` or `Undefined`.
  [[nodiscard]] Value evaluate(const Term& term, const Bindings& bindings, const Budget& allowed);
  [[nodiscard]] std::optional<Value> try_evaluate(const Term& term, const Bindings& bindings, std::int64_t steps);
  [[nodiscard]] Encoding encoding(const Reach& reach = {});

 private:
  Budget evaluation_budget_;
  Evaluator evaluator_;
};

}  // namespace quod::proofs
