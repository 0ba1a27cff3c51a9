// Saying why something is undefined: what happened, for which values, and what to do about it.
#pragma once

#include <initializer_list>
#include <string>

#include "eval/machine.hpp"

namespace quod::proofs::eval {

/// A variable in scope.
struct Binding {
  Var variable;
  Operand place;                        ///< It has no code.
  std::vector<const Binding*> sources;  ///< The variables that its value is worked out from.
  int depth = 0;                        ///< It changes only when the loop at this depth moves on.
  bool lazy = false;                    ///< Whether it may hold a set that is not built.
  bool shown = true;                    ///< Whether messages name it.
};

class Failure : public Undefined {
 public:
  Failure(const std::string& what, const std::vector<std::string>& facts, const std::string& hint, const Span& where);

  std::string what_happened;
  std::vector<std::string> facts;  ///< Each like `n = 0`.
  std::string hint;
};

/// The text of a term in backquotes, or `otherwise` for one that nobody wrote.
[[nodiscard]] std::string quoted(const Term& term, const std::string& otherwise);

/// A place in compiled code that may be undefined.
struct Site {
  struct Argument {
    std::size_t index;
    Value value;
  };

  const Machine* machine = nullptr;
  Term term;
  std::vector<const Binding*> uses;
  bool before_its_guard = false;  ///< It is in a binder's clause, and the `where` looks meant to protect it.

  /// `what` is a predicate for the term as subject: "divides by zero".
  [[noreturn]] void fail(const std::string& what, std::initializer_list<Argument> arguments,
                         const std::string& hint) const;
  /// `sentence` stands alone.
  [[noreturn]] void report(const std::string& sentence, std::initializer_list<Argument> arguments,
                           const std::string& hint) const;
  /// Passes on a failure inside the definition that is called here, with the caller's values.
  [[noreturn]] void pass_on(const Failure& failure) const;

  /// The text of an argument, for use in a hint.
  [[nodiscard]] std::string text(std::size_t argument) const;
  [[nodiscard]] std::string show(const Value& value, const Type& type) const;
};

}  // namespace quod::proofs::eval
