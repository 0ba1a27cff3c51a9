// quod solve A
#include <memory>

#include "cli/systems.hpp"
#include "quod/positional_game.hpp"

namespace quod::proofs {
namespace {

void solve_game(Desk& desk) {
  const LineSystem& system = desk.systems.front().system;
  GameSolver solver(system);
  desk.progress("finding who wins");
  desk.study.game = {std::string(to_string(solver.outcome({}, desk.stop)))};
  desk.save();
  desk.progress("finding the best opening moves");
  desk.study.game->best_moves = names_of(system, solver.best_moves({}, desk.stop));
}

}  // namespace

Command solve_command() {
  const auto given = std::make_shared<SystemOptions>();
  return {"solve", "Say who wins the game on a line system, and with which opening moves",
          given->with({"A"}, {}, {"text", "json"}), [given] { return study_and_report(*given, solve_game); }};
}

}  // namespace quod::proofs
