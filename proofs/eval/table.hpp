// The recent values of a term whose variables are a few small numbers, as in most rules about squares and attributes.
// The table is made only once the term has run often, and dropped if it seldom helps.
#pragma once

#include <array>

#include "eval/machine.hpp"

namespace quod::proofs::eval {

class Table final : public Code {
 public:
  static constexpr std::size_t most_inputs = 4;

  /// `inputs` are slots: all that `formula` depends on.
  Table(std::vector<Operand> inputs, Operand formula)
      : inputs_(std::move(inputs)), formula_(formula), radix_(radixes.at(inputs_.size() - 1)) {}

  const Value& run() override {
    if (rows_.empty()) {
      if (--runs_until_made_ == 0) rows_.resize(row_count);
      return formula_();
    }
    std::size_t index = 0;
    for (const Operand& input : inputs_) {
      if (!input.read().is_small()) return formula_();
      index = index * radix_ + input.read().position();
    }
    Row& row = rows_[index % row_count];
    bool known = row.filled;
    for (std::size_t i = 0; i < inputs_.size(); ++i) known &= row.key[i] == inputs_[i].read().position();
    if (!known) return fill(row);
    ++credit_;
    return row.value;
  }

  bool test() override { return run().truth(); }

 private:
  struct Row {
    std::array<std::int64_t, most_inputs> key;
    Value value;
    bool filled = false;
  };

  static constexpr std::size_t row_count = 2048;
  /// For each number of inputs, about the largest base in which that many digits number the rows.
  static constexpr std::array<std::size_t, most_inputs> radixes{1, 45, 13, 7};

  const Value& fill(Row& row) {
    const Value& value = formula_();
    if (--credit_ < 0) {
      rows_ = std::vector<Row>();
    } else if (value.is_small()) {
      for (std::size_t i = 0; i < inputs_.size(); ++i) row.key[i] = inputs_[i].read().position();
      row.value = value;
      row.filled = true;
    }
    return value;
  }

  std::vector<Operand> inputs_;
  Operand formula_;
  std::size_t radix_;
  std::vector<Row> rows_;
  std::int64_t runs_until_made_ = row_count;
  std::int64_t credit_ = 2 * row_count;  ///< Rises with each value found here, and falls with each that is not.
};

}  // namespace quod::proofs::eval
