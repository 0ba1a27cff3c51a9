// The operations that take or give sets which need not be built.
#include "eval/compiler.hpp"
#include "eval/sets.hpp"

namespace quod::proofs::eval {
namespace {

/// `doing` is what the site does to the set: "counts".
void require_finite(const Value& set, const Site& site, const std::string& doing) {
  const Size size = size_of(set);
  if (size.infinite()) site.fail(doing + " an infinite set", {}, "use a finite part of it, such as a range");
  if (!size.finite()) throw Limit(quoted(site.term, "the claim") + " " + doing + " a set that may be infinite");
}

Operand length(Compiler& compiler, const Term& term) {
  const Term& whole = term->arguments[0];
  return compiler.node([operand = compiler.lazy(whole), stride = whole->type.is(Type::Kind::Map) ? 2U : 1U,
                        site = compiler.site(term), budget = compiler.budget]() -> Value {
    const Value& value = operand();
    if (value.is_list()) return static_cast<std::int64_t>(value.items().size() / stride);
    require_finite(value, *site, "counts");
    return count_members(value, *budget);
  });
}

Value apply(const Site& site, std::vector<Value>& arguments, Budget& budget) {
  const auto second = [&] { return arguments.size() > 1 ? std::optional(arguments[1].integer()) : std::nullopt; };
  switch (site.term->op) {
    case Op::Union: return combine(Combination::Union, arguments[0], arguments[1], budget);
    case Op::Intersection: return combine(Combination::Intersection, arguments[0], arguments[1], budget);
    case Op::Difference: return combine(Combination::Difference, arguments[0], arguments[1], budget);
    case Op::Naturals: return interval(0, std::nullopt);
    case Op::Integers: return interval(std::nullopt, std::nullopt);
    case Op::Range: return interval(arguments[0].integer(), second());
    case Op::Subsets: return subsets(arguments[0], second());
    case Op::Sequences: return sequences(arguments[0], second());
    case Op::Product: return product(arguments);
    case Op::Permutations: require_finite(arguments[0], site, "orders"); return permutations(arguments[0], budget);
    default: break;
  }
  if (!size_of(arguments[0]).finite()) {
    throw Limit("a map in " + quoted(site.term, "the claim") + " may have infinitely many keys");
  }
  const Value& keys = built(arguments[0], budget);
  Value::admit(2 * keys.weight());
  budget.spend(static_cast<std::int64_t>(2 * keys.items().size()));
  return maps(keys, arguments[1]);
}

}  // namespace

Operand compile_domain(Compiler& compiler, const Term& term) {
  if (term->op == Op::Len) return length(compiler, term);
  std::vector<Operand> operands;
  for (const Term& argument : term->arguments) operands.push_back(compiler.lazy(argument));
  return compiler.node([operands, site = compiler.site(term), budget = compiler.budget,
                        arguments = std::vector<Value>(operands.size())]() mutable {
    for (std::size_t i = 0; i < operands.size(); ++i) arguments[i] = operands[i]();
    budget->spend(2);
    return apply(*site, arguments, *budget);
  });
}

}  // namespace quod::proofs::eval
