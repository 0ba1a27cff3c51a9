// Operations on integers, and `min` and `max` of two values.
#include <fmt/core.h>

#include <algorithm>

#include "eval/compiler.hpp"

namespace quod::proofs::eval {
namespace {

/// How the time of an operation grows with the length of large numbers.
enum class Cost : std::uint8_t { Sum, Product, SquareOfResult };

template <Cost Kind, typename Operation>
Operand binary(Compiler& compiler, const Term& term, Operation operation) {
  const Operand a = compiler.value(term->arguments[0]);
  const Operand b = compiler.value(term->arguments[1]);
  return compiler.node([a, b, operation, budget = compiler.budget] {
    const Value& x = a();
    const Value& y = b();
    if (Kind != Cost::SquareOfResult && x.is_small() && y.is_small()) return Value(operation(x.integer(), y.integer()));
    charge_product(*budget, x.weight(), Kind == Cost::Sum ? 1 : y.weight());
    Value result = operation(x.integer(), y.integer());
    charge_product(*budget, result.weight(), Kind == Cost::SquareOfResult ? result.weight() : 1);
    return result;
  });
}

[[noreturn]] void divides_by_zero(const Site& site) {
  site.fail("divides by zero", {{1, 0}}, fmt::format("guard it, as in `where {} != 0`", site.text(1)));
}

[[noreturn]] void is_negative(const Site& site, const char* what, std::size_t argument, const Integer& n) {
  site.fail(what, {{argument, n}}, fmt::format("guard it, as in `where {} >= 0`", site.text(argument)));
}

Operand partial_operation(Compiler& compiler, const Term& term) {
  const Site* site = compiler.site(term);
  switch (term->op) {
    case Op::Divide:
      return binary<Cost::Product>(compiler, term, [site](const Integer& x, const Integer& y) {
        if (y == 0) divides_by_zero(*site);
        return x / y;
      });
    case Op::Modulo:
      return binary<Cost::Product>(compiler, term, [site](const Integer& x, const Integer& y) {
        if (y == 0) divides_by_zero(*site);
        return x % y;
      });
    case Op::Power:
      return binary<Cost::SquareOfResult>(compiler, term, [site](const Integer& x, const Integer& y) {
        if (y < 0) is_negative(*site, "has a negative power", 1, y);
        return power(x, y);
      });
    default:
      return binary<Cost::Sum>(compiler, term, [site](const Integer& x, const Integer& y) {
        if (x < 0 || y < 0) is_negative(*site, "takes the xor of a negative number", x < 0 ? 0 : 1, x < 0 ? x : y);
        return x ^ y;
      });
  }
}

Operand unary(Compiler& compiler, const Term& term) {
  return compiler.node(
      [a = compiler.value(term->arguments[0]), negate = term->op == Op::Negate, budget = compiler.budget] {
        const Value& x = a();
        charge(*budget, x.weight());
        return Value(negate ? -x.integer() : abs(x.integer()));
      });
}

Operand extreme_of_two(Compiler& compiler, const Term& term) {
  const std::vector<Operand> parts = compiler.values(term->arguments);
  return compiler.node(
      [a = parts[0], b = parts[1], lesser = term->op == Op::Lesser, budget = compiler.budget]() -> const Value& {
        const Value& x = a();
        const Value& y = b();
        charge(*budget, std::min(x.weight(), y.weight()));
        return (x < y) == lesser ? x : y;
      });
}

}  // namespace

Operand compile_arithmetic(Compiler& compiler, const Term& term) {
  Budget* budget = compiler.budget;
  switch (term->op) {
    case Op::Add: return binary<Cost::Sum>(compiler, term, std::plus());
    case Op::Subtract: return binary<Cost::Sum>(compiler, term, std::minus());
    case Op::Multiply: return binary<Cost::Product>(compiler, term, std::multiplies());
    case Op::Gcd:
      return binary<Cost::Product>(compiler, term, [budget](const Integer& x, const Integer& y) {
        budget->spend(static_cast<std::int64_t>(x.width() + y.width()) / 8);
        return gcd(x, y);
      });
    case Op::Choose:
      return binary<Cost::SquareOfResult>(compiler, term, [budget](const Integer& n, const Integer& k) {
        Integer ways = choose(n, k);
        budget->spend(ways == 0 ? 1 : 4 * std::min(k, n - k).small().value_or(0));
        return ways;
      });
    case Op::Negate:
    case Op::Abs: return unary(compiler, term);
    case Op::Lesser:
    case Op::Greater: return extreme_of_two(compiler, term);
    default: return partial_operation(compiler, term);
  }
}

}  // namespace quod::proofs::eval
