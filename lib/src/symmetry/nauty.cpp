// The only file that includes nauty's headers.
//
// nauty's callbacks carry no context, and the one way to interrupt it is a flag shared by the whole process. So each
// search runs on a thread of its own while the caller's thread watches its `Stop`, and a search that overlapped
// somebody else's interruption is run again. That takes the library's only static state.
#include "symmetry/nauty.hpp"

#include <atomic>
#include <chrono>
#include <future>
#include <mutex>
#include <numeric>

#include "symmetry/permutation.hpp"

// Last, because of their many macros.
#include <nausparse.h>
#include <traces.h>

namespace quod::detail {
namespace {

/// The incidence graph in nauty's form. Its colour classes are the fixed point, the other points, and the lines.
class ColouredGraph {
 public:
  ColouredGraph(const LineSystem& system, std::optional<Point> fixed) {
    const int points = system.point_count();
    for (Point point = 0; point < points; ++point) degrees_.push_back(system.degree(point));
    for (const Line line : system.lines()) degrees_.push_back(static_cast<int>(line.size()));
    starts_.resize(degrees_.size());
    std::exclusive_scan(degrees_.begin(), degrees_.end(), starts_.begin(), std::size_t{0});
    neighbours_.resize(2 * system.lines().incidences());
    std::vector<std::size_t> next = starts_;
    for (int vertex = points; const Line line : system.lines()) {
      for (const Point point : line) {
        neighbours_[next[vertex]++] = point;
        neighbours_[next[point]++] = vertex;
      }
      ++vertex;
    }
    order = identity(degrees_.size());
    orbits.resize(order.size());
    same_colour_as_next.assign(order.size(), 1);
    same_colour_as_next[points - 1] = same_colour_as_next.back() = 0;
    if (fixed) {
      std::swap(order[0], order[*fixed]);
      same_colour_as_next[0] = 0;
    }
  }

  sparsegraph view() {
    sparsegraph graph{};
    graph.nv = static_cast<int>(degrees_.size());
    graph.nde = graph.elen = neighbours_.size();
    graph.vlen = graph.dlen = degrees_.size();
    graph.v = starts_.data();
    graph.d = degrees_.data();
    graph.e = neighbours_.data();
    return graph;
  }

  /// nauty's `lab`, `ptn` and `orbits`.
  std::vector<int> order;
  std::vector<int> same_colour_as_next;
  std::vector<int> orbits;

 private:
  std::vector<std::size_t> starts_;
  std::vector<int> degrees_;
  std::vector<int> neighbours_;
};

/// nauty keeps its work space for each thread until told otherwise.
void free_work_space() {
  traces_freedyn();
  schreier_freedyn();
  nausparse_freedyn();
  nauty_freedyn();
  nautil_freedyn();
}

struct Interruptions {
  /// Held while the flag is up.
  std::mutex mutex;
  std::atomic<unsigned> count = 0;
};

Interruptions& interruptions() {
  static Interruptions shared;
  return shared;
}

void interrupt(const std::future<void>& search) {
  const std::lock_guard lock(interruptions().mutex);
  ++interruptions().count;
  nauty_kill_request = 1;
  search.wait();
  nauty_kill_request = 0;
}

unsigned interruptions_finished() {
  const std::lock_guard lock(interruptions().mutex);
  return interruptions().count;
}

/// Returns once `search`, which gives nauty's error status, has run from start to end undisturbed.
void run_watched(const std::function<int()>& search, const Stop& stop) {
  for (;;) {
    if (stop && stop()) throw Stopped();
    const unsigned before = interruptions_finished();
    int status = 0;
    std::future<void> running = std::async(std::launch::async, [&] {
      status = search();
      free_work_space();
    });
    while (running.wait_for(std::chrono::milliseconds(2)) != std::future_status::ready) {
      if (!stop || !stop()) continue;
      interrupt(running);
      throw Stopped();
    }
    running.get();
    if (interruptions().count != before) continue;
    if (status != 0) throw Stopped("nauty failed with status " + std::to_string(status));
    return;
  }
}

struct Listener {
  Automorphisms found;
  int point_count = 0;
};

Listener& listener() {
  thread_local Listener current;
  return current;
}

/// Lines are distinct sets, so what a generator does to the points says all of it.
void on_generator(int /*count*/, int* images, int* /*orbits*/, int /*orbit_count*/, int /*fixed*/, int /*vertices*/) {
  listener().found.generators.emplace_back(images, images + listener().point_count);
}

void on_level(int* /*lab*/, int* /*ptn*/, int /*level*/, int* /*orbits*/, statsblk* /*stats*/, int /*vertex*/,
              int index, int /*cell_size*/, int /*cells*/, int /*children*/, int /*vertices*/) {
  listener().found.indices.push_back(index);
}

}  // namespace

Automorphisms automorphisms(const LineSystem& system, std::optional<Point> fixed, const Stop& stop) {
  Automorphisms found;
  if (system.point_count() == 0) return found;
  const auto search = [&] {
    ColouredGraph coloured(system, fixed);
    sparsegraph graph = coloured.view();
    DEFAULTOPTIONS_SPARSEGRAPH(options);
    options.defaultptn = FALSE;
    options.userautomproc = on_generator;
    options.userlevelproc = on_level;
    statsblk stats{};
    listener().point_count = system.point_count();
    sparsenauty(&graph, coloured.order.data(), coloured.same_colour_as_next.data(), coloured.orbits.data(), &options,
                &stats, nullptr);
    found = std::move(listener().found);
    return stats.errstatus;
  };
  run_watched(search, stop);
  return found;
}

Matching canonical_labels(const LineSystem& system, std::optional<Point> fixed, const Stop& stop) {
  PointSet order;
  if (system.point_count() == 0) return order;
  const auto search = [&] {
    ColouredGraph coloured(system, fixed);
    sparsegraph graph = coloured.view();
    sparsegraph canonical{};
    DEFAULTOPTIONS_TRACES(options);
    options.defaultptn = FALSE;
    options.getcanon = TRUE;
    TracesStats stats{};
    Traces(&graph, coloured.order.data(), coloured.same_colour_as_next.data(), coloured.orbits.data(), &options, &stats,
           &canonical);
    SG_FREE(canonical);
    order.assign(coloured.order.begin(), coloured.order.begin() + system.point_count());
    return stats.errstatus;
  };
  run_watched(search, stop);
  return inverse(order);
}

}  // namespace quod::detail
