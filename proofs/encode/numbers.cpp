#include "encode/numbers.hpp"

#include <algorithm>

namespace quod::proofs {
namespace {

constexpr std::int64_t most_cases = 300;
constexpr std::int64_t highest_degree = 64;

Formula by_cases(Formula subject, const std::function<Formula(const Integer&)>& outcome) {
  Formula result = outcome(*subject->range.high);
  for (Integer value = *subject->range.high - 1; value >= *subject->range.low; value = value - 1) {
    const Formula applies = same(subject, value);
    if (!applies.is_false()) result = ite(applies, outcome(value), result);
  }
  return result;
}

Formula natural_function(Context& context, const std::string& name, Formulas arguments) {
  return greater(context.named_function(name, std::move(arguments)), context.number(0));
}

const Formulas* made_by(const Context& context, Formula formula, char operation) {
  const auto found = context.origins.find(formula.get());
  return found != context.origins.end() && found->second.operation == operation ? &found->second.operands : nullptr;
}

/// The xor of the low `width` binary digits.
Formula xor_of_digits(Context& context, Formula a, Formula b, std::size_t width) {
  Formulas digits;
  for (std::size_t i = 0; i < width; ++i) {
    const Integer place = power(2, static_cast<std::int64_t>(i));
    const Formula of_a = same(a / place % 2, 1);
    digits.push_back(indicator(!same(of_a, same(b / place % 2, 1))) * place);
  }
  return context.store.sum(digits);
}

Formula unknown_xor(Context& context, Formula a, Formula b) {
  const Formula result = natural_function(context, "xor", {a, b});
  const Formula parity = same(result % 2, (a + b) % 2);
  const Formula size = absolute(a - b) <= result && result <= a + b;
  const Formula swapped = same(result, natural_function(context, "xor", {b, a}));
  context.axiom(implies(a >= 0 && b >= 0, parity && size && swapped && implies(same(a, b), is_zero(result))));
  return result;
}

}  // namespace

Formula falling_power(Formula n, std::int64_t count) {
  Formula product = n->store->number(1);
  for (std::int64_t i = 0; i < count; ++i) product = product * (n - i);
  return product;
}

Integer factorial(std::int64_t n) { return n <= 1 ? Integer(1) : factorial(n - 1) * n; }

Formula exact_quotient(Context& context, Formula multiple, const Integer& divisor) {
  const Formula rounded = multiple / divisor;
  if (!multiple->finite) context.axiom(same(rounded * divisor, multiple));
  return rounded;
}

Formula remainder(Context& context, Formula a, Formula b) {
  const Formula result = a % b;
  if (!b.constant()) context.origins.insert({result.get(), {'%', {a, b}}});
  return result;
}

Formula raise(Context& context, Formula base, Formula exponent) {
  const auto to_the = [&](const Integer& times) {
    if (const auto fixed = base.constant()) return context.number(power(*fixed, std::max(times, Integer(0))));
    if (times > highest_degree) throw Unsupported("a very high power of an unknown");
    Formula product = context.number(1);
    for (Integer i = 0; i < times; i = i + 1) product = product * base;
    return product;
  };
  if (exponent->range.has_at_most(base.constant() ? most_cases : highest_degree)) return by_cases(exponent, to_the);
  if (base.constant() == Integer(-1)) return ite(is_zero(exponent % 2), context.number(1), base);
  context.approximate("a power with an unknown exponent");
  const auto at = [&](Formula times) {
    const Formula value = context.named_function("power", {base, times});
    context.axiom(implies(is_zero(times), same(value, 1)));
    context.axiom(implies(times >= 0, implies(base >= 1, value >= 1) && implies(base >= 2, times < value)));
    return value;
  };
  const Formula result = at(exponent);
  context.axiom(implies(exponent >= 1, same(result, base * at(exponent - 1))));
  return result;
}

Formula common_divisor(Context& context, Formula a, Formula b) {
  if (a.constant() && b.constant()) return context.number(gcd(*a.constant(), *b.constant()));
  const Formula size_of_a = absolute(a);
  const Formula largest = greater(size_of_a, absolute(b));
  const auto fixed = a.constant() ? a.constant() : b.constant();
  const auto limit = fixed && *fixed != 0 ? std::optional(abs(*fixed)) : largest->range.high;
  if (limit && *limit <= most_cases) {
    Formula result = context.number(1);
    for (Integer d = 2; d <= *limit; d = d + 1) {
      const Formula divides_a = is_zero(a % d);
      result = ite(divides_a && is_zero(b % d), context.number(d), result);
    }
    return only_if(largest >= 1, result);
  }
  context.approximate("the gcd of large numbers");
  const auto of = [&](Formula x, Formula y) { return natural_function(context, "gcd", {x, y}); };
  const Formula result = of(a, b);
  for (const auto& [x, y] : {std::pair(a, b), std::pair(b, a)}) {
    for (const Formula other : {x, -x, x - y, y - x, x + y}) {
      context.axiom(same(result, of(other, y)));
      context.axiom(same(result, of(y, other)));
    }
    context.axiom(implies(is_zero(y), same(result, absolute(x))));
    context.axiom(implies(!is_zero(x), result >= 1 && result <= absolute(x)));
    if (const Formulas* division = made_by(context, x, '%')) {
      const Formula by_other = same((*division)[1], y) && !is_zero(y);
      context.axiom(implies(by_other, same(result, of((*division)[0], y))));
    }
  }
  return result;
}

Formula binomial(Context& context, Formula n, Formula k) {
  if (n.constant() && k->range.has_at_most(most_cases)) {
    return by_cases(k, [&](const Integer& each) { return context.number(choose(*n.constant(), each)); });
  }
  if (n->range.has_at_most(highest_degree) && k->range.has_at_most(highest_degree)) {
    return by_cases(n, [&](const Integer& each) { return binomial(context, context.number(each), k); });
  }
  if (const auto fixed = k.constant(); fixed && *fixed <= highest_degree) {
    if (*fixed < 0) return context.number(0);
    const std::int64_t count = *fixed->small();
    return only_if(n >= 0, exact_quotient(context, falling_power(n, count), factorial(count)));
  }
  context.approximate("`choose` of large numbers");
  const auto of = [&](Formula top, Formula bottom) {
    const Formula value = natural_function(context, "choose", {top, bottom});
    const Formula inside = bottom >= 0 && bottom <= top;
    context.axiom(same(inside, value >= 1));
    context.axiom(implies(inside && (is_zero(bottom) || same(bottom, top)), same(value, 1)));
    return value;
  };
  const Formula result = of(n, k);
  const Formula with_last = of(n - 1, k - 1);
  context.axiom(implies(n >= 1, same(result, with_last + of(n - 1, k))));
  context.axiom(same(result, of(n, n - k)));
  return result;
}

Formula exclusive_or(Context& context, Formula a, Formula b) {
  if (!a->range.high && b->range.high) std::swap(a, b);
  if (a->range.high && b->range.high) {
    return xor_of_digits(context, a, b, std::max(a->range.high->width(), b->range.high->width()));
  }
  if (a->range.high) {
    const Integer above = power(2, static_cast<std::int64_t>(a->range.high->width()));
    const Formula high_digits = b / above * above;
    return high_digits + xor_of_digits(context, a, b, a->range.high->width());
  }
  // Operands are gathered, sorted and cancelled in pairs, so that the usual laws need no axioms.
  context.approximate("the xor of numbers of any size");
  Formulas operands;
  for (const Formula side : {a, b}) {
    const Formulas* inner = made_by(context, side, '^');
    for (const Formula operand : inner != nullptr ? *inner : Formulas{side}) {
      if (std::erase_if(operands, [&](Formula other) { return other.is(operand); }) == 0) operands.push_back(operand);
    }
  }
  if (operands.empty()) return context.number(0);
  std::ranges::sort(operands, {}, [](Formula operand) { return operand->id; });
  Formula result = operands[0];
  for (std::size_t i = 1; i < operands.size(); ++i) result = unknown_xor(context, result, operands[i]);
  if (operands.size() > 1) context.origins.insert({result.get(), {'^', operands}});
  return result;
}

}  // namespace quod::proofs
