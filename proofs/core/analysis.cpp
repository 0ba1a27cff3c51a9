#include "core/analysis.hpp"

#include <algorithm>

namespace quod::proofs {
namespace {

bool can_be_infinite(const Type& type) { return type.mentions(Type::Kind::Set) || type.mentions(Type::Kind::Map); }

Extent widest(const std::vector<Term>& terms) {
  Extent extent = Extent::Finite;
  for (const Term& term : terms) extent = std::max(extent, term->extent);
  return extent;
}

bool walks_endlessly(const Steps& steps) {
  return std::ranges::any_of(
      steps, [](const Step& step) { return step.kind == Step::Kind::Member && step.term->extent != Extent::Finite; });
}

Extent holding(Extent parts) { return parts == Extent::Finite ? Extent::Finite : Extent::Nested; }

std::optional<Integer> constant(const Term& term) {
  const Term& plain = unwrapped(term);
  if (plain->op == Op::Literal && !plain->value.is_list()) return plain->value.integer();
  if (plain->op != Op::Negate) return std::nullopt;
  const auto inner = constant(plain->arguments[0]);
  return inner ? std::optional(-*inner) : std::nullopt;
}

bool is_natural(const Term& term) {
  const auto n = constant(term);
  return n ? *n >= 0 : term->op == Op::Len || term->op == Op::Abs || term->op == Op::BitXor;
}

/// Whether `domain` holds every value of its members' type.
bool is_everything(const Term& domain) {
  const Term& set = unwrapped(domain);
  const Type member = set->type.part();
  switch (set->op) {
    case Op::Integers: return true;
    case Op::Variable: return set->variable->carrier;
    case Op::Range: return member.is(Type::Kind::Enum) || member.is(Type::Kind::Bool);
    case Op::Product: return member.is(Type::Kind::Record) || std::ranges::all_of(set->arguments, is_everything);
    case Op::Sequences: return set->arguments.size() == 1 && is_everything(set->arguments[0]);
    default: return false;
  }
}

bool is_surely_within(const Term& value, const Term& domain) {
  if (is_everything(domain)) return true;
  const Term& set = unwrapped(domain);
  if (set->op == Op::Naturals) return is_natural(value);
  if (set->op != Op::Range) return false;
  const auto n = constant(value);
  const auto low = constant(set->arguments[0]);
  const auto high = constant(set->arguments[1]);
  return n && low && high && *low <= *n && *n <= *high;
}

bool has_different_keys(const Node& map) {
  std::vector<Value> keys;
  for (std::size_t i = 0; i < map.arguments.size(); i += 2) {
    if (map.arguments[i]->op != Op::Literal) return map.arguments.size() == 2;
    keys.push_back(map.arguments[i]->value);
  }
  return Value::set(keys).items().size() == keys.size();
}

/// `{k: ... for k in S}` gives no key twice, and nor does any comprehension whose key is its only choice from a set.
bool is_keyed_by_its_choice(const Node& map) {
  const Term& pair = map.arguments[0];
  if (pair->op != Op::Tuple || pair->arguments[0]->op != Op::Variable) return false;
  return std::ranges::all_of(map.steps, [&](const Step& step) {
    if (step.kind != Step::Kind::Member) return step.kind != Step::Kind::Split;
    return step.variables[0] == pair->arguments[0]->variable && step.term->type.is(Type::Kind::Set);
  });
}

}  // namespace

Extent extent_inside(Extent whole, const Type& type) {
  return whole == Extent::Nested && can_be_infinite(type) ? Extent::Nested : Extent::Finite;
}

Extent extent_of(const Node& node) {
  if (!can_be_infinite(node.type)) return Extent::Finite;
  const std::vector<Term>& arguments = node.arguments;
  switch (node.op) {
    case Op::Variable: return node.variable->carrier ? Extent::Endless : node.variable->extent;
    case Op::Call: return node.definition->body->extent;
    case Op::Naturals:
    case Op::Integers: return Extent::Endless;
    case Op::Sequences: return std::max(widest(arguments), arguments.size() == 1 ? Extent::Endless : Extent::Finite);
    case Op::Maps: return arguments[0]->extent == Extent::Finite ? arguments[1]->extent : Extent::Nested;
    case Op::Intersection:
      return widest(arguments) == Extent::Nested ? Extent::Nested
                                                 : std::min(arguments[0]->extent, arguments[1]->extent);
    case Op::Difference:
    case Op::Within: return arguments[0]->extent;
    case Op::Field:
    case Op::Index:
    case Op::First:
    case Op::Last: return extent_inside(arguments[0]->extent, node.type);
    case Op::Tuple:
    case Op::SetOf:
    case Op::SeqOf:
    case Op::MapOf:
    case Op::Update:
    case Op::SeqFor:
    case Op::System: return holding(widest(arguments));
    case Op::SetFor:
    case Op::MapFor:
      return std::max(holding(widest(arguments)), walks_endlessly(node.steps) ? Extent::Endless : Extent::Finite);
    default: return widest(arguments);
  }
}

bool may_not_end(const Node& node) {
  switch (node.op) {
    case Op::Len:
    case Op::Permutations: return node.arguments[0]->extent != Extent::Finite;
    case Op::Sum:
    case Op::Prod:
    case Op::Xor:
    case Op::Min:
    case Op::Max:
    case Op::SeqFor: return walks_endlessly(node.steps);
    default: return false;
  }
}

bool can_fail(const Node& node) {
  const std::vector<Term>& arguments = node.arguments;
  switch (node.op) {
    case Op::Divide:
    case Op::Modulo: return constant(arguments[1]).value_or(0) == 0;
    case Op::Power: return !is_natural(arguments[1]);
    case Op::BitXor: return !std::ranges::all_of(arguments, is_natural);
    case Op::MapOf: return !has_different_keys(node);
    case Op::MapFor: return !is_keyed_by_its_choice(node);
    case Op::Within: return !is_surely_within(arguments[0], arguments[1]);
    case Op::Index:
    case Op::Update:
    case Op::First:
    case Op::Last:
    case Op::Xor:
    case Op::Min:
    case Op::Max:
    case Op::System:
    case Op::Outcome:
    case Op::BestMoves:
    case Op::Require: return true;
    default: return may_not_end(node);
  }
}

}  // namespace quod::proofs
