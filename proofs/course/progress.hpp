// What a student has done, kept in one JSON file.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>

#include "course/lesson.hpp"

namespace quod::proofs {

struct LessonRecord {
  std::size_t hints = 0;  ///< How many have been shown.
  std::string answer;     ///< The latest that was correct; empty until one is.
};

class ProgressFile {
 public:
  /// An empty path means the usual place. `folder` holds the lessons, and is empty for the built-in ones.
  ProgressFile(const std::string& path, const std::string& folder);

  /// By lesson name. Throws `BadInput` if the file is damaged or of a later version.
  [[nodiscard]] std::map<std::string, LessonRecord> read() const;
  /// Replaces the file in one step, so that it is whole whenever the program stops.
  void update(const Lesson& lesson, const std::function<void(LessonRecord&)>& change) const;

 private:
  std::string path_;
  std::string course_;
};

}  // namespace quod::proofs
