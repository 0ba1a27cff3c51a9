#include "core/value.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/budget.hpp"
#include "core/print.hpp"

namespace quod::proofs {
namespace {

Integer big(const char* digits) { return Integer::parse(digits); }

TEST(Integer, CrossesTheWordBoundaryBothWays) {
  const Integer edge = power(2, 62);
  EXPECT_EQ(edge.text(), "4611686018427387904");
  EXPECT_TRUE(Value(edge - 1).is_small());
  EXPECT_FALSE(Value(edge).is_small());
  EXPECT_TRUE(Value(-edge).is_small());
  EXPECT_EQ((-edge) / -1, edge);
  EXPECT_EQ(abs(-edge), edge);
  EXPECT_EQ(((edge - 1) * (edge - 1)).text(), "21267647932558653957237540927630737409");
  EXPECT_EQ((edge * 2 - 1).small(), std::numeric_limits<std::int64_t>::max());
  EXPECT_EQ((edge * 2).small(), std::nullopt);
  EXPECT_EQ(Value(edge * 4 / 4).hash(), Value(edge).hash());
  EXPECT_LT(-edge - 1, -edge);
  EXPECT_GT(edge, 0);
}

TEST(Integer, RoundsAsPythonDoes) {
  for (const Integer& unit : {Integer(1), power(10, 30)}) {
    EXPECT_EQ(unit * -7 / (unit * 2), -4);
    EXPECT_EQ(unit * -7 % (unit * 2), unit);
    EXPECT_EQ(unit * 7 / (unit * -2), -4);
    EXPECT_EQ(unit * 7 % (unit * -2), -unit);
    EXPECT_EQ(unit * -7 / (unit * -2), 3);
    EXPECT_EQ(unit * -6 % (unit * 2), 0);
  }
}

TEST(Integer, ReadsLeadingZerosAsDecimal) {
  EXPECT_EQ(big("010"), 10);
  EXPECT_EQ(big("-000"), 0);
  EXPECT_EQ(big("-0123456789012345678901234567890").text(), "-123456789012345678901234567890");
}

TEST(Integer, HasBinaryDigitsInTwosComplement) {
  EXPECT_EQ(Integer(0).width(), 0);
  EXPECT_EQ(Integer(-8).width(), 4);
  EXPECT_EQ(power(2, 100).width(), 101);
  EXPECT_TRUE(power(2, 100).bit(100));
  EXPECT_FALSE(Integer(-2).bit(0));
  EXPECT_TRUE(Integer(-2).bit(500));
  EXPECT_EQ((power(2, 100) + 5) ^ power(2, 100), 5);
}

TEST(Integer, KnowsPowersDivisorsAndChoices) {
  EXPECT_EQ(power(0, 0), 1);
  EXPECT_EQ(power(-1, power(10, 30) + 1), -1);
  EXPECT_EQ(power(-3, 3), -27);
  EXPECT_EQ(gcd(-12, 18), 6);
  EXPECT_EQ(gcd(0, 0), 0);
  EXPECT_EQ(gcd(power(6, 90), power(10, 80)), power(2, 80));
  EXPECT_EQ(choose(100, 50), big("100891344545564193334812497256"));
  EXPECT_EQ(choose(power(10, 30), power(10, 30) - 1), power(10, 30));
  EXPECT_EQ(choose(-1, 0), 0);
  EXPECT_EQ(choose(3, 4), 0);
}

TEST(Integer, RefusesToPassItsLimit) {
  const Integer widest = power(2, Integer::max_width - 1);
  EXPECT_THROW((void)(widest + widest), Limit);
  EXPECT_THROW((void)(widest * widest), Limit);
  EXPECT_THROW((void)power(9, power(9, 9)), Limit);
  EXPECT_THROW((void)choose(power(10, 12), power(10, 11)), Limit);
}

TEST(Value, OrdersListsByLengthFirst) {
  EXPECT_LT(Value::list({9}), Value::list({1, 1}));
  EXPECT_LT(Value::list({1, -2}), Value::list({1, 1}));
  EXPECT_EQ(Value::set({3, 1, 3, 2}), Value::list({1, 2, 3}));
  EXPECT_NE(Value::list({1, 2}).hash(), Value::list({2, 1}).hash());
}

TEST(Value, OrdersWitnessesOutwardFromZero) {
  std::vector<Value> numbers{-2, -1, 0, 1, 2};
  std::ranges::sort(numbers, [](const Value& a, const Value& b) { return std::is_lt(witness_order(a, b)); });
  EXPECT_EQ(Value::list(numbers), Value::list({0, 1, -1, 2, -2}));
}

TEST(Value, CountsSharedPartsTowardsItsLimit) {
  const auto thousand_of = [](const Value& item) { return Value::list(1000, [&](std::size_t) { return item; }); };
  const Value million = thousand_of(thousand_of(0));
  EXPECT_THROW((void)thousand_of(million), Limit);
  EXPECT_THROW((void)Value::list(Value::max_weight + 1, [](std::size_t) { return 0; }), Limit);
}

class Print : public testing::Test {
 protected:
  Declaration colors{"quads", "Color", {"red", "green"}};
  Declaration cards{"quads", "Card", {"number", "color"}};
  Type color{Type::Kind::Enum, {}, &colors};
  Type card{Type::Kind::Record, {Type::integer(), color}, &cards};
};

TEST_F(Print, QualifiesOnlyWhatMustBe) {
  EXPECT_EQ(print(Value::list({1, 0}), card), "Card(1, red)");
  EXPECT_EQ(print(Value::list({1, 0}), card, {{&colors, "red"}, {&cards, "Card"}}), "quads.Card(1, quads.red)");
  EXPECT_EQ(print(Value::list({1, 1}), card, {{&colors, "red"}}), "Card(1, green)");
}

TEST_F(Print, CountsArbitraryMembersFromOne) {
  const Declaration things{"a", "T", {}};
  EXPECT_EQ(print(Value::list({0, 1}), Type::set(Type(Type::Kind::Arbitrary, {}, &things))), "{T@1, T@2}");
}

TEST_F(Print, NamesACardAsAPlayerDoesWhereThatIsClear) {
  EXPECT_EQ(brief(Value::list({1, 0}), card), "1 red");
  EXPECT_EQ(brief(Value::list({1, 0}), Type(Type::Kind::Record, {color, color}, &cards)), "Card(green, red)");
}

TEST_F(Print, ShortensWhatIsLong) {
  const Value word = Value::list(1000, [](std::size_t i) { return static_cast<std::int64_t>(i); });
  EXPECT_EQ(brief(word, Type::seq(Type::integer())), "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, ..., 997, 998, 999] (1000 items)");
  EXPECT_EQ(brief(power(10, 100), Type::integer()), "100000000000...000000000000 (101 digits)");
}

TEST_F(Print, NamesTypes) {
  EXPECT_EQ(type_name(Type::map(Type::tuple({color, Type::boolean()}), Type::set(card))),
            "map from (Color, Bool) to set of Card");
}

}  // namespace
}  // namespace quod::proofs
