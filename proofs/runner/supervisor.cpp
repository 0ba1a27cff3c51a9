#include "runner/supervisor.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <algorithm>
#include <csignal>
#include <system_error>
#include <utility>
#include <vector>

#include "core/wire.hpp"
#include "runner/memory.hpp"

namespace quod::proofs {
namespace {

constexpr double grace_seconds = 0.5;
constexpr double last_words_seconds = 0.1;

// Memory is looked at so often that, at the fastest growth, only the margin can fill between two looks.
constexpr double memory_margin = 0.1;
constexpr double fastest_megabytes_a_second = 4000;
constexpr double shortest_pause = 0.002;
constexpr double longest_pause = 0.05;

/// Only those that this process may use, as under Slurm or `taskset`.
std::size_t cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

class Supervisor {
 public:
  Supervisor(const Jobs& jobs, const Limits& limits)
      : jobs_(jobs),
        limits_(limits),
        places_(limits.jobs > 0 ? limits.jobs : cores()),
        pause_(
            std::clamp(memory_margin * limits.megabytes / fastest_megabytes_a_second, shortest_pause, longest_pause)) {}

  void run() {
    Budget until_look(pause_);
    while (!limits_.interrupted()) {
      fill_places();
      if (children_.empty()) return;
      if (const auto news = wait_for(children_, until_look.seconds_left())) hear(news->child, *news);
      if (until_look.expired()) {
        enforce_memory();
        enforce_time();
        until_look = Budget(pause_);
      }
    }
    const std::string interrupted = "the run was interrupted";
    while (!children_.empty()) cut_short(0, interrupted);
    for (; next_ < jobs_.count; ++next_) jobs_.on_end(next_, {.trouble = interrupted});
  }

 private:
  struct Running {
    std::size_t job = 0;
    Budget::Clock::time_point began = Budget::Clock::now();
    std::string trouble;
    bool gave_up = false;

    [[nodiscard]] double seconds() const { return std::chrono::duration<double>(Budget::Clock::now() - began).count(); }
  };

  void fill_places() {
    while (next_ < jobs_.count && children_.size() < places_) {
      try {
        start(next_);
      } catch (const std::system_error& failure) {
        if (!children_.empty()) return;  // There will be room when one ends.
        jobs_.on_end(next_, {.trouble = failure.what()});
      }
      ++next_;
    }
  }

  /// Each message says first whether it is the job's own, or the reason why it gave up.
  void start(std::size_t job) {
    const auto work = [&](const Child::Send& send) {
      const Budget budget(limits_.seconds);
      try {
        jobs_.work(job, budget, [&](std::string_view message) { send(wire::to_bytes(true, std::string(message))); });
      } catch (const Limit& limit) {
        send(wire::to_bytes(false, budget.expired() ? out_of_time() : limit.what()));
      }
    };
    children_.emplace_back(work, Child::Group::Own);
    running_.push_back({job});
  }

  void hear(std::size_t place, const News& news) {
    Running& running = running_[place];
    switch (news.kind) {
      case News::Kind::Message: return pass_on(running, wire::Reader(news.text));
      case News::Kind::Finished: return end(place, !running.gave_up, running.trouble);
      case News::Kind::OutOfMemory:
        return end(place, false, running.trouble.empty() ? "quod " + news.text : running.trouble);
      case News::Kind::Crashed: return end(place, false, "quod " + news.text);
    }
  }

  void pass_on(Running& running, wire::Reader message) const {
    if (message.next<bool>()) return jobs_.on_message(running.job, message.next<std::string>());
    running.gave_up = true;
    message.get(running.trouble);
  }

  void end(std::size_t place, bool finished, std::string trouble) {
    const std::size_t job = running_[place].job;
    const Ending ending{finished, std::move(trouble), running_[place].seconds()};
    children_.erase(children_.begin() + place);
    running_.erase(running_.begin() + place);
    jobs_.on_end(job, ending);
  }

  /// What it has already sent still counts, and may show that it has finished.
  void cut_short(std::size_t place, const std::string& trouble) {
    for (const Budget time(last_words_seconds); !time.expired();) {
      const auto news = wait_for({&children_[place], 1}, 0);
      if (!news) break;
      hear(place, *news);
      if (news->kind != News::Kind::Message) return;
    }
    end(place, false, trouble);
  }

  void enforce_time() {
    for (std::size_t place = running_.size(); place-- > 0;) {
      if (running_[place].seconds() > limits_.seconds + grace_seconds) cut_short(place, out_of_time());
    }
  }

  /// Only the largest process is killed, so that one greedy method does not take its rivals with it.
  void enforce_memory() {
    std::set<int> groups;
    for (const Child& child : children_) groups.insert(child.pid());
    const auto uses = memory_use(groups);
    for (std::size_t place = 0; place < children_.size(); ++place) {
      const auto use = uses.find(children_[place].pid());
      if (use == uses.end() || use->second.megabytes < (1 - memory_margin) * limits_.megabytes) continue;
      kill(use->second.largest, SIGKILL);
      running_[place].trouble = fmt::format("the memory limit of {} MB was reached", limits_.megabytes);
    }
  }

  [[nodiscard]] std::string out_of_time() const {
    return fmt::format("the time limit of {:g} s was reached", limits_.seconds);
  }

  const Jobs& jobs_;
  const Limits& limits_;
  std::size_t places_;
  double pause_;
  std::size_t next_ = 0;
  std::vector<Child> children_;
  std::vector<Running> running_;  ///< One for each of `children_`.
};

}  // namespace

void supervise(const Jobs& jobs, const Limits& limits) { Supervisor(jobs, limits).run(); }

}  // namespace quod::proofs
