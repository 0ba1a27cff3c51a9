#include "course/progress.hpp"

#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <memory>
#include <nlohmann/json.hpp>

#include "report/json.hpp"
#include "syntax/reader.hpp"

namespace quod::proofs {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

constexpr int progress_format = 1;
constexpr int deepest = 8;

std::string usual_path() {
  const char* state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && *state == '/') return fs::path(state) / "quod/progress.json";
  const char* home = std::getenv("HOME");
  if (home == nullptr || *home == '\0') throw BadInput({{}, "HOME is not set; name a file with --progress"});
  return fs::path(home) / ".local/state/quod/progress.json";
}

[[noreturn]] void refuse(const std::string& path, const std::string& why) {
  throw BadInput({{path}, why + "; remove it to start afresh, or name another with --progress"});
}

Json read_all(const std::string& path) {
  if (!fs::exists(path)) return {{"format", progress_format}, {"courses", Json::object()}};
  const auto shallow = [&](int depth, Json::parse_event_t, const Json&) {
    if (depth > deepest) refuse(path, "this is not a progress file");
    return true;
  };
  Json all = Json::parse(read_file(path), shallow, false);
  if (!all.is_object() || !all["format"].is_number()) refuse(path, "this is not a progress file");
  if (all["format"] != progress_format) refuse(path, "this progress file is from another version of quod");
  return all;
}

[[noreturn]] void cannot_save(const std::string& path, const std::string& why) {
  throw BadInput({{path}, "progress cannot be saved: " + why});
}

}  // namespace

ProgressFile::ProgressFile(const std::string& path, const std::string& folder)
    : path_(fs::weakly_canonical(fs::absolute(path.empty() ? usual_path() : path))),
      course_(folder.empty() ? "built-in" : fs::canonical(folder).string()) {}

std::map<std::string, LessonRecord> ProgressFile::read() const {
  std::map<std::string, LessonRecord> records;
  try {
    Json all = read_all(path_);
    for (const auto& [name, record] : all.at("courses")[course_].items()) {
      records[name] = {record.at("hints").get<std::size_t>(), record.at("answer").get<std::string>()};
    }
  } catch (const Json::exception&) {
    refuse(path_, "this progress file is damaged");
  }
  return records;
}

void ProgressFile::update(const Lesson& lesson, const std::function<void(LessonRecord&)>& change) const {
  const fs::path folder = fs::path(path_).parent_path();
  std::error_code failure;
  fs::create_directories(folder, failure);
  if (failure) cannot_save(path_, failure.message());
  // The lock is on the folder, since the file itself is replaced.
  const File lock(std::fopen(folder.c_str(), "r"), std::fclose);
  if (lock) flock(fileno(lock.get()), LOCK_EX);

  LessonRecord record = read()[lesson.name];
  change(record);
  Json all = read_all(path_);
  all["courses"][course_][lesson.name] = {{"hints", record.hints}, {"answer", record.answer}};

  const std::string draft = fmt::format("{}.{}.tmp", path_, getpid());
  const File file(std::fopen(draft.c_str(), "w"), std::fclose);
  if (!file || std::fputs(json_text(all).c_str(), file.get()) < 0 || std::fflush(file.get()) != 0 ||
      fsync(fileno(file.get())) != 0 || std::rename(draft.c_str(), path_.c_str()) != 0) {
    const std::string why = std::strerror(errno);
    std::remove(draft.c_str());
    cannot_save(path_, why);
  }
}

}  // namespace quod::proofs
