// Quantifiers, folds and comprehensions. Of a domain that may be infinite each tries a few small members, which may
// decide a quantifier or show an error; otherwise it is a `Limit`, or for a set a lazy description.
#include <algorithm>
#include <cmath>

#include "eval/loop.hpp"
#include "eval/sets.hpp"

namespace quod::proofs::eval {
namespace {

constexpr double most_endless_bindings = 4096;
constexpr std::uint64_t reach_for_least = 1U << 20U;
constexpr double largest_filtered_at_once = 1U << 20U;

bool is_choice(const Step& step) { return step.kind == Step::Kind::Member || step.kind == Step::Kind::Split; }

Loop* new_loop(Compiler& compiler, const Term& term) {
  const auto endless = std::ranges::count_if(
      term->steps, [](const Step& step) { return is_choice(step) && step.term->extent != Extent::Finite; });
  const double share = std::pow(most_endless_bindings, 1 / std::max(1.0, static_cast<double>(endless)));
  Loop* loop = compiler.machine.keep<Loop>();
  loop->reach = std::clamp<std::uint64_t>(std::llround(share), 2, modest_reach);
  return loop;
}

[[noreturn]] void give_up(const Loop& loop) {
  throw Limit(quoted(loop.endless_domain, "a domain") + " has no end in sight, and its first members do not settle it");
}

/// Whether the binder has the form `x for x in S where ...`, for a set S, and need not visit every member.
bool only_filters(const Compiler& compiler, const Term& term) {
  const Steps& steps = term->steps;
  if (steps.empty() || steps[0].kind != Step::Kind::Member || !steps[0].term->type.is(Type::Kind::Set)) return false;
  const Var& variable = steps[0].variables[0];
  return term->arguments[0]->variable == variable &&
         std::none_of(steps.begin() + 1, steps.end(), [&](const Step& step) {
           return is_choice(step) || compiler.machine.must_check(step.term) ||
                  (step.kind == Step::Kind::Name && step.variables[0] == variable);
         });
}

Operand let(Compiler& compiler, const Term& term) {
  const Compiler::Block block(compiler);
  std::vector<Compiler::Assignment> assignments;
  for (const Step& step : term->steps) {
    if (step.kind != Step::Kind::Name) throw std::logic_error("a `let` has a step that is not a name");
    const Compiler::Assignment assignment = compiler.name(step.variables[0], step.term);
    if (assignment.slot != nullptr) assignments.push_back(assignment);
  }
  return compiler.node([assignments, body = compiler.lazy(term->arguments[0])]() -> const Value& {
    for (const Compiler::Assignment& assignment : assignments) assignment.run();
    return body();
  });
}

/// Looks for a binding that decides it: a witness of an `exists`, or a counterexample to a `forall`.
Operand quantifier(Compiler& compiler, const Term& term) {
  const bool exists = term->op == Op::Exists;
  std::vector<Term> premises;
  Term body = term->arguments[0];
  for (; !exists && body->op == Op::Implies; body = body->arguments[1]) premises.push_back(body->arguments[0]);
  premises.push_back(exists ? body : make_not(body));

  const bool visit_all = compiler.machine.must_check(term);
  Loop* loop = new_loop(compiler, term);
  bool* decided = compiler.machine.keep<bool>();
  const Operand chain = compile_loop(compiler, term->steps, premises, loop, [&] {
    return compiler.node([decided, visit_all] {
      *decided = true;
      return visit_all;
    });
  });
  return compiler.node([chain, loop, decided, visit_all, exists] {
    *decided = false;
    loop->run(chain);
    if (loop->skipped && (visit_all || !*decided)) give_up(*loop);
    return *decided == exists;
  });
}

/// Runs `add` on the body's value for each binding, until it returns false.
template <typename Add>
Operand chain_into(Compiler& compiler, const Term& term, const Steps& steps, Loop* loop, Add add) {
  return compile_loop(compiler, steps, {}, loop, [&] {
    return compiler.node([add, body = compiler.value(term->arguments[0])] { return add(body()); });
  });
}

template <typename Operation>
Operand total(Compiler& compiler, const Term& term, std::int64_t start, Operation operation) {
  Loop* loop = new_loop(compiler, term);
  loop->totals = compiler.site(term);
  auto* so_far = compiler.machine.keep<Value>();
  const Operand chain =
      chain_into(compiler, term, term->steps, loop,
                 [so_far, operation, multiplies = term->op == Op::Prod, budget = compiler.budget](const Value& next) {
                   if (!so_far->is_small()) charge_product(*budget, so_far->weight(), multiplies ? next.weight() : 1);
                   *so_far = operation(so_far->integer(), next.integer());
                   return true;
                 });
  return compiler.node([chain, loop, so_far, start]() -> const Value& {
    *so_far = start;
    loop->run(chain);
    if (loop->skipped) give_up(*loop);
    return *so_far;
  });
}

Operand exclusive_or(Compiler& compiler, const Term& term) {
  return total(compiler, term, 0, [site = compiler.site(term)](const Integer& so_far, const Integer& next) {
    if (next < 0) {
      site->fail("takes the xor of the negative number " + site->show(next, Type::integer()), {},
                 "leave it out with a `where`");
    }
    return so_far ^ next;
  });
}

Operand extreme(Compiler& compiler, const Term& term) {
  const bool least = term->op == Op::Min;
  const bool first_will_do = least && only_filters(compiler, term);
  Loop* loop = new_loop(compiler, term);
  if (first_will_do) loop->reach = reach_for_least;
  auto* best = compiler.machine.keep<std::optional<Value>>();
  const Operand chain = chain_into(compiler, term, term->steps, loop, [=, budget = compiler.budget](const Value& next) {
    charge(*budget, next.weight());
    if (!*best || (least ? next < **best : next > **best)) *best = next;
    return !first_will_do;
  });
  return compiler.node([=, site = compiler.site(term)]() -> const Value& {
    best->reset();
    const bool finished = loop->run(chain);
    if (loop->skipped || (!finished && loop->out_of_order)) give_up(*loop);
    if (*best) return **best;
    site->fail(least ? "asks for the least of an empty collection" : "asks for the greatest of an empty collection", {},
               "guard it, so that there is at least one value");
  });
}

/// The values of a comprehension's body so far. For a set or a map, repeats are dropped now and then.
class Gathered {
 public:
  Gathered(bool keeps_repeats, Budget& budget) : keeps_repeats_(keeps_repeats), budget_(budget) {}

