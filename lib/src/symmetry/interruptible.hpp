// Makes a computation that never looks up, such as a call to Traces, obey a `Stop`.
#pragma once

#include <functional>
#include <vector>

#include "quod/stop.hpp"

namespace quod::detail {

/// Runs the work in a child process and returns its result. Throws `Stopped`, having ended the child, if told to stop,
/// and also if the child dies, as it may when memory runs out.
std::vector<int> run_interruptibly(const std::function<std::vector<int>()>& work, const Stop& stop);

}  // namespace quod::detail
