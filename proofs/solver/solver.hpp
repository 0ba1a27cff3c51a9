// Asking a solver whether formulas have a model.
#pragma once

#include <memory>
#include <string>

#include "encode/problem.hpp"

namespace quod::proofs {

struct Answer {
  enum class Kind : std::uint8_t { Model, NoModel, Unknown };
  Kind kind = Kind::Unknown;
  Model model;  ///< Good until the solver is next asked.
  std::string reason;
};

/// It keeps pointers to the formulas it is given, and gives up when `budget`'s time ends.
class Solver {
 public:
  virtual ~Solver() = default;

  [[nodiscard]] virtual std::string name() const = 0;
  virtual void require(Formula formula) = 0;
  /// `supposing` is required for this question only.
  [[nodiscard]] virtual Answer check(const Budget& budget, const Formulas& supposing = {}) = 0;
};

/// CaDiCaL, for `finite` formulas only. Writing them as clauses is charged to `budget`.
[[nodiscard]] std::unique_ptr<Solver> make_sat_solver(Budget& budget);

/// A Z3 context. It is slow to start, so it starts at the first use and serves many solvers, which it must outlive.
class Z3 {
 public:
  Z3();
  ~Z3();

  [[nodiscard]] std::unique_ptr<Solver> make_solver();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

[[nodiscard]] std::string z3_version();
[[nodiscard]] std::string cadical_version();

}  // namespace quod::proofs
