// A stand-in for `int` and `bool` whose operators build terms, with the meaning that C++ gives them.
#pragma once

#include <utility>

#include "core/term.hpp"

namespace quod::proofs::syntax {

class Symbolic {
 public:
  Symbolic(int n) : Symbolic(make_integer(n), n >= 0) {}  // NOLINT(google-explicit-constructor)
  /// `is_natural` promises that the term is not negative.
  Symbolic(Term term, bool is_natural) : term_(std::move(term)), is_natural_(is_natural) {}

  [[nodiscard]] const Term& term() const { return term_; }

  friend Symbolic operator+(const Symbolic& a, const Symbolic& b) { return number(Op::Add, a, b); }
  friend Symbolic operator-(const Symbolic& a, const Symbolic& b) { return {number(Op::Subtract, a, b).term_, false}; }
  friend Symbolic operator-(const Symbolic& a) { return 0 - a; }
  friend Symbolic operator*(const Symbolic& a, const Symbolic& b) { return number(Op::Multiply, a, b); }
  friend Symbolic operator/(const Symbolic& a, unsigned divisor) { return towards_zero(Op::Divide, a, divisor); }
  friend Symbolic operator%(const Symbolic& a, unsigned divisor) { return towards_zero(Op::Modulo, a, divisor); }
  friend Symbolic operator<<(const Symbolic& a, int bits) { return a * (1 << bits); }
  friend Symbolic operator>>(const Symbolic& a, int bits) { return number(Op::Divide, a, 1 << bits); }
  // The language has only `xor`, and a + b == (a ^ b) + 2 * (a & b). On a negative, all three are undefined.
  friend Symbolic operator^(const Symbolic& a, const Symbolic& b) { return {number(Op::BitXor, a, b).term_, true}; }
  friend Symbolic operator&(const Symbolic& a, const Symbolic& b) { return {((a + b - (a ^ b)) >> 1).term_, true}; }
  friend Symbolic operator|(const Symbolic& a, const Symbolic& b) { return (a + b + (a ^ b)) >> 1; }

  friend Symbolic operator==(const Symbolic& a, const Symbolic& b) { return truth(Op::Equal, a, b); }
  friend Symbolic operator!=(const Symbolic& a, const Symbolic& b) { return !truth(Op::Equal, a, b); }
  friend Symbolic operator<(const Symbolic& a, const Symbolic& b) { return truth(Op::Less, a, b); }
  friend Symbolic operator<=(const Symbolic& a, const Symbolic& b) { return truth(Op::LessEqual, a, b); }
  friend Symbolic operator>(const Symbolic& a, const Symbolic& b) { return b < a; }
  friend Symbolic operator>=(const Symbolic& a, const Symbolic& b) { return b <= a; }
  friend Symbolic operator!(const Symbolic& a) { return {make_not(a.as_truth()), true}; }
  friend Symbolic operator&&(const Symbolic& a, const Symbolic& b) { return connective(Op::And, a, b); }
  friend Symbolic operator||(const Symbolic& a, const Symbolic& b) { return connective(Op::Or, a, b); }

  friend Symbolic select(const Symbolic& condition, const Symbolic& a, const Symbolic& b) {
    const auto [yes, no] = alike(a, b);
    return {make(Op::If, yes->type, {condition.as_truth(), yes, no}), a.is_natural_ && b.is_natural_};
  }

 private:
  // C++ converts between `bool` and `int` in silence.
  [[nodiscard]] bool is_truth() const { return term_->type.is(Type::Kind::Bool); }
  [[nodiscard]] Term as_truth() const {
    return is_truth() ? term_ : make_not(make_test(Op::Equal, {term_, make_integer(0)}));
  }
  [[nodiscard]] Term as_number() const {
    return is_truth() ? make(Op::If, Type::integer(), {term_, make_integer(1), make_integer(0)}) : term_;
  }
  static std::pair<Term, Term> alike(const Symbolic& a, const Symbolic& b) {
    return a.is_truth() && b.is_truth() ? std::pair(a.term_, b.term_) : std::pair(a.as_number(), b.as_number());
  }

  static Symbolic number(Op op, const Symbolic& a, const Symbolic& b) {
    return {make(op, Type::integer(), {a.as_number(), b.as_number()}), a.is_natural_ && b.is_natural_};
  }
  static Symbolic truth(Op op, const Symbolic& a, const Symbolic& b) {
    const auto [left, right] = alike(a, b);
    return {make_test(op, {left, right}), true};
  }
  static Symbolic connective(Op op, const Symbolic& a, const Symbolic& b) {
    return {make_test(op, {a.as_truth(), b.as_truth()}), true};
  }
  /// C++ rounds towards zero, and the language down.
  static Symbolic towards_zero(Op op, const Symbolic& a, unsigned divisor) {
    const Symbolic by = static_cast<int>(divisor);
    return a.is_natural_ ? number(op, a, by) : select(a < 0, -number(op, -a, by), number(op, a, by));
  }

  Term term_;
  bool is_natural_;
};

}  // namespace quod::proofs::syntax
