// Every way to cut a sequence into the pieces of a split, shortest first piece first.
#pragma once

#include "eval/compiler.hpp"

namespace quod::proofs::eval {

class Splitter {
 public:
  /// Brings the step's variables into scope.
  Splitter(Compiler& compiler, const Step& step) : budget_(compiler.budget), single_(step.single) {
    for (const Var& variable : step.variables) slots_.push_back(compiler.choose(variable));
    cuts_.resize(slots_.size() + 1);
    for (std::size_t piece = 0; piece < single_.size(); ++piece) {
      if (single_[piece]) {
        ++singles_;
      } else {
        last_stretch_ = piece;
      }
    }
  }

  /// Calls `visit` with the single items in their slots, until it returns false. Returns whether it never did.
  template <typename Visit>
  bool each(const Value& word, Visit visit) {
    items_ = word.items();
    return items_.size() < singles_ || cut(0, items_.size() - singles_, visit);
  }

  /// Puts the stretches in their slots too, which takes time in proportion to their length.
  void fill_stretches() {
    charge(*budget_, 2 * items_.size() + 8 * slots_.size());
    for (std::size_t piece = 0; piece < slots_.size(); ++piece) {
      if (!single_[piece]) *slots_[piece] = Value::list(items_.subspan(cuts_[piece], cuts_[piece + 1] - cuts_[piece]));
    }
  }

  [[nodiscard]] const std::vector<Value*>& slots() const { return slots_; }

 private:
  /// `spare` is how many items are left for the stretches from `piece` on.
  template <typename Visit>
  bool cut(std::size_t piece, std::size_t spare, Visit& visit) {
    if (piece == slots_.size()) return spare > 0 || visit();
    if (single_[piece]) {
      *slots_[piece] = items_[cuts_[piece]];
      cuts_[piece + 1] = cuts_[piece] + 1;
      return cut(piece + 1, spare, visit);
    }
    for (std::size_t length = piece == last_stretch_ ? spare : 0; length <= spare; ++length) {
      cuts_[piece + 1] = cuts_[piece] + length;
      if (!cut(piece + 1, spare - length, visit)) return false;
    }
    return true;
  }

  Budget* budget_;
  std::vector<bool> single_;
  std::vector<Value*> slots_;
  std::size_t singles_ = 0;
  std::size_t last_stretch_ = 0;
  std::span<const Value> items_;
  std::vector<std::size_t> cuts_;
};

}  // namespace quod::proofs::eval
