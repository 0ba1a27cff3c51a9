// Union, intersection, difference, inclusion and comprehension.
#include "eval/sets.hpp"

#include <algorithm>
#include <array>

namespace quod::proofs::eval {
namespace {

constexpr double small_set = 256;

std::vector<Value> with_first(const Value& first, std::vector<Value> rest) {
  rest.insert(rest.begin(), first);
  return rest;
}

class Filtered : public LazySet {
 public:
  Filtered(Size size, const Value& set, Condition condition)
      : LazySet(size, with_first(set, std::move(condition.sets))), holds_(std::move(condition.holds)) {}

  bool has(const Value& member, Budget& budget) const override {
    return contains(parts()[0], member, budget) && holds_(member);
  }

  Cursor open(const Tour& tour) const override {
    return [this, next = members(parts()[0], tour)] {
      std::optional<Value> member = next();
      while (member && !holds_(*member)) member = next();
      return member;
    };
  }

  std::optional<Value> pick(Dice& dice, Budget& budget) const override {
    constexpr int tries = 8;
    for (int i = 0; i < tries; ++i) {
      if (std::optional<Value> member = draw(parts()[0], dice, budget); member && holds_(*member)) return member;
    }
    return std::nullopt;
  }

  Negatives negatives() const override { return negatives_of(parts()[0]); }
  const Value* superset() const override { return parts().data(); }

 private:
  std::function<bool(const Value&)> holds_;
};

class Difference final : public Filtered {
 public:
  Difference(const Value& left, const Value& right, Budget& budget)
      : Filtered(size_for(size_of(left), size_of(right)), left,
                 {[right, &budget](const Value& member) { return !contains(right, member, budget); }, {right}}) {}

  Integer count(Budget& budget) const override {
    return count_members(parts()[0], budget) -
           count_members(combine(Combination::Intersection, parts()[0], parts()[1], budget), budget);
  }

 private:
  /// Subtracting rough sizes could leave a rounding error where nothing is left, so it halves instead.
  static Size size_for(Size left, Size right) {
    const bool most_remain = right.finite() && 2 * right.most < left.least;
    return {most_remain ? std::max(1.0, left.least / 2) : 0, left.most};
  }
};

class Union final : public LazySet {
 public:
  Union(const Value& left, const Value& right) : LazySet(size_for(size_of(left), size_of(right)), {left, right}) {}

  bool has(const Value& member, Budget& budget) const override {
    return contains(parts()[0], member, budget) || contains(parts()[1], member, budget);
  }

  Cursor open(const Tour& tour) const override {
    tour.budget->spend();
    return merged(members(parts()[0], tour), members(parts()[1], tour), tour.order);
  }

  Integer count(Budget& budget) const override {
    return count_members(parts()[0], budget) + count_members(parts()[1], budget) -
           count_members(combine(Combination::Intersection, parts()[0], parts()[1], budget), budget);
  }

  std::optional<Value> pick(Dice& dice, Budget& budget) const override {
    return draw(parts()[dice.below(2)], dice, budget);
  }

 private:
  static Size size_for(Size left, Size right) {
    const double most = left.finite() && right.finite() ? std::min(left.most + right.most, Size::vast) : Size::endless;
    return {std::max(left.least, right.least), most};
  }
};

class Described final : public LazySet {
 public:
  Described(const Value& known, Condition condition)
      : LazySet({size_of(known).least, Size::endless}, with_first(known, std::move(condition.sets))),
        holds_(std::move(condition.holds)) {}

  bool has(const Value& member, Budget& budget) const override {
    return contains(parts()[0], member, budget) || holds_(member);
  }

  Cursor open(const Tour& tour) const override {
    if (tour.reach == Tour::everything) throw Limit("a set made from an infinite one cannot be walked in order");
    *tour.skipped = true;
    return members(parts()[0], tour);
  }

  std::optional<Value> pick(Dice& dice, Budget& budget) const override { return draw(parts()[0], dice, budget); }
  Negatives negatives() const override { return Negatives::Endless; }

