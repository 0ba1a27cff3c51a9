// The one question to which perfect play comes down: can this player, the attacker, force a win?
#pragma once

#include <memory>
#include <vector>

#include "quod/line_system.hpp"
#include "quod/stop.hpp"

namespace quod::detail {

/// Neither side may own a line yet.
struct Duel {
  PointSet attacker;
  PointSet defender;
  bool attackers_turn = true;
};

class WinSearch {
 public:
  virtual ~WinSearch() = default;
  /// A draw counts for the defender. Throws `Stopped`, and can be asked again afterwards.
  virtual bool attacker_wins(const Duel& duel, const Stop& stop) = 0;
};

/// Throws `Stopped` if the lines, as bit sets, would not fit in memory.
std::unique_ptr<WinSearch> win_search(const LineSystem& system);

}  // namespace quod::detail
