// Comparisons of weighted sums as clauses, against every assignment.
#include <gtest/gtest.h>

#include "solver/solver.hpp"

namespace quod::proofs {
namespace {

void check(const std::vector<std::int64_t>& weights) {
  Budget budget(600);
  FormulaStore store(budget);
  Formulas inputs;
  Formula sum = store.number(0);
  for (const std::int64_t weight : weights)
    sum = sum + indicator(inputs.emplace_back(store.symbol("p", bool_sort))) * weight;
  const std::unique_ptr<Solver> solver = make_sat_solver(budget);
  for (unsigned chosen = 0; chosen < 1U << weights.size(); ++chosen) {
    Formulas held;
    std::int64_t total = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      const bool holds = (chosen >> i & 1U) != 0;
      held.push_back(holds ? inputs[i] : !inputs[i]);
      total += holds ? weights[i] : 0;
    }
    Formulas truths;
    for (std::int64_t bound = -9; bound <= 13; ++bound) {
      truths.push_back(same(sum <= bound, store.truth(total <= bound)));
      truths.push_back(same(same(sum, bound), store.truth(total == bound)));
    }
    EXPECT_EQ(solver->check(budget, held).kind, Answer::Kind::Model) << chosen;
    held.push_back(!store.all(truths));
    EXPECT_EQ(solver->check(budget, held).kind, Answer::Kind::NoModel) << chosen;
  }
}

TEST(Counting, EqualWeightsAreTallied) {
  check({1, 1, 1, 1, 1, 1, 1});
  check({2, -2, 2, 2, -2, 2});
}

TEST(Counting, UnequalWeightsAreAdded) {
  check({1, 2, 4, 3, 3});
  check({5, -1, -7, 1, 2, 6});
}

}  // namespace
}  // namespace quod::proofs
