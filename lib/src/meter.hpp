// Counts the work of a long computation, so that its caller is asked about stopping often but not at every step.
#pragma once

#include <cstdint>
#include <utility>

#include "quod/stop.hpp"

namespace quod::detail {

class Meter {
 public:
  explicit Meter(Stop stop) : stop_(std::move(stop)) {}

  /// Records about this many elementary steps. Throws `Stopped` if the caller has given up.
  void spend(std::uint64_t steps) {
    spent_ += steps;
    if (spent_ < next_poll_) return;
    next_poll_ = spent_ + steps_between_polls;
    if (stop_ && stop_()) throw Stopped();
  }
  std::uint64_t spent() const { return spent_; }
  const Stop& stop() const { return stop_; }

 private:
  static constexpr std::uint64_t steps_between_polls = 1 << 14;
  Stop stop_;
  std::uint64_t spent_ = 0;
  std::uint64_t next_poll_ = 0;
};

}  // namespace quod::detail
