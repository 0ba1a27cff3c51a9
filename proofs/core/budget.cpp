#include "core/budget.hpp"

#include <algorithm>

namespace quod::proofs {
namespace {

constexpr std::int64_t steps_between_clock_reads = 2048;
constexpr double longest_seconds = 1e9;  // Keeps the deadline within the clock's range.

}  // namespace

Budget::Budget(double seconds, std::int64_t steps)
    : deadline_(Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                   std::chrono::duration<double>(std::min(seconds, longest_seconds)))),
      steps_left_(steps) {}

Budget Budget::share(double seconds, std::int64_t steps) const {
  return Budget(std::min(seconds, seconds_left()), steps);
}

double Budget::seconds_left() const { return std::chrono::duration<double>(deadline_ - Clock::now()).count(); }

void Budget::review() {
  steps_left_ = std::max<std::int64_t>(steps_left_ + until_review_, -1);
  until_review_ = 0;
  if (steps_left_ < 0) throw Spent("the step limit was reached");
  if (expired()) throw Spent("the time limit was reached");
  until_review_ = std::min(steps_left_, steps_between_clock_reads);
  steps_left_ -= until_review_;
}

}  // namespace quod::proofs
