// What `quod serve` answers: the page's files, and the questions that its scripts ask.
#pragma once

#include "course/lesson.hpp"
#include "runner/supervisor.hpp"
#include "web/http.hpp"

namespace quod::proofs {

struct Site {
  Course course;
  Limits limits;
};

/// Refuses whatever another site's page could have sent.
[[nodiscard]] Response respond(const Site& site, const Request& request);

}  // namespace quod::proofs
