// The reference meaning of the language. Every function here throws `Undefined` or `Limit`; none guesses.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/budget.hpp"
#include "core/program.hpp"

namespace quod::proofs {

/// Something undefined happened. The message says what, with the values that caused it, and suggests a remedy.
class Undefined : public std::runtime_error {
 public:
  Undefined(const std::string& message, const Span& where) : std::runtime_error(message), span(where) {}
  Span span;
};

enum class Scrutiny : std::uint8_t {
  Strict,    ///< A quantifier whose steps or body are `partial` visits every binding, so no error is missed.
  Trusting,  ///< Nothing undefined can happen, or it does not matter: stop at the first witness, and skip `Within`.
};

/// Compiles terms, and keeps the values of closed ones. The functions it makes must not outlive it.
class Evaluator {
 public:
  using Function = std::function<Value(std::span<const Value> arguments)>;
  /// Receives the outputs for one binding, and returns whether to go on.
  using Visitor = std::function<bool(std::span<const Value> outputs)>;
  /// Returns false if the visitor stopped it.
  using Walk = std::function<bool(std::span<const Value> arguments, const Visitor& visit)>;

  /// Work is charged to `budget`, which the caller may assign anew between calls. Error messages write values as
  /// `qualified` requires.
  Evaluator(Budget& budget, Scrutiny scrutiny, const Qualified& qualified = {});
  ~Evaluator();

  /// The value, fully built. A term is compiled once, however often it is evaluated. The last binding of a variable
  /// counts.
  [[nodiscard]] Value evaluate(const Term& term, const Bindings& bindings = {});

  [[nodiscard]] Function compile(const Term& term, const std::vector<Var>& parameters);
  /// Visits the bindings of `steps` in the language's order. An infinite domain is walked until the visitor stops.
  [[nodiscard]] Walk compile(const Steps& steps, const std::vector<Term>& outputs, const std::vector<Var>& parameters);

 private:
  class Machine;
  std::unique_ptr<Machine> machine_;
};

}  // namespace quod::proofs
