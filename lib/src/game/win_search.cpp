// Depth-first search for a forced win, on the lines that each side can still complete.
//
// An extra point never hurts its owner in these games, which is why a point on no live line can be forgotten, and why
// a point need not be tried when another lies on all of its live lines. Threats force replies; the Erdős-Selfridge
// bound and pairings prove draws; a table remembers positions, and early ones are first mapped by the symmetries.
#include "game/win_search.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <tuple>

#include "game/outlook.hpp"
#include "game/transposition_table.hpp"
#include "meter.hpp"
#include "quod/isomorphism.hpp"
#include "symmetry/permutation.hpp"

namespace quod::detail {
namespace {

/// For each of the table, the symmetries and the stack of positions.
constexpr std::size_t memory_share = std::size_t{1} << 27;
constexpr std::size_t deepest_search = 2'000;

std::size_t bytes_per_set(const LineSystem& system) { return system.point_count() / 8 + 16; }

template <typename Set>
class BitSearch : public WinSearch {
 public:
  explicit BitSearch(const LineSystem& system)
      : system_(system),
        none_(system.point_count()),
        all_(set_of(identity(system.point_count()))),
        table_(memory_share / (2 * bytes_per_set(system))),
        pairing_(system.point_count()),
        scores_(system.point_count()),
        companions_(system.point_count()) {
    for (const Line line : system.lines()) lines_.push_back(set_of(line));
  }

  bool attacker_wins(const Duel& duel, const Stop& stop) override {
    meter_ = Meter(stop);
    Node& root = node_at(0);
    root.attackers_points = set_of(duel.attacker);
    root.defenders_points = set_of(duel.defender);
    root.claimed = duel.attacker.size() + duel.defender.size();
    root.attackers_turn = duel.attackers_turn;
    root.attacker = outlook(root.attackers_points, root.defenders_points);
    root.defender = outlook(root.defenders_points, root.attackers_points);
    return wins(0);
  }

 private:
  struct Node {
    Set attackers_points;
    Set defenders_points;
    std::size_t claimed = 0;
    bool attackers_turn = true;
    Outlook<Set> attacker;
    Outlook<Set> defender;
    std::vector<Point> moves;

    const Outlook<Set>& mover() const { return attackers_turn ? attacker : defender; }
    const Outlook<Set>& waiter() const { return attackers_turn ? defender : attacker; }
  };

  bool wins(std::size_t depth) {
    Node& node = node_at(depth);
    meter_.spend(bytes_per_set(system_) * (node.attacker.lines.size() + node.defender.lines.size() + 1));
    if (!node.mover().threats(none_).empty()) return node.attackers_turn;
    if (node.attacker.potential() < (node.attackers_turn ? whole_weight / 2 : whole_weight)) return false;
    const Set threats = node.waiter().threats(none_);
    if (threats.size() > 1) return !node.attackers_turn;
    if (!threats.empty()) {
      threats.for_each([&](Point block) { play(depth, block); });
      return wins(depth + 1);
    }
    if (has_fork(node.mover())) return node.attackers_turn;

    Prospects<Set> key = key_of(node);
    if (const std::optional<bool> known = table_.find(key, node.attackers_turn)) return *known;
    const std::uint64_t before = nodes_++;
    const bool result = wins_by_search(depth);
    table_.store(std::move(key), node.attackers_turn, result, std::bit_width(nodes_ - before));
    return result;
  }

  bool wins_by_search(std::size_t depth) {
    Node& node = node_at(depth);
    const bool pairing_worth_trying = depth < 2 || node.attacker.potential() < 4 * whole_weight;
    if (node.attackers_turn && pairing_worth_trying && pairing_.blocks(node.attacker, meter_)) return false;
    find_moves(node);
    for (const Point move : node.moves) {
      play(depth, move);
      if (wins(depth + 1) == node.attackers_turn) return node.attackers_turn;
    }
    return !node.attackers_turn;
  }

  /// Whether one move makes two threats. Two lines may lack the same two points, and then they make just one.
  bool has_fork(const Outlook<Set>& outlook) {
    Set seen = none_;
    bool found = false;
    for (const auto& line : outlook.lines) {
      if (line.count != 2) continue;
      line.lacking.for_each([&](Point point) {
        found = found || (seen.has(point) && companions_[point] != line.lacking);
        companions_[point] = line.lacking;
      });
      seen |= line.lacking;
    }
    return found;
  }

