// Answers already found. Whole keys are stored, so a collision can lose an answer but never give a wrong one.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace quod::detail {

/// All that matters about a position: the points that each side holds or could still claim.
template <typename Set>
struct Prospects {
  Set attacker;
  Set defender;

  friend bool operator==(const Prospects&, const Prospects&) = default;
};

template <typename Set>
class TranspositionTable {
 public:
  /// Starts small, and grows until it has at least `slot_limit` slots.
  explicit TranspositionTable(std::size_t slot_limit) : slot_limit_(slot_limit), slots_(256) {}

  std::optional<bool> find(const Prospects<Set>& key, bool attackers_turn) const {
    const std::size_t first = bucket(key);
    for (std::size_t i = first; i < first + 2; ++i) {
      const Slot& slot = slots_[i];
      if (slot.cost != 0 && slot.attackers_turn == attackers_turn && slot.key == key) return slot.wins;
    }
    return std::nullopt;
  }

  /// `cost` is positive, and says which of two answers to keep.
  void store(Prospects<Set> key, bool attackers_turn, bool wins, unsigned cost) {
    if (++stored_ > slots_.size() / 2 && slots_.size() < slot_limit_) grow();
    place({std::move(key), cost, attackers_turn, wins});
  }

 private:
  struct Slot {
    Prospects<Set> key;
    /// 0 in an empty slot.
    unsigned cost = 0;
    bool attackers_turn = false;
    bool wins = false;
  };

  std::size_t bucket(const Prospects<Set>& key) const {
    return key.defender.hash(key.attacker.hash(0)) & (slots_.size() - 2);
  }

  void place(Slot slot) {
    const std::size_t first = bucket(slot.key);
    slots_[slots_[first].cost <= slots_[first + 1].cost ? first : first + 1] = std::move(slot);
  }

  void grow() {
    for (Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.cost != 0) place(std::move(slot));
    }
  }

  std::size_t slot_limit_;
  std::size_t stored_ = 0;
  /// A power of two of them, in buckets of two.
  std::vector<Slot> slots_;
};

}  // namespace quod::detail
