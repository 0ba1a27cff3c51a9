// Connectives, comparisons, and the checks that a value is in its domain.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "eval/compiler.hpp"
#include "eval/sets.hpp"

namespace quod::proofs::eval {
namespace {

void flatten(Op op, const Term& term, std::vector<Term>& parts) {
  for (const Term& argument : term->arguments) {
    if (argument->op == op) {
      flatten(op, argument, parts);
    } else {
      parts.push_back(argument);
    }
  }
}

/// `and` stops at a false part, `or` at a true one.
template <bool Decisive>
Operand connective(Compiler& compiler, const Term& term) {
  std::vector<Term> terms;
  flatten(term->op, term, terms);
  const std::vector<Operand> parts = compiler.values(terms);
  if (parts.size() == 2) {
    return compiler.node([a = parts[0], b = parts[1]] { return a.test() == Decisive ? Decisive : b.test(); });
  }
  return compiler.node([parts] {
    for (const Operand& part : parts) {
      if (part.test() == Decisive) return Decisive;
    }
    return !Decisive;
  });
}

template <typename Relation>
Operand relation(Compiler& compiler, const Term& term, Relation holds) {
  const Operand a = compiler.value(term->arguments[0]);
  const Operand b = compiler.value(term->arguments[1]);
  return compiler.node([a, b, holds, budget = compiler.budget] {
    const Value& x = a();
    const Value& y = b();
    if (!x.is_small()) charge(*budget, std::min(x.weight(), y.weight()));
    return holds(x, y);
  });
}

Operand set_relation(Compiler& compiler, const Term& term, bool (*holds)(const Value&, const Value&, Budget&)) {
  const Operand a = compiler.lazy(term->arguments[0]);
  const Operand b = compiler.lazy(term->arguments[1]);
  return compiler.node([a, b, holds, budget = compiler.budget] {
    const Value& x = a();
    return holds(x, b(), *budget);
  });
}

bool is_proper_subset(const Value& left, const Value& right, Budget& budget) {
  return is_subset(left, right, budget) && !is_subset(right, left, budget);
}

/// Tests the value of `member` against a set without making the set, where its form allows.
Operand membership(Compiler& compiler, const Operand& member, const Term& set) {
  const bool varies = !set->free.empty();
  if (set->op == Op::Range) {
    const std::vector<Operand> ends = compiler.values(set->arguments);
    return compiler.node([member, low = ends[0], high = ends[1]] {
      const Value& x = member();
      const bool above = low() <= x;
      return x <= high() && above;
    });
  }
  if (varies && Op::Union <= set->op && set->op <= Op::Difference) {
    const auto how = static_cast<Combination>(static_cast<int>(set->op) - static_cast<int>(Op::Union));
    const Operand a = compiler.lazy(set->arguments[0]);
    const Operand b = compiler.lazy(set->arguments[1]);
    return compiler.node([member, a, b, how, budget = compiler.budget] {
      const Value& x = member();
      const Value& left = a();
      const Value& right = b();
      const bool in_left = contains(left, x, *budget);
      return in_left == (how == Combination::Union) ? in_left : keeps(how, in_left, contains(right, x, *budget));
    });
  }
  return compiler.node(
      [member, domain = compiler.lazy(set), is_sequence = set->type.is(Type::Kind::Seq), budget = compiler.budget] {
        const Value& x = member();
        const Value& all = domain();
        if (!is_sequence) return contains(all, x, *budget);
        charge(*budget, all.weight());
        return std::ranges::find(all.items(), x) != all.items().end();
      });
}

Operand distinct(Compiler& compiler, const Term& term) {
  constexpr std::size_t few = 8;
  const std::vector<Operand> parts = compiler.values(term->arguments);
  if (parts.size() > few) {
    return compiler.node([parts, budget = compiler.budget] {
      std::vector<Value> values;
      for (const Operand& part : parts) values.push_back(part());
      sort_uniquely(values, *budget);
      return values.size() == parts.size();
    });
  }
  return compiler.node([parts, budget = compiler.budget] {
    std::array<const Value*, few> seen;
    std::size_t count = 0;
    std::size_t weight = 0;
    bool differ = true;
    for (const Operand& part : parts) {
      const Value& value = part();
      weight += value.weight();
      for (std::size_t i = 0; differ && i < count; ++i) differ = value != *seen[i];
      seen[count++] = &value;
    }
    charge(*budget, weight);
    return differ;
  });
}

Operand within(Compiler& compiler, const Term& term) {
  if (compiler.machine.scrutiny == Scrutiny::Trusting || !term->partial) return compiler.lazy(term->arguments[0]);
  const Operand value = compiler.value(term->arguments[0]);
  Value* slot = &compiler.machine.slots.emplace_back();
  const Operand inside = membership(compiler, {.slot = slot}, term->arguments[1]);
  return compiler.node([value, slot, inside, site = compiler.site(term)]() -> const Value& {
    *slot = value();
    if (inside.test()) return *slot;
    const Node& check = *site->term;
    site->report(fmt::format("{} would be {}, which is outside {},", check.note, site->show(*slot, check.type),
                             quoted(check.arguments[1], "its domain")),
                 {}, "add a guard, such as a `where`, or widen the domain");
  });
}

}  // namespace

Operand compile_logic(Compiler& compiler, const Term& term) {
  if (term->op == Op::And) return connective<false>(compiler, term);
  if (term->op == Op::Or) return connective<true>(compiler, term);
  const Operand condition = compiler.value(term->arguments[0]);
  if (term->op == Op::Not) return compiler.node([condition] { return !condition.test(); });
  const Operand then = compiler.lazy(term->arguments[1]);
  if (term->op == Op::Implies) return compiler.node([condition, then] { return !condition.test() || then.test(); });
  return compiler.node([condition, then, otherwise = compiler.lazy(term->arguments[2])]() -> const Value& {
    return condition.test() ? then() : otherwise();
  });
}

Operand compile_comparison(Compiler& compiler, const Term& term) {
  switch (term->op) {
    case Op::Equal:
      if (term->arguments[0]->type.is(Type::Kind::Set)) return set_relation(compiler, term, is_same_set);
      return relation(compiler, term, std::equal_to());
    case Op::Less: return relation(compiler, term, std::less());
    case Op::LessEqual: return relation(compiler, term, std::less_equal());
    case Op::ProperSubset: return set_relation(compiler, term, is_proper_subset);
    case Op::Subset: return set_relation(compiler, term, is_subset);
    case Op::In: return membership(compiler, compiler.value(term->arguments[0]), term->arguments[1]);
    default: return distinct(compiler, term);
  }
}

Operand compile_check(Compiler& compiler, const Term& term) {
  if (term->op == Op::Within) return within(compiler, term);
  if (term->op == Op::Reached) throw Limit("`reached` has a value only once a puzzle has been explored");
  const Operand condition = compiler.value(term->arguments[0]);
  return compiler.node(
      [condition, value = compiler.lazy(term->arguments[1]), site = compiler.site(term)]() -> const Value& {
        if (!condition.test()) site->report(site->term->note, {}, "");
        return value();
      });
}

}  // namespace quod::proofs::eval
