// The states that a search has met, each once, packed into bytes and numbered in order of arrival.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/value.hpp"

namespace quod::proofs {

class StateTable {
 public:
  using Index = std::uint32_t;

  [[nodiscard]] Index size() const { return ends_.size(); }
  [[nodiscard]] std::size_t bytes() const;

  /// The state's number, and whether it is new.
  std::pair<Index, bool> add(std::span<const Value> state);
  [[nodiscard]] std::optional<Index> find(std::span<const Value> state);
  void read(Index index, std::vector<Value>& state) const;

 private:
  [[nodiscard]] std::string_view packed(Index index) const;
  /// Where the state in `scratch_` is, or would go.
  [[nodiscard]] std::size_t slot_of(std::string_view state) const;
  void pack(std::span<const Value> state);

  std::string bytes_;
  std::vector<std::uint32_t> ends_;
  std::vector<Index> slots_ = std::vector<Index>(1024);  ///< A state's number plus one, by open addressing.
  std::string scratch_;
};

}  // namespace quod::proofs
