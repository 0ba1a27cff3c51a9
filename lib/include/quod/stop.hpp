// Giving up on a long computation, in a way that cannot be taken for an answer.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>

namespace quod {

/// Returns true once the caller wants to give up. It is polled often, so it must be cheap; an empty one never stops.
using Stop = std::function<bool()>;

/// Thrown in place of an answer when a `Stop` asked for it, or when the work would not fit in memory.
class Stopped : public std::runtime_error {
 public:
  explicit Stopped(const std::string& why = "stopped before an answer was found") : std::runtime_error(why) {}
};

}  // namespace quod