 private:
  std::function<bool(const Value&)> holds_;
};

Value combine_built(Combination how, std::span<const Value> left, std::span<const Value> right) {
  // Most sets in a game are small: their members are noted on the stack, so that the result is the only allocation.
  std::array<const Value*, 128> few;
  std::vector<const Value*> many(left.size() + right.size() > few.size() ? left.size() + right.size() : 0);
  const Value** kept = many.empty() ? few.data() : many.data();
  std::size_t size = 0;
  for (std::size_t i = 0, j = 0; i < left.size() || (j < right.size() && how == Combination::Union);) {
    const auto order = j == right.size()  ? std::strong_ordering::less
                       : i == left.size() ? std::strong_ordering::greater
                                          : left[i] <=> right[j];
    if (keeps(how, std::is_lteq(order), std::is_gteq(order))) kept[size++] = std::is_lteq(order) ? &left[i] : &right[j];
    if (std::is_lteq(order)) ++i;
    if (std::is_gteq(order)) ++j;
  }
  return Value::list(size, [&](std::size_t i) { return *kept[i]; });
}

/// The members of the built set `few` that are in `other`, or those that are not.
Value select(const Value& few, const Value& other, bool inside, Budget& budget) {
  std::vector<Value> kept;
  for (const Value& member : few.items()) {
    budget.spend();
    if (contains(other, member, budget) == inside) kept.push_back(member);
  }
  return Value::list(kept);
}

const Value& built_if_small(const Value& set, Budget& budget) {
  return size_of(set).most <= small_set ? built(set, budget) : set;
}

/// Whether looking each member of `few` up in `many` beats merging the two.
bool is_much_smaller(const Value& few, const Value& many) {
  constexpr std::size_t ratio = 8;
  return few.is_list() && (!many.is_list() || few.items().size() * ratio < many.items().size());
}

}  // namespace

Value combine(Combination how, const Value& left, const Value& right, Budget& budget) {
  if (how != Combination::Union && is_much_smaller(left, right)) {
    return select(left, right, how == Combination::Intersection, budget);
  }
  if (how == Combination::Intersection && is_much_smaller(right, left)) return select(right, left, true, budget);
  const Value& a = built_if_small(left, budget);
  const Value& b = built_if_small(right, budget);
  if (a.is_list() && b.is_list()) {
    charge(budget, 2 * (a.weight() + b.weight()));
    return combine_built(how, a.items(), b.items());
  }
  if (!a.is(left) || !b.is(right)) return combine(how, a, b, budget);
  if (a.is(b)) return how == Combination::Difference ? Value::list({}) : a;
  if (std::optional<Value> exact = combine_intervals(how, a, b, budget)) return *std::move(exact);
  if (how == Combination::Union) return make_lazy<Union>(a, b);
  if (how == Combination::Difference) return make_lazy<Difference>(a, b, budget);
  const bool left_is_smaller = size_of(a).most <= size_of(b).most;
  const Value& larger = left_is_smaller ? b : a;
  return filtered(left_is_smaller ? a : b,
                  {[larger, &budget](const Value& member) { return contains(larger, member, budget); }, {larger}});
}

bool is_subset(const Value& left, const Value& right, Budget& budget) {
  if (left.is(right)) return true;
  if (left.is_list()) {
    if (right.is_list() && left.items().size() > right.items().size()) return false;
    return std::ranges::all_of(left.items(), [&](const Value& member) {
      budget.spend();
      return contains(right, member, budget);
    });
  }
  const Size size = size_of(left);
  if (size.infinite() && size_of(right).finite()) return false;
  for (const Value* wider = &left; wider != nullptr;) {
    if (wider->is(right)) return true;
    if (const auto rest = combine_intervals(Combination::Difference, *wider, right, budget)) {
      if (size_of(*rest).most == 0) return true;
      if (wider == &left) return false;
    }
    wider = wider->is_list() ? nullptr : lazy_set(*wider)->superset();
  }
  bool skipped = false;
  const Cursor next =
      members(left, size.finite() ? Tour{&budget} : Tour{&budget, Order::Witness, modest_reach, &skipped});
  while (const std::optional<Value> member = next()) {
    if (!contains(right, *member, budget)) return false;
  }
  if (skipped) throw Limit("sets that may be infinite cannot be compared member by member");
  return true;
}

bool is_same_set(const Value& left, const Value& right, Budget& budget) {
  if (left.is_list() && right.is_list()) {
    charge(budget, std::min(left.weight(), right.weight()));
    return left == right;
  }
  // The larger is the likelier to show a difference soon.
  const bool left_is_larger = size_of(left).most >= size_of(right).most;
  const Value& larger = left_is_larger ? left : right;
  const Value& smaller = left_is_larger ? right : left;
  return is_subset(larger, smaller, budget) && is_subset(smaller, larger, budget);
}

Value filtered(const Value& set, Condition condition) {
  return make_lazy<Filtered>(Size{0, size_of(set).most}, set, std::move(condition));
}

Value described(const Value& known, Condition condition) { return make_lazy<Described>(known, std::move(condition)); }

}  // namespace quod::proofs::eval
