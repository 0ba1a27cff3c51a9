// The questions that the page asks, as JSON. They are private to it: page/api.js gives their shapes.
#pragma once

#include <string>

#include "course/lesson.hpp"
#include "runner/supervisor.hpp"
#include "web/http.hpp"

namespace quod::proofs {

/// A mistake in what the user wrote is an ordinary answer, which holds only `errors`.
[[nodiscard]] Response answer_question(const Course& course, const Limits& limits, const std::string& name,
                                       const std::string& body);

}  // namespace quod::proofs
