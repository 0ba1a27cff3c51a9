// Lazy sets against the same sets written out by brute force.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <set>

#include "eval/sets.hpp"

namespace quod::proofs::eval {
namespace {

using Members = std::set<Value>;

struct Twins {
  Value lazy;
  Members all;
};

int between(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); }

Value listed(const Members& all) { return Value::set({all.begin(), all.end()}); }

Twins range(int low, int high) {
  Twins twins{interval(low, high)};
  for (int n = low; n <= high; ++n) twins.all.insert(n);
  return twins;
}

Twins combined(const Twins& a, const Twins& b, Budget& budget) {
  const auto how = static_cast<Combination>(between(0, 2));
  Twins twins{combine(how, a.lazy, b.lazy, budget)};
  auto out = std::inserter(twins.all, twins.all.end());
  if (how == Combination::Union) std::ranges::set_union(a.all, b.all, out);
  if (how == Combination::Intersection) std::ranges::set_intersection(a.all, b.all, out);
  if (how == Combination::Difference) std::ranges::set_difference(a.all, b.all, out);
  return twins;
}

/// About `size` integers at most, some negative, from a set that may be lazy.
Twins numbers(int size, Budget& budget) {
  const int low = between(-size, 2);
  Twins twins = range(low, low + size - 1 - between(0, 1) * between(0, size));
  if (between(0, 2) > 0) return twins;
  const Value hidden = filtered(interval(low - 20, low + size + 20),
                                {[kept = twins.lazy, &budget](const Value& n) { return contains(kept, n, budget); }});
  return {hidden, twins.all};
}

/// Every list with an item from each place.
Members all_lists(const std::vector<Members>& places) {
  Members lists{Value::list({})};
  for (const Members& place : places) {
    Members longer;
    for (const Value& list : lists) {
      const std::span<const Value> items = list.items();
      for (const Value& item : place) {
        longer.insert(Value::list(items.size() + 1, [&](std::size_t i) { return i < items.size() ? items[i] : item; }));
      }
    }
    lists = std::move(longer);
  }
  return lists;
}

Members all_subsets(const Members& set) {
  Members subsets{Value::list({})};
  for (const Value& member : set) {
    for (const Value& subset : Members(subsets)) {
      std::vector<Value> items(subset.items().begin(), subset.items().end());
      items.push_back(member);
      subsets.insert(Value::set(items));
    }
  }
  return subsets;
}

Twins lists(Budget& budget) {
  const int kind = between(0, 4);
  const Twins base = numbers(kind <= 1 ? 10 : 5, budget);
  if (kind == 0) return {subsets(base.lazy, std::nullopt), all_subsets(base.all)};
  const auto length = static_cast<std::size_t>(between(0, 4));
  Members all;
  if (kind == 1) {
    std::erase_if(all = all_subsets(base.all), [&](const Value& set) { return set.items().size() != length; });
    return {subsets(base.lazy, static_cast<std::int64_t>(length)), all};
  }
  if (kind == 2) return {sequences(base.lazy, static_cast<std::int64_t>(length)), all_lists({length, base.all})};
  if (kind == 3) {
    const Twins other = numbers(90, budget);
    return {product({base.lazy, other.lazy}), all_lists({base.all, other.all})};
  }
  std::vector<Value> items(base.all.begin(), base.all.end());
  do {
    all.insert(Value::list(items));
  } while (std::next_permutation(items.begin(), items.end()));
  return {permutations(base.lazy, budget), all};
}

/// Two sets whose members are alike.
std::pair<Twins, Twins> pair_of_sets(Budget& budget) {
  if (between(0, 1) == 0) return {combined(numbers(700, budget), numbers(400, budget), budget), numbers(700, budget)};
  const auto some_subsets = [&] {
    const Twins base = numbers(10, budget);
    return Twins{subsets(base.lazy, std::nullopt), all_subsets(base.all)};
  };
  return {combined(some_subsets(), some_subsets(), budget), some_subsets()};
}

std::vector<Value> in_witness_order(const Members& all) {
  std::vector<Value> sorted(all.begin(), all.end());
  std::ranges::sort(sorted, [](const Value& a, const Value& b) { return std::is_lt(witness_order(a, b)); });
  return sorted;
}

/// What a tour gives before it says that it has left something out, and whether it says so.
std::pair<std::vector<Value>, bool> sure_start(const Value& set, std::uint64_t reach, Budget& budget) {
  bool skipped = false;
  std::vector<Value> start;
  const Cursor next = members(set, {&budget, Order::Witness, reach, &skipped});
  for (std::optional<Value> member = next(); member && !skipped; member = next()) start.push_back(*member);
  return {start, skipped};
}

void check_against_brute_force(const Twins& twins, Budget& budget) {
  const auto size = static_cast<std::int64_t>(twins.all.size());
  RC_ASSERT(count_members(twins.lazy, budget).text() == std::to_string(size));
  RC_ASSERT(size_of(twins.lazy).least <= size && size <= size_of(twins.lazy).most);
  RC_ASSERT(std::ranges::all_of(twins.all, [&](const Value& member) { return contains(twins.lazy, member, budget); }));

  const std::vector<Value> sorted = in_witness_order(twins.all);
  RC_ASSERT(std::ranges::equal(sure_start(twins.lazy, Tour::everything, budget).first, sorted));
  const auto [start, skipped] = sure_start(twins.lazy, between(1, 300), budget);
  RC_ASSERT(std::ranges::mismatch(start, sorted).in1 == start.end());
  RC_ASSERT(skipped || start.size() == sorted.size());

  Dice dice{.state = static_cast<std::uint64_t>(between(0, 1000)), .scale = 5};
  const std::optional<Value> drawn = draw(twins.lazy, dice, budget);
  if (drawn) RC_ASSERT(twins.all.contains(*drawn));
  RC_ASSERT(std::ranges::equal(built(twins.lazy, budget).items(), twins.all));
}

constexpr double seconds = 300;

RC_GTEST_PROP(LazySets, OfListsAreWhatBruteForceGives, ()) {
  Budget budget(seconds);
  check_against_brute_force(lists(budget), budget);
}

RC_GTEST_PROP(LazySets, CombineAndCompareAsBuiltOnesDo, ()) {
  Budget budget(seconds);
  const auto [a, b] = pair_of_sets(budget);
  RC_ASSERT(is_subset(a.lazy, b.lazy, budget) == std::ranges::includes(b.all, a.all));
  RC_ASSERT(is_same_set(a.lazy, b.lazy, budget) == (a.all == b.all));
  RC_ASSERT(is_same_set(a.lazy, listed(a.all), budget));
  const Twins both = combined(a, b, budget);
  for (const Value& member : a.all) RC_ASSERT(contains(both.lazy, member, budget) == both.all.contains(member));
  check_against_brute_force(both, budget);
}

RC_GTEST_PROP(LazySets, ThatAreInfiniteOwnUpToEveryGap, ()) {
  // A tour this short sees no number past the window, so until it skips, the window's members are the set's.
  constexpr int window = 13;
  Budget budget(seconds);
  const bool naturals = between(0, 1) == 0;
  const Value endless = interval(naturals ? std::optional<Integer>(0) : std::nullopt, std::nullopt);
  const Members near = range(naturals ? 0 : -window, window).all;
  const Twins few = range(-1, between(-1, 1));
  Members short_sets;
  Members short_words;
  for (std::size_t length = 0; length <= 2; ++length) {
    for (const Value& word : all_lists({length, near})) {
      short_words.insert(word);
      short_sets.insert(Value::set({word.items().begin(), word.items().end()}));
    }
  }
  Members pairs = short_sets;
  std::erase_if(pairs, [](const Value& set) { return set.items().size() != 2; });
  const std::vector<Twins> sets{{product({few.lazy, endless}), all_lists({few.all, near})},
                                {product({endless, few.lazy}), all_lists({near, few.all})},
                                {sequences(endless, 2), all_lists({near, near})},
                                {sequences(endless, std::nullopt), short_words},
                                {subsets(endless, std::nullopt), short_sets},
                                {subsets(endless, 2), pairs}};
  const Twins& twins = sets[between(0, static_cast<int>(sets.size()) - 1)];
  const auto [start, skipped] = sure_start(twins.lazy, between(1, window - 1), budget);
  RC_ASSERT(skipped);
  RC_ASSERT(size_of(twins.lazy).infinite());
  const std::vector<Value> sorted = in_witness_order(twins.all);
  RC_ASSERT(std::ranges::mismatch(start, sorted).in1 == start.end());
}

}  // namespace
}  // namespace quod::proofs::eval
