// Outcomes and best moves, each from one or two searches for a forced win.
#include <algorithm>
#include <cmath>
#include <utility>

#include "game/win_search.hpp"
#include "quod/positional_game.hpp"

namespace quod {
namespace {

Player other(Player player) { return player == Player::first ? Player::second : Player::first; }
Outcome win_for(Player player) { return player == Player::first ? Outcome::first_wins : Outcome::second_wins; }

const PointSet& points_of(Player player, const Position& position) {
  return player == Player::first ? position.first : position.second;
}

Position after(Position position, Point move) {
  (position.to_move() == Player::first ? position.first : position.second).push_back(move);
  return position;
}

/// How pressing a move looks, as pairs that compare: a win, then a block, then the weight of the live lines through it.
std::vector<std::pair<int, double>> urgencies(const LineSystem& system, const Position& position) {
  std::vector<std::pair<int, double>> urgency(system.point_count());
  std::vector<std::optional<Player>> owners(system.point_count());
  for (const Player player : {Player::first, Player::second}) {
    for (const Point point : points_of(player, position)) owners[point] = player;
  }
  for (const Line line : system.lines()) {
    const auto lacking = std::ranges::count_if(line, [&](Point point) { return !owners[point]; });
    for (const Player player : {Player::first, Player::second}) {
      if (std::ranges::any_of(line, [&](Point point) { return owners[point] == other(player); })) continue;
      const int rank = lacking > 1 ? 0 : player == position.to_move() ? 2 : 1;
      for (const Point point : line) {
        urgency[point] = {std::max(urgency[point].first, rank), urgency[point].second + std::exp2(-lacking)};
      }
    }
  }
  return urgency;
}

}  // namespace

class GameSolver::State {
 public:
  explicit State(LineSystem system) : system_(std::move(system)) {}

  const LineSystem& system() const { return system_; }

  Outcome outcome(const Position& position, const Stop& stop) {
    const Player mover = position.to_move();
    if (forces_win(mover, position, stop)) return win_for(mover);
    return forces_win(other(mover), position, stop) ? win_for(other(mover)) : Outcome::draw;
  }

  /// No move improves on the outcome, so only one search is needed to see that it gets no worse.
  bool keeps(Outcome outcome, const Position& position, Point move, const Stop& stop) {
    const Player mover = position.to_move();
    if (outcome == win_for(mover)) return forces_win(mover, after(position, move), stop);
    return outcome != Outcome::draw || !forces_win(other(mover), after(position, move), stop);
  }

 private:
  bool forces_win(Player player, const Position& position, const Stop& stop) {
    const detail::Duel duel{points_of(player, position), points_of(other(player), position),
                            position.to_move() == player};
    if (system_.holds_line(duel.attacker)) return true;
    if (system_.holds_line(duel.defender)) return false;
    // The first player could steal any winning strategy of the second.
    if (player == Player::second && position.first.empty()) return false;
    if (!search_) search_ = detail::win_search(system_);
    return search_->attacker_wins(duel, stop);
  }

  LineSystem system_;
  std::unique_ptr<detail::WinSearch> search_;
};

GameSolver::GameSolver(LineSystem system) : state_(std::make_unique<State>(std::move(system))) {}
GameSolver::GameSolver(GameSolver&&) noexcept = default;
GameSolver& GameSolver::operator=(GameSolver&&) noexcept = default;
GameSolver::~GameSolver() = default;

Outcome GameSolver::outcome(const Position& position, const Stop& stop) {
  require_reachable(state_->system(), position);
  return state_->outcome(position, stop);
}

PointSet GameSolver::best_moves(const Position& position, const Stop& stop) {
  PointSet moves = Game(state_->system(), position).legal_moves();
  const Outcome now = state_->outcome(position, stop);
  std::erase_if(moves, [&](Point move) { return !state_->keeps(now, position, move, stop); });
  return moves;
}

std::optional<Point> GameSolver::perfect_move(const Position& position, const Stop& stop) {
  PointSet moves = Game(state_->system(), position).legal_moves();
  const Outcome now = state_->outcome(position, stop);
  const auto urgency = urgencies(state_->system(), position);
  std::ranges::stable_sort(moves, [&](Point a, Point b) { return urgency[a] > urgency[b]; });
  const auto best = std::ranges::find_if(moves, [&](Point move) { return state_->keeps(now, position, move, stop); });
  return best == moves.end() ? std::nullopt : std::optional(*best);
}

}  // namespace quod
