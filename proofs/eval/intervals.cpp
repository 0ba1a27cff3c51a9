// Unions of intervals of integers, which include `Nat`, `Int` and every range. They are closed under union,
// intersection and difference, so every question about them has an exact answer.
#include <algorithm>
#include <cmath>

#include "eval/sets.hpp"

namespace quod::proofs::eval {
namespace {

constexpr std::int64_t short_range = 16;

/// Going up through the integers, membership changes at each edge.
struct Edges {
  bool from_below = false;  ///< Whether the numbers below the first edge are members.
  std::vector<Integer> at;

  [[nodiscard]] bool inside_after(std::size_t edges) const { return from_below != (edges % 2 == 1); }
  [[nodiscard]] bool is_bounded() const { return !from_below && at.size() % 2 == 0; }
  [[nodiscard]] std::size_t passed(const Integer& n) const {
    return std::upper_bound(at.begin(), at.end(), n) - at.begin();
  }

  /// The nearest member to `n` in the direction of `step`, which is 1 or -1.
  [[nodiscard]] std::optional<Integer> nearest(const Integer& n, int step) const {
    const std::size_t edges = passed(n);
    if (inside_after(edges)) return n;
    if (step > 0) return edges < at.size() ? std::optional(at[edges]) : std::nullopt;
    return edges > 0 ? std::optional(at[edges - 1] - 1) : std::nullopt;
  }

  [[nodiscard]] Integer total() const {
    Integer total = 0;
    for (std::size_t i = 0; i + 1 < at.size(); i += 2) total = total + (at[i + 1] - at[i]);
    return total;
  }

  [[nodiscard]] Size size() const {
    if (!is_bounded()) return {Size::endless, Size::endless};
    const auto count = total().small();
    if (!count) return {std::ldexp(1, std::numeric_limits<std::int64_t>::digits), Size::vast};
    return {static_cast<double>(*count), static_cast<double>(*count)};
  }
};

/// One of 0 to `count - 1`.
Integer any_below(const Integer& count, Dice& dice) {
  constexpr std::int64_t digit = std::int64_t{1} << 30;
  Integer n = 0;
  for (Integer range = 1; range < count * digit; range = range * digit) {
    n = n * digit + static_cast<std::int64_t>(dice.below(digit));
  }
  return n % count;
}

class Intervals final : public LazySet {
 public:
  explicit Intervals(Edges edges) : LazySet(edges.size(), {}), edges_(std::move(edges)) {}

  [[nodiscard]] const Edges& edges() const { return edges_; }

  bool has(const Value& member, Budget& /*budget*/) const override {
    return edges_.inside_after(edges_.passed(member.integer()));
  }

  Cursor open(const Tour& tour) const override {
    if (tour.order == Order::Witness && negatives() != Negatives::None) {
      return merged(run(0, 1), run(-1, -1), tour.order);
    }
    if (edges_.from_below) throw Limit("a set of integers with no least member cannot be walked in order");
    return run(edges_.at.front(), 1);
  }

  Integer count(Budget& /*budget*/) const override { return edges_.total(); }

  /// Mostly near 0 or an edge, where claims tend to break.
  std::optional<Value> pick(Dice& dice, Budget& /*budget*/) const override {
    const std::vector<Integer>& at = edges_.at;
    const int step = dice.below(2) == 0 ? 1 : -1;
    Integer n;
    if (edges_.is_bounded() && dice.below(4) != 0) {
      n = at.front() + any_below(at.back() - at.front(), dice);
    } else {
      const std::size_t anchor = dice.below(at.size() + 1);
      const bool far = dice.below(4) == 0;
      const auto spread = static_cast<std::int64_t>(1 + dice.below(2 * dice.scale));
      n = (anchor < at.size() ? at[anchor] : 0) + step * any_below(far ? power(2, spread) : spread, dice);
      if (!edges_.inside_after(edges_.passed(n))) n = (anchor < at.size() ? at[anchor] : 0) * 2 - n;
    }
    const std::optional<Integer> member = edges_.nearest(n, step);
    return member ? member : edges_.nearest(n, -step);
  }

  Negatives negatives() const override {
    return edges_.from_below ? Negatives::Endless : edges_.at.front() < 0 ? Negatives::Some : Negatives::None;
  }

 private:
  [[nodiscard]] Cursor run(const Integer& start, int step) const {
    return [this, step, from = start]() mutable -> std::optional<Value> {
      std::optional<Integer> member = edges_.nearest(from, step);
      if (member) from = *member + step;
      return member;
    };
  }

  Edges edges_;
};

Value set_of(Edges edges) {
  if (!edges.from_below && edges.at.empty()) return Value::list({});
  return make_lazy<Intervals>(std::move(edges));
}

Edges edges_of(const Value& set) {
  if (const LazySet* lazy = lazy_set(set)) return static_cast<const Intervals*>(lazy)->edges();
  Edges edges;
  for (const Value& member : set.items()) {
    if (!edges.at.empty() && edges.at.back() == member.integer()) {
      edges.at.pop_back();
    } else {
      edges.at.push_back(member.integer());
    }
    edges.at.push_back(member.integer() + 1);
  }
  return edges;
}

}  // namespace

Value interval(const std::optional<Integer>& low, const std::optional<Integer>& high) {
  if (low && high && *high - *low < short_range) {
    const std::int64_t size = std::max<Integer>(*high - *low + 1, 0).small().value_or(0);
    return Value::list(size, [&](std::size_t i) { return *low + static_cast<std::int64_t>(i); });
  }
  Edges edges{.from_below = !low};
  if (low) edges.at.push_back(*low);
  if (high) edges.at.push_back(*high + 1);
  return set_of(std::move(edges));
}

std::optional<Value> combine_intervals(Combination how, const Value& left, const Value& right, Budget& budget) {
  for (const LazySet* lazy : {lazy_set(left), lazy_set(right)}) {
    if (lazy != nullptr && dynamic_cast<const Intervals*>(lazy) == nullptr) return std::nullopt;
  }
  const Edges a = edges_of(left);
  const Edges b = edges_of(right);
  budget.spend(static_cast<std::int64_t>(4 + a.at.size() + b.at.size()));
  Edges result{.from_below = keeps(how, a.from_below, b.from_below)};
  for (std::size_t i = 0, j = 0; i < a.at.size() || j < b.at.size();) {
    const Integer& edge = j == b.at.size() || (i < a.at.size() && a.at[i] < b.at[j]) ? a.at[i] : b.at[j];
    if (i < a.at.size() && a.at[i] == edge) ++i;
    if (j < b.at.size() && b.at[j] == edge) ++j;
    if (keeps(how, a.inside_after(i), b.inside_after(j)) != result.inside_after(result.at.size())) {
      result.at.push_back(edge);
    }
  }
  return set_of(std::move(result));
}

}  // namespace quod::proofs::eval
