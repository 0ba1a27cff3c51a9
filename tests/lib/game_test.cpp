// Play and perfect play on line systems.
#include <gtest/gtest.h>

#include <map>
#include <set>
#include <utility>

#include "designs.hpp"
#include "quod/games.hpp"
#include "quod/isomorphism.hpp"
#include "quod/positional_game.hpp"
#include "symmetry/permutation.hpp"

namespace quod {
namespace {

using Board = std::pair<PointSet, PointSet>;

Board board_of(const Position& position, const Matching& symmetry) {
  Board board{translate(position.first, symmetry), translate(position.second, symmetry)};
  std::ranges::sort(board.first);
  std::ranges::sort(board.second);
  return board;
}

// OEIS A061221 and A008907.
TEST(Game, TicTacToeByMove) {
  const std::vector<Matching> group = detail::group_members(symmetries(tic_tac_toe()).generators, 9, 100);
  std::vector<int> positions;
  std::vector<int> wins(10);
  std::map<Board, int> ways{{{}, 1}};
  for (int move = 0; move <= 9; ++move) {
    positions.push_back(static_cast<int>(ways.size()));
    for (const auto& [board, count] : std::exchange(ways, {})) {
      const Game game(tic_tac_toe(), {board.first, board.second});
      if (game.result() && game.result() != Outcome::draw) wins[move] += count;
      for (const Point point : game.legal_moves()) {
        Game next = game;
        next.play(point);
        std::set<Board> images;
        for (const Matching& symmetry : group) images.insert(board_of(next.position(), symmetry));
        ways[*images.begin()] += count;
      }
    }
  }
  EXPECT_EQ(positions, (std::vector{1, 3, 12, 38, 108, 174, 204, 153, 57, 15}));
  EXPECT_EQ(wins, (std::vector{0, 0, 0, 0, 0, 1'440, 5'328, 47'952, 72'576, 81'792}));
}

TEST(Game, RefusesPositionsThatPlayCannotReach) {
  GameSolver solver(board(4, 4, 2));
  for (const Position& position : std::vector<Position>{{{0}, {0}},
                                                        {{16}, {}},
                                                        {{}, {0}},
                                                        {{0, 2}, {}},
                                                        {{0, 1}, {8, 10}},
                                                        {{0, 2, 8}, {14, 15}},
                                                        {{0, 1, 14, 15}, {3, 8, 11}}}) {
    EXPECT_THROW(solver.outcome(position), IllegalPlay);
  }
  EXPECT_EQ(solver.outcome({{0, 1, 2}, {8, 10}}), Outcome::first_wins);
  EXPECT_EQ(solver.best_moves({{0, 1, 2}, {8, 10}}), PointSet{});
  EXPECT_THROW(Game(board(4, 4, 2), {{0, 1}, {8}}).play(10), IllegalPlay);
}

TEST(GameSolver, AnnMustTakeRoadTwoAndWins) {
  GameSolver solver(jam());
  const Position position{{5 - 1, 6 - 1}, {4 - 1, 9 - 1}};
  EXPECT_EQ(solver.best_moves(position), PointSet{2 - 1});
  EXPECT_EQ(solver.outcome(position), Outcome::first_wins);
}

TEST(GameSolver, KnownOutcomes) {
  for (const LineSystem& drawn : {tic_tac_toe(), jam(), fifteen(), board(4, 4, 4), board(5, 5, 4), board(6, 6, 5),
                                  designs::projective_plane(3), board(1, 300, 3), LineSystem()}) {
    EXPECT_EQ(GameSolver(drawn).outcome(), Outcome::draw);
  }
  for (const LineSystem& won : {designs::projective_plane(2), board(4, 4, 3), board(6, 5, 4), board(20, 20, 3)}) {
    EXPECT_EQ(GameSolver(won).outcome(), Outcome::first_wins);
  }
}

// A line that contains another changes nothing in the game, but it can destroy the symmetry that the solver uses.
TEST(GameSolver, SymmetryChangesNoAnswer) {
  for (const LineSystem& system : {board(6, 5, 4), board(5, 5, 4), designs::projective_plane(3)}) {
    std::vector<PointSet> lines = designs::lines_of(system);
    for (int i = 0; i < 6; ++i) lines.emplace_back(PointSet(lines[2 * i])).push_back((5 * i + 7) % 13);
    const LineSystem lopsided(system.point_count(), lines);
    ASSERT_EQ(symmetries(lopsided).order.decimal, "1");
    GameSolver solver(system);
    for (const Position& position : {Position{}, Position{{0}, {}}, Position{{12}, {1}}}) {
      EXPECT_EQ(solver.best_moves(position), GameSolver(lopsided).best_moves(position));
    }
  }
}

TEST(GameSolver, APerfectPlayerWinsAtOnceAndBlocksWhenLost) {
  GameSolver solver(board(4, 4, 3));
  EXPECT_EQ(solver.perfect_move({{0, 1}, {15, 8}}), 2);
  EXPECT_EQ(solver.outcome({{0, 1}, {15}}), Outcome::first_wins);
  EXPECT_EQ(solver.perfect_move({{0, 1}, {15}}), 2);
}

TEST(GameSolver, AnswersRightlyAfterBeingStopped) {
  GameSolver solver(board(5, 5, 4));
  int polls = 0;
  EXPECT_THROW(solver.outcome({}, [&] { return ++polls > 20; }), Stopped);
  EXPECT_EQ(solver.outcome(), Outcome::draw);
}

}  // namespace
}  // namespace quod
