// Limits on one piece of work. Steps are repeatable; the clock is not.
#pragma once

#include <chrono>
#include <cstdint>
#include <limits>
#include <stdexcept>

namespace quod::proofs {

/// Work was given up. The message names the limit; the answer is `unknown` unless another method does better.
class Limit : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The limit was the budget itself, so the same method may finish if given more.
class Spent : public Limit {
 public:
  using Limit::Limit;
};

class Budget {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

  /// A step is about one binding visited, or one member of a value built.
  explicit Budget(double seconds, std::int64_t steps = unlimited);

  /// A budget of its own, which also ends when this one's time does.
  [[nodiscard]] Budget share(double seconds, std::int64_t steps = unlimited) const;
  [[nodiscard]] Budget share_steps(std::int64_t steps) const { return share(seconds_left(), steps); }

  /// Throws `Spent` once the steps or the time are gone.
  void spend(std::int64_t steps = 1) {
    until_review_ -= steps;
    if (until_review_ < 0) review();
  }

  [[nodiscard]] double seconds_left() const;
  [[nodiscard]] bool expired() const { return seconds_left() <= 0; }

 private:
  void review();

  Clock::time_point deadline_;
  std::int64_t steps_left_;
  std::int64_t until_review_ = 0;
};

}  // namespace quod::proofs
