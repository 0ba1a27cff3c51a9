// The judge's answer to a query. Only these functions make one that is not `Unknown`.
#pragma once

#include <string>

#include "eval/search.hpp"
#include "judge/query.hpp"
#include "judge/result.hpp"
#include "judge/workspace.hpp"

namespace quod::proofs {

struct Ruling {
  enum class Kind : std::uint8_t { Unknown, None, Example };

  Kind kind = Kind::Unknown;
  Evidence evidence = Evidence::None;
  std::string method;  ///< For `Unknown`, the limit, or how far the search got.
  Bindings example;    ///< Replayed. It holds the values of the `Name` steps too, where those can be built.
  bool minimal = false;

  [[nodiscard]] bool is_none() const { return kind == Kind::None; }
  [[nodiscard]] bool is_example() const { return kind == Kind::Example; }
  [[nodiscard]] bool is_settled() const { return kind != Kind::Unknown; }
};

/// Runs the steps on proposed values, with no solver. A test that the evaluator cannot finish, because an infinite
/// quantifier remains in it, is solved on its own.
[[nodiscard]] Ruling replay(Workspace& workspace, const Steps& steps, const Bindings& proposal,
                            const std::string& method, const Budget& budget);

/// Tries the `reach` smallest values of each domain. With `Scrutiny::Strict` it throws `Undefined`, and settles a query
/// only once it is sure that nothing undefined can happen in it.
[[nodiscard]] Ruling exhaust(Workspace& workspace, const Steps& steps, std::uint64_t reach, Budget& budget,
                             Scrutiny scrutiny);

enum class Engine : std::uint8_t {
  Either,  ///< A finite problem goes to CaDiCaL and Z3 by turns; any other to Z3.
  First,   ///< A finite problem goes to CaDiCaL; any other to Z3.
  Second,  ///< A finite problem goes to Z3; any other nowhere.
};

/// A problem with the solvers that work on it.
class Solving {
 public:
  /// Throws `Limit` if the steps cannot be encoded within `budget`.
  Solving(Workspace& workspace, const Steps& steps, const Encoding& encoding, const Budget& budget,
          Engine engine = Engine::Either);

  [[nodiscard]] Problem& problem() { return problem_; }
  void require(Formula formula);
  [[nodiscard]] Answer check(const Formulas& supposing = {});
  /// What gave the last answer.
  [[nodiscard]] const std::string& solver_name() const { return solver_name_; }

 private:
  Answer ask(std::unique_ptr<Solver>& solver, const Budget& budget, const Formulas& supposing);
  Answer ask_about_unbounded(const Formulas& supposing);

  Workspace& workspace_;
  Budget budget_;
  Engine engine_;
  Problem problem_;
  Formulas required_;
  std::unique_ptr<Solver> sat_;
  std::unique_ptr<Solver> z3_;
  std::string solver_name_ = "simplification";
};

/// Asks a solver, and replays its model.
[[nodiscard]] Ruling solve(Workspace& workspace, const Steps& steps, const Encoding& encoding, const Budget& budget,
                           Engine engine = Engine::Either);

}  // namespace quod::proofs
