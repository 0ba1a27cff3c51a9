// How the sums over one word relate when its alphabet is too large for a census.
#include <algorithm>
#include <set>

#include "encode/words.hpp"

namespace quod::proofs {
namespace {

using Kind = Expr::Kind;

constexpr std::size_t most_related_totals = 24;

Formulas conjuncts_of(Formula condition) {
  return condition->kind == Kind::And ? condition->parts : Formulas{condition};
}

/// A fold's body as an amount, counted where all of some conditions hold.
struct Guarded {
  Formulas conditions;
  Formula amount;

  explicit Guarded(Formula body) : amount(body) {
    if (body->kind != Kind::Ite) return;
    const bool counts_where_true = body->parts[2].constant() == Integer(0);
    if (!counts_where_true && body->parts[1].constant() != Integer(0)) return;
    conditions = conjuncts_of(counts_where_true ? body->parts[0] : !body->parts[0]);
    amount = body->parts[counts_where_true ? 1 : 2];
  }

  /// Returns whether they were all there.
  bool drop(const Formulas& unwanted) {
    const auto is_unwanted = [&](Formula a) {
      return std::ranges::any_of(unwanted, [&](Formula b) { return a.is(b); });
    };
    return std::erase_if(conditions, is_unwanted) == unwanted.size();
  }
  [[nodiscard]] Formula where(Formula also) const { return only_if(also && also->store->all(conditions), amount); }
};

}  // namespace

void Words::relate_totals() {
  std::set<const Expr*> done;
  for (bool goes_on = true; std::exchange(goes_on, false);) {
    for (const Word& word : words_) {
      if (census_of(&word) != nullptr) continue;
      for (const auto& [key, total] : totals_[word.id]) {
        if (totals_[word.id].size() > most_related_totals || !done.insert(total.value.get()).second) continue;
        if (total.fold.monoid != Monoid::Sum || period_of(total.fold) != 1) continue;
        if (total.fold.window == Window::Letter) include_and_exclude(word, total);
        if (total.fold.window == Window::Neighbours) telescope(word, total);
        goes_on = true;
      }
    }
  }
}

/// What is counted where P fails is the whole, less what is counted where P holds. And a sum over those members of one
/// set that lie in another can be taken over either.
void Words::include_and_exclude(const Word& word, const Total& total) {
  const Guarded body(total.fold.body);
  const auto sum_over = [&](const Word& each, Formula summand) {
    return over_word({Window::Letter, Monoid::Sum, total.fold.shape, summand}, &each, context_.number(0));
  };
  const auto denial = std::ranges::find_if(body.conditions, [](Formula c) { return c->kind == Kind::Not && c->open; });
  const Placeholders in(context_.store, total.fold.shape);
  for (const Word& other : words_) {
    if (&other == &word || !word.membership || !other.membership || shape_of(other.first) != total.fold.shape) continue;
    const Sym letter = written_in(in.left, word.first);
    if (Guarded rest = body; rest.drop(conjuncts_of(lists(&other, letter)))) {
      context_.axiom(same(total.value, sum_over(other, rest.where(lists(&word, letter)))));
    }
  }
  if (denial == body.conditions.end()) return;
  Guarded rest = body;
  rest.drop({*denial});
  const Formula whole = sum_over(word, rest.where(context_.truth(true)));
  context_.axiom(same(total.value, whole - sum_over(word, rest.where(!*denial))));
}

/// A sum over neighbours that looks at only one of the two is a sum over all letters but an end.
void Words::telescope(const Word& word, const Total& total) {
  const Fold& fold = total.fold;
  const Placeholders in(context_.store, fold.shape);
  const auto sees = [&](const Formulas& leaves) {
    return std::ranges::any_of(leaves, [&](Formula leaf) { return mentions(fold.body, leaf); });
  };
  if (sees(in.left) && sees(in.right)) return;
  const Formula zero = context_.number(0);
  const Formula alone = in.at(fold.body, in.left, in.left, zero);
  const Formula missed = in.at(alone, leaves_of(sees(in.left) ? word.last : word.first), {}, zero);
  const Formula whole = over_word({Window::Letter, Monoid::Sum, fold.shape, alone}, &word, zero);
  context_.axiom(implies(word.length >= 1, same(total.value, whole - missed)));
}

/// A word of integers that gets below or above an end has two neighbours where it first does so.
void Words::describe_crossings(const Word& word, const Total& total, const std::vector<Occurrence>& known) {
  const Fold& fold = total.fold;
  if (!word.first.is_scalar() || fold.shape[0] != int_sort || fold.monoid != Monoid::Sum) return;
  const Interval& range = fold.body->range;
  if (!range.is_finite() || period_of(fold) != 1) return;
  const Placeholders in(context_.store, fold.shape);
  for (const auto end : {&Word::first, &Word::last}) {
    for (const int sign : {1, -1}) {
      const auto is_beyond = [&](const Sym& letter) { return (letter.scalar() - (word.*end).scalar()) * sign >= 1; };
      Formulas ways;
      for (const Occurrence& each : known) ways.push_back(each.occurs && is_beyond(each.letter));
      const Formula near = fresh_letter("near", word.first).scalar();
      const Formula far = fresh_letter("far", word.first).scalar();
      const bool from_the_front = end == &Word::first;
      const Formula term = in.at(fold.body, {from_the_front ? near : far}, {from_the_front ? far : near}, word.length);
      const Formula others = word.length - 2;
      const Formula is_counted =
          others * *range.low + term <= total.value && total.value <= others * *range.high + term;
      context_.axiom(implies(context_.store.any(std::move(ways)), !is_beyond(near) && is_beyond(far) && is_counted));
    }
  }
}

}  // namespace quod::proofs