  void add(const Value& value) {
    values_.push_back(value);
    weight_ += value.weight();
    if (weight_ > review_at_) review();
  }

  /// Leaves it empty, and holding little memory.
  void clear() {
    if (values_.capacity() > first_review) values_ = std::vector<Value>();
    values_.clear();
    weight_ = 0;
    review_at_ = first_review;
  }

  std::vector<Value>& values() { return values_; }

 private:
  static constexpr std::size_t first_review = 1U << 16U;

  void review() {
    if (!keeps_repeats_) {
      sort_uniquely(values_, budget_);
      weight_ = 0;
      for (const Value& value : values_) weight_ += value.weight();
    }
    Value::admit(weight_);
    review_at_ = weight_ + std::clamp(weight_, first_review, Value::max_weight / 8);
  }

  bool keeps_repeats_;
  Budget& budget_;
  std::vector<Value> values_;
  std::size_t weight_ = 0;
  std::size_t review_at_ = first_review;
};

/// Makes, at run time, the condition that `test` puts on `member` under the present values of its other variables.
class ConditionMaker {
 public:
  ConditionMaker(Compiler& compiler, const Var& member, const Term& test) {
    // Only its free variables are looked at.
    const Term others = make_binder(Op::Let, test->type, {name_step(member, make_integer(0))}, test);
    places_ = compiler.places(others);
    std::vector<Var> parameters = others->free;
    parameters.push_back(member);
    routine_ = compiler.machine.keep<Routine>(compiler.machine, parameters, true,
                                              [test](Compiler& inner) { return inner.value(test); });
  }