  /// The points worth trying, the heaviest first.
  void find_moves(Node& node) {
    Set useful = none_;
    for (const Outlook<Set>* side : {&node.attacker, &node.defender}) {
      const std::uint64_t bias = side == &node.attacker ? 2 : 1;
      for (const auto& line : side->lines) {
        (line.lacking - useful).for_each([&](Point point) {
          scores_[point] = 0;
          companions_[point] = line.lacking;
        });
        useful |= line.lacking;
        line.lacking.for_each([&](Point point) {
          scores_[point] += bias * line_weight(line.count);
          companions_[point] &= line.lacking;
        });
      }
    }
    node.moves.clear();
    Set kept = useful;
    useful.for_each([&](Point point) {
      if ((companions_[point] & kept).without(point).empty()) {
        node.moves.push_back(point);
      } else {
        kept.remove(point);
      }
    });
    std::ranges::sort(node.moves, [&](Point a, Point b) { return std::tie(scores_[b], a) < std::tie(scores_[a], b); });
  }

  void play(std::size_t depth, Point move) {
    const Node& node = node_at(depth);
    Node& next = node_at(depth + 1);
    next.attackers_points = node.attackers_points;
    next.defenders_points = node.defenders_points;
    next.claimed = node.claimed + 1;
    next.attackers_turn = !node.attackers_turn;
    (node.attackers_turn ? next.attackers_points : next.defenders_points).add(move);
    (node.attackers_turn ? next.attacker : next.defender).after_own_move(node.mover(), move);
    (node.attackers_turn ? next.defender : next.attacker).after_other_move(node.waiter(), move);
  }

  Prospects<Set> key_of(const Node& node) {
    constexpr std::uint64_t nodes_before_symmetry = 200;
    constexpr std::size_t early = 6;
    if (symmetries_.empty() && nodes_ > nodes_before_symmetry) find_symmetries();
    if (node.claimed <= early && symmetries_.size() > 1) return least_image(node);
    Prospects<Set> key{none_, none_};
    for (const auto& line : node.attacker.lines) key.attacker |= lines_[line.index];
    for (const auto& line : node.defender.lines) key.defender |= lines_[line.index];
    const Set free = (key.attacker | key.defender) - node.attackers_points - node.defenders_points;
    return {key.attacker | free, key.defender | free};
  }

  /// Any symmetries will do, so a large group is cut short.
  void find_symmetries() {
    constexpr std::size_t most = 6'000;
    const std::size_t room = memory_share / (2 * sizeof(Point) * system_.point_count());
    symmetries_ =
        group_members(symmetries(system_, meter_.stop()).generators, system_.point_count(), std::min(most, room));
  }

  Prospects<Set> least_image(const Node& node) {
    meter_.spend(symmetries_.size() * (node.claimed + 1));
    std::pair least(node.attackers_points, node.defenders_points);
    for (const Permutation& symmetry : symmetries_) {
      std::pair image(none_, none_);
      node.attackers_points.for_each([&](Point point) { image.first.add(symmetry[point]); });
      node.defenders_points.for_each([&](Point point) { image.second.add(symmetry[point]); });
      if (image < least) least = std::move(image);
    }
    return {all_ - least.second, all_ - least.first};
  }

  Outlook<Set> outlook(const Set& own, const Set& other) const {
    Outlook<Set> found;
    for (int index = 0; index < std::ssize(lines_); ++index) {
      if (!(lines_[index] & other).empty()) continue;
      const Set lacking = lines_[index] - own;
      found.lines.push_back({lacking, lacking.size(), index});
    }
    return found;
  }

  Node& node_at(std::size_t depth) {
    if (depth == stack_.size()) {
      if (depth > deepest_search || depth * lines_.size() * bytes_per_set(system_) > 4 * memory_share) {
        throw Stopped("the game is too long to search in the memory allowed");
      }
      stack_.push_back(std::make_unique<Node>());
    }
    return *stack_[depth];
  }

  Set set_of(Line points) const {
    Set set = none_;
    for (const Point point : points) set.add(point);
    return set;
  }

  LineSystem system_;
  Set none_;
  Set all_;
  std::vector<Set> lines_;
  std::vector<Permutation> symmetries_;
  TranspositionTable<Set> table_;
  PairingSearch<Set> pairing_;
  Meter meter_{{}};
  std::uint64_t nodes_ = 0;
  /// One node a depth, kept so that its vectors are reused.
  std::vector<std::unique_ptr<Node>> stack_;
  /// Work space by point: its weight, and the points that lie on all its live lines.
  std::vector<std::uint64_t> scores_;
  std::vector<Set> companions_;
};

}  // namespace

std::unique_ptr<WinSearch> win_search(const LineSystem& system) {
  if (system.point_count() <= 64) return std::make_unique<BitSearch<FixedBits<1>>>(system);
  if ((system.line_count() + system.point_count()) * bytes_per_set(system) > 4 * memory_share) {
    throw Stopped("the game is too large to search in the memory allowed");
  }
  if (system.point_count() <= 256) return std::make_unique<BitSearch<FixedBits<4>>>(system);
  return std::make_unique<BitSearch<GrowingBits>>(system);
}

}  // namespace quod::detail
