// Making an example the smallest, by minimising its digits one after another in the solver.
//
// The formulas allow every real example, and perhaps more. So their least model, if it replays, is the least example.
#include <algorithm>

#include "strategy/find.hpp"

namespace quod::proofs {
namespace {

constexpr int longest_spelt_out = 80;

/// The most items in any list inside `value`.
int size_of(const Value& value) {
  if (!value.is_list()) return 0;
  int size = static_cast<int>(value.items().size());
  for (const Value& item : value.items()) size = std::max(size, size_of(item));
  return size;
}

/// Whether cutting it at its own size loses no smaller value.
bool has_one_size(const Type& type) {
  const Type member = type.part();
  return (type.is(Type::Kind::Seq) || type.is(Type::Kind::Set)) && !member.mentions(Type::Kind::Seq) &&
         !member.mentions(Type::Kind::Set);
}

class Shrinker {
 public:
  Shrinker(Workspace& workspace, const Steps& steps, Ruling found, const Budget& budget)
      : workspace_(workspace), steps_(steps), best_(std::move(found)), budget_(budget) {
    for (const Step& step : steps) {
      if (step.kind == Step::Kind::Carrier)
        settled_.emplace_back(step.variables[0], *bound_value(best_.example, step.variables[0]));
      if (step.kind == Step::Kind::Member || step.kind == Step::Kind::Split) {
        open_.insert(open_.end(), step.variables.begin(), step.variables.end());
      }
    }
  }

  Ruling run() {
    bool is_confirmed = true;
    while (!open_.empty() && !budget_.expired()) {
      const Var next = open_.front();
      if (attempt(workspace_.encoding())) continue;
      const int size = size_of(*bound_value(best_.example, next));
      Encoding spelt_out = workspace_.encoding();
      spelt_out.own_reach[next.get()] = {size};
      const bool is_short = size <= longest_spelt_out && !next->type.is_scalar();
      if (is_short && attempt(spelt_out)) {
        is_confirmed = is_confirmed && has_one_size(next->type);
        continue;
      }
      is_confirmed = false;
      if (!attempt_all_spelt_out()) settle(1);
    }
    best_.minimal = is_confirmed && open_.empty();
    return std::move(best_);
  }

 private:
  bool attempt_all_spelt_out() {
    int size = 1;
    for (const Var& variable : open_) size = std::max(size, size_of(*bound_value(best_.example, variable)));
    return size <= longest_spelt_out && attempt(workspace_.encoding({size}));
  }

  void settle(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) settled_.emplace_back(open_[i], *bound_value(best_.example, open_[i]));
    open_.erase(open_.begin(), open_.begin() + static_cast<std::ptrdiff_t>(count));
  }

  /// Minimises as many names as have all their digits, and the size of the next. Returns whether any was settled.
  bool attempt(const Encoding& encoding) {
    std::optional<Solving> solving;
    Answer least;
    std::size_t whole = 0;
    try {
      solving.emplace(workspace_, pinned(steps_, settled_), encoding, budget_);
      least = solving->check();
      if (least.kind != Answer::Kind::Model) return false;
      for (; whole < open_.size(); ++whole) {
        const Problem::Digits digits = solving->problem().digits(open_[whole]);
        for (const Formula digit : digits.digits) minimise(*solving, digit, least);
        if (!digits.whole) break;
      }
    } catch (const Limit&) {
      if (least.kind != Answer::Kind::Model) return false;
    }
    if (!adopt(solving->problem(), least.model)) return false;
    settle(whole);
    return whole > 0;
  }

  static void minimise(Solving& solving, Formula digit, Answer& least) {
    Integer low = std::max(digit->range.low.value_or(0), Integer(0));
    Integer high = value_in(least.model, digit);
    for (Integer stride = 0; low < high; stride = stride * 4 + 1) {
      const Integer middle = std::min(low + stride, (low + high) / 2);
      Answer answer = solving.check({digit <= middle});
      if (answer.kind == Answer::Kind::Unknown) throw Limit(answer.reason);
      if (answer.kind == Answer::Kind::NoModel) {
        low = middle + 1;
      } else {
        least = std::move(answer);
        high = value_in(least.model, digit);
      }
    }
    solving.require(same(digit, high));
  }

  /// Takes the model's example if it is real and no larger.
  bool adopt(Problem& problem, const Model& model) {
    try {
      Bindings proposal = problem.example(model);
      proposal.insert(proposal.end(), settled_.begin(), settled_.end());
      Ruling replayed = replay(workspace_, steps_, proposal, "", workspace_.budget.share(1));
      if (!replayed.is_example()) return false;
      for (const Var& variable : open_) {
        const auto order =
            witness_order(*bound_value(replayed.example, variable), *bound_value(best_.example, variable));
        if (std::is_lt(order)) best_.example = std::move(replayed.example);
        if (std::is_neq(order)) break;
      }
      return true;
    } catch (const Limit&) {
      return false;
    }
  }

  Workspace& workspace_;
  const Steps& steps_;
  Ruling best_;
  const Budget& budget_;
  Bindings settled_;
  std::vector<Var> open_;
};

}  // namespace

Ruling shrink(Workspace& workspace, const Steps& steps, Ruling found, const Budget& budget) {
  if (!found.is_example() || found.minimal) return found;
  return Shrinker(workspace, steps, std::move(found), budget).run();
}

}  // namespace quod::proofs
