// Values carry no type: the term that made one knows it. That leaves two shapes, and one order for all.
//
//   number   an integer; a truth value as 0 or 1; an enum constant or a member of an arbitrary type as its position
//   list     a tuple, record or sequence; a set, sorted and without repeats; a map as key, value, key, value, ...,
//            sorted by key; a line system as (points, lines)
//
// A value is one machine word, immutable and cheap to copy. Reference counts are not atomic: share no value between
// threads.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quod::proofs {

class Value;

/// An integer of any size. Arithmetic throws `Limit` rather than pass the stated size of a value.
class Integer {
 public:
  Integer(std::int64_t n = 0);  // NOLINT(google-explicit-constructor)
  /// Decimal digits, with an optional leading minus.
  static Integer parse(std::string_view digits);

  [[nodiscard]] std::optional<std::int64_t> small() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::size_t hash() const;
  /// The number of binary digits of the absolute value.
  [[nodiscard]] std::size_t width() const;
  /// A binary digit, in two's complement.
  [[nodiscard]] bool bit(std::size_t position) const;

  friend Integer operator+(const Integer& a, const Integer& b);
  friend Integer operator-(const Integer& a, const Integer& b);
  friend Integer operator*(const Integer& a, const Integer& b);
  friend Integer operator-(const Integer& a);
  /// Both round as in Python. The divisor is not 0.
  friend Integer operator/(const Integer& a, const Integer& b);
  friend Integer operator%(const Integer& a, const Integer& b);
  /// Of naturals.
  friend Integer operator^(const Integer& a, const Integer& b);
  friend bool operator==(const Integer& a, const Integer& b);
  friend std::strong_ordering operator<=>(const Integer& a, const Integer& b);
};

[[nodiscard]] Integer abs(const Integer& n);
[[nodiscard]] Integer gcd(const Integer& a, const Integer& b);
/// The exponent is not negative.
[[nodiscard]] Integer power(const Integer& base, const Integer& exponent);
/// 0 unless 0 <= k <= n.
[[nodiscard]] Integer choose(const Integer& n, const Integer& k);

class Value {
 public:
  Value(std::int64_t n = 0);  // NOLINT(google-explicit-constructor)
  Value(const Integer& n);    // NOLINT(google-explicit-constructor)
  static Value list(std::span<const Value> items);
  /// Sorts, and drops repeats.
  static Value set(std::vector<Value> members);

  [[nodiscard]] bool is_list() const;
  [[nodiscard]] bool truth() const;
  [[nodiscard]] Integer integer() const;
  /// A number known to be small, such as an enum constant.
  [[nodiscard]] std::int64_t position() const;
  [[nodiscard]] std::span<const Value> items() const;
  [[nodiscard]] std::size_t hash() const;

  friend bool operator==(const Value& a, const Value& b);
  /// The language's order: numbers by size; lists by length, then item by item.
  friend std::strong_ordering operator<=>(const Value& a, const Value& b);
};

/// The order of witnesses: the language's, but with numbers as 0, 1, -1, 2, -2, ...
[[nodiscard]] std::strong_ordering witness_order(const Value& a, const Value& b);

struct ValueHash {
  std::size_t operator()(const Value& value) const { return value.hash(); }
};

}  // namespace quod::proofs
