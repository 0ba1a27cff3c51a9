// The closed steps of a search, compiled so that they can be run one at a time.
#pragma once

#include "eval/splitter.hpp"

namespace quod::proofs::eval {

/// A later guard that says where a choice must lie, in terms of names that are known before it.
struct Clue {
  enum class Kind : std::uint8_t { Is, In, AtLeast, AtMost };

  Kind kind;
  Operand value;
  int shift = 0;  ///< Added to a bound, to make it inclusive.
};

struct Stage {
  Step step;
  Operand term;
  Value* slot = nullptr;  ///< Null for a guard, a split, and a name that needs no work.
  Splitter* splitter = nullptr;
  std::vector<Clue> clues;
  std::int64_t cost = 1;
};

class Plan {
 public:
  Plan(const Steps& steps, Budget& budget, Scrutiny scrutiny, const Qualified& qualified);

  [[nodiscard]] const std::vector<Stage>& stages() const { return stages_; }
  /// Runs a name or a guard. Returns whether to go on to the next stage.
  [[nodiscard]] bool passes(const Stage& stage) const;
  /// The set that a `Member` stage chooses from, less members that a later guard is sure to reject.
  [[nodiscard]] Value candidates(const Stage& stage) const;
  /// What the slots hold now.
  [[nodiscard]] Bindings choices() const;

 private:
  Machine machine_;
  std::vector<Stage> stages_;
};

/// The members of an arbitrary type of this size.
[[nodiscard]] Value carrier_of(std::size_t size);

}  // namespace quod::proofs::eval