  Condition operator()() const {
    std::vector<Value> captured;
    std::vector<Value> sets;
    for (const Operand& place : places_) {
      captured.push_back(place.read());
      if (lazy_set(place.read()) != nullptr) sets.push_back(place.read());
    }
    captured.emplace_back();
    return {[routine = routine_, captured](const Value& member) mutable {
              captured.back() = member;
              return routine->call(captured).truth();
            },
            sets};
  }

 private:
  std::vector<Operand> places_;
  Routine* routine_;
};

/// Adds guards that say `body == target`, position by position, so that each can pin a variable.
void equate(const Term& body, const Term& target, Steps& steps) {
  if (body->op != Op::Tuple) return steps.push_back(guard_step(make_test(Op::Equal, {body, target})));
  for (std::size_t i = 0; i < body->arguments.size(); ++i) equate(body->arguments[i], make_field(target, i), steps);
}

std::optional<ConditionMaker> membership_of(Compiler& compiler, const Term& set) {
  if (set->op != Op::SetFor || set->extent == Extent::Finite || compiler.machine.must_check(set)) return std::nullopt;
  const Var member = name_for("", set->arguments[0]);
  Steps steps = set->steps;
  equate(set->arguments[0], make_reference(member), steps);
  return ConditionMaker(compiler, member, make_binder(Op::Exists, Type::boolean(), steps, make_truth(true), set->span));
}

Operand comprehension(Compiler& compiler, const Term& term, const Steps& steps) {
  const Op op = term->op;
  const Site* site = compiler.site(term);
  Loop* loop = new_loop(compiler, term);
  if (op == Op::SeqFor) loop->totals = site;
  auto* gathered = compiler.machine.keep<Gathered>(op == Op::SeqFor, *compiler.budget);
  const Operand chain = chain_into(compiler, term, steps, loop, [gathered](const Value& next) {
    gathered->add(next);
    return true;
  });
  return compiler.node([=, membership = membership_of(compiler, term), budget = compiler.budget] {
    gathered->clear();
    loop->run(chain);
    std::vector<Value>& values = gathered->values();
    if (op == Op::SetFor) sort_uniquely(values, *budget);
    Value result = op == Op::MapFor ? map_of(values, *site, *budget)
                                    : Value::list(values.size(), [&](std::size_t i) { return std::move(values[i]); });
    gathered->clear();
    if (!loop->skipped) return result;
    if (!membership) give_up(*loop);
    return described(result, (*membership)());
  });
}

/// `{x for x in S where ...}` stays lazy if S is huge.
Operand filter(Compiler& compiler, const Term& term) {
  Steps steps = term->steps;
  if (steps.size() == 1) return compiler.lazy(steps[0].term);
  const Term test = make_binder(Op::Exists, Type::boolean(), {steps.begin() + 1, steps.end()}, make_truth(true));
  const ConditionMaker condition(compiler, steps[0].variables[0], test);

  const Compiler::Block block(compiler);
  const Var domain = name_for("", steps[0].term);
  const Compiler::Assignment assignment = compiler.name(domain, steps[0].term);
  steps[0].term = make_reference(domain, steps[0].term->span);
  const Operand place = compiler.lazy(steps[0].term);
  return compiler.node([assignment, place, condition, at_once = comprehension(compiler, term, steps)] {
    if (assignment.slot != nullptr) assignment.run();
    const Value& set = place();
    return set.is_list() || size_of(set).most <= largest_filtered_at_once ? at_once() : filtered(set, condition());
  });
}

}  // namespace

Operand compile_binder(Compiler& compiler, const Term& term) {
  switch (term->op) {
    case Op::Let: return let(compiler, term);
    case Op::Forall:
    case Op::Exists: return quantifier(compiler, term);
    case Op::Sum: return total(compiler, term, 0, std::plus());
    case Op::Prod: return total(compiler, term, 1, std::multiplies());
    case Op::Xor: return exclusive_or(compiler, term);
    case Op::Min:
    case Op::Max: return extreme(compiler, term);
    default:
      return term->op == Op::SetFor && only_filters(compiler, term) ? filter(compiler, term)
                                                                    : comprehension(compiler, term, term->steps);
  }
}

}  // namespace quod::proofs::eval
