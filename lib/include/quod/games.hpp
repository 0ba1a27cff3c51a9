// Three games that are secretly one, each built from its own rules, and tic-tac-toe's larger relatives.
#pragma once

#include "quod/line_system.hpp"

namespace quod {

/// Three in a row on a 3 by 3 grid. The cell in row r and column c, from 0, is point 3r + c.
LineSystem tic_tac_toe();

/// John Michon's JAM (1967): three roads through one town win. Road n, from 1 to 9, is point n - 1.
LineSystem jam();

/// Three of the numbers 1 to 9 that add to 15 win. The number n is point n - 1.
LineSystem fifteen();

/// `length` in a row, across, down or diagonally. The cell in row r and column c is point r * columns + c.
/// Throws std::invalid_argument unless all three are positive.
LineSystem board(int rows, int columns, int length);

}  // namespace quod
