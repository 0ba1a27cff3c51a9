// Chooses among the methods for caps: classification where there is symmetry to use, and search where there is not.
#include "quod/caps.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "caps/classifier.hpp"
#include "caps/searches.hpp"
#include "quod/isomorphism.hpp"

namespace quod {
namespace {

using namespace detail;

/// Up to this order, trying every symmetry costs less than the orbit ladder's bookkeeping.
constexpr int small_group = 64;
/// About a millisecond, on the scale of a `Meter`.
constexpr std::uint64_t quick_look = 1 << 18;

Group group_of(const LineSystem& system, const Stop& stop) {
  SymmetryGroup group = symmetries(system, stop);
  return {std::move(group.generators), BigInt(group.order.decimal)};
}

std::unique_ptr<Classifier> classifier_for(const LineSystem& system, Group group) {
  return group.order <= small_group ? orderly_generation(system, group) : orbit_ladder(system, std::move(group));
}

/// The quotient of numbers that may each be too large for a double.
double ratio(const BigInt& part, const BigInt& whole) {
  if (part == 0) return 0;
  const int shift = static_cast<int>(msb(whole) - msb(part)) + std::numeric_limits<double>::digits + 8;
  return std::ldexp(((part << shift) / whole).convert_to<double>(), -shift);
}

/// Passes on the start of a size, and then a report for every so much work.
std::function<void(const CapProgress&)> now_and_then(const CensusOptions& options, const Meter& meter) {
  return [&options, &meter, last = meter.spent()](const CapProgress& progress) mutable {
    if (!options.progress || (progress.fraction > 0 && meter.spent() < last + 64 * quick_look)) return;
    last = meter.spent();
    options.progress(progress);
  };
}

CapCensus census_of_size_zero() { return {.sizes = {{.size = 0, .caps = {"1"}, .classes = {{}}}}}; }

/// Fills in the census as it goes, so that it is good as far as it got if this throws.
CensusEnd classify(const LineSystem& system, Group group, const CensusOptions& options, CapCensus& census) {
  census.symmetries = Count{group.order.str()};
  const std::unique_ptr<Classifier> classifier = classifier_for(system, std::move(group));
  Meter meter(options.stop);
  ClassifierLimits limits{meter, options.memory, now_and_then(options, meter)};
  BigInt hands = 1;
  for (int size = 1; classifier->can_grow(); ++size) {
    if (options.max_size && size > *options.max_size) return CensusEnd::max_size;
    limits.progress({size});
    Classes classes = classifier->next_size(limits);
    limits.memory -= std::min(limits.memory, classes.representatives.size() * bytes_per_cap(size));
    hands = hands * (system.point_count() - size + 1) / size;
    census.sizes.push_back(
        {size, {classes.caps.str()}, std::move(classes.representatives), ratio(hands - classes.caps, hands)});
    if (options.on_size) options.on_size(census);
  }
  return CensusEnd::exhausted;
}

/// The local search and branch and bound, sharing the best cap either has found.
class Hunt {
 public:
  Hunt(const LineSystem& system, Wanted wanted, Meter& meter)
      : system_(system), wanted_(wanted), meter_(meter), local_(system, 1) {}

  const PointSet& best() const { return best_; }
  void offer(const PointSet& cap) {
    if (cap.size() > best_.size()) best_ = cap;
  }

  /// Returns whether the question was settled within this much work, about half of which goes to each method.
  /// Every cap larger than the best must contain an image of one of the roots.
  bool run(const std::vector<PointSet>& roots, std::uint64_t work) {
    const std::uint64_t end = meter_.spent() + work;
    guess(work / 2);
    return settled() || branch_and_bound(system_, roots, wanted_, best_, meter_, [&] { return meter_.spent() <= end; });
  }

  /// Runs until the question is settled, with a small share for the local search.
  void finish(const std::vector<PointSet>& roots) {
    branch_and_bound(system_, roots, wanted_, best_, meter_, [&, last = meter_.spent()]() mutable {
      if (meter_.spent() > last + 8 * quick_look) {
        guess(quick_look);
        last = meter_.spent();
      }
      return true;
    });
  }

 private:
  bool settled() const { return std::ssize(best_) >= wanted_.enough; }

  void guess(std::uint64_t work) {
    const std::uint64_t end = meter_.spent() + work;
    while (meter_.spent() < end && local_.best_size() < wanted_.enough) local_.step(meter_);
    offer(local_.best());
  }

  const LineSystem& system_;
  Wanted wanted_;
  Meter& meter_;
  LocalSearch local_;
  PointSet best_;
};

/// Climbs the sizes, and after each lets the searches start from its classes for a share of the work it took.
/// With a small group, or once memory is full, branch and bound finishes alone.
void hunt_with_symmetry(const LineSystem& system, Hunt& hunt, Meter& meter) {
  std::vector<PointSet> roots{{}};
  Group group = group_of(system, meter.stop());
  if (group.order <= small_group) return hunt.finish(roots);
  const std::unique_ptr<Classifier> ladder = orbit_ladder(system, std::move(group));
  const ClassifierLimits limits{meter, CensusOptions().memory, [](const CapProgress&) {}};
  try {
    while (ladder->can_grow()) {
      const std::uint64_t before = meter.spent();
      roots = ladder->next_size(limits).representatives;
      hunt.offer(roots.front());
      if (hunt.run(roots, (meter.spent() - before) / 8)) return;
    }
  } catch (const OutOfMemory&) {
    hunt.finish(roots);
  }
}

/// A cap of `wanted.enough` points or more, or else a largest one, or else any if none has `wanted.at_least`.
PointSet best_cap(const LineSystem& system, Wanted wanted, const Stop& stop) {
  Meter meter(stop);
  Hunt hunt(system, wanted, meter);
  if (!hunt.run({{}}, quick_look + 4 * system.lines().incidences())) hunt_with_symmetry(system, hunt, meter);
  return hunt.best();
}

/// Counts the ways to add `more` points, none before `from`.
BigInt count_extensions(const LineSystem& system, Hand& hand, Point from, int more, Meter& meter) {
  meter.spend(system.point_count() - from + 1);
  BigInt count = 0;
  std::uint64_t last_points = 0;
  for (Point point = from; point + more <= system.point_count(); ++point) {
    if (!hand.is_free(point)) continue;
    if (more == 1) {
      ++last_points;
      continue;
    }
    meter.spend(2 * system.degree(point));
    hand.add(point);
    count += count_extensions(system, hand, point + 1, more - 1, meter);
    hand.remove(point);
  }
  return count + last_points;
}

/// The caps of one size; none if there are none. Throws `OutOfMemory` or `Stopped`.
CapsOfSize caps_of_size(const LineSystem& system, Group group, int size, const Stop& stop) {
  if (size < 0 || size > system.point_count()) return {size};
  CapCensus census = census_of_size_zero();
  classify(system, std::move(group), {.max_size = size, .stop = stop}, census);
  return size < std::ssize(census.sizes) ? std::move(census.sizes[size]) : CapsOfSize{size};
}

}  // namespace

CapCensus cap_census(const LineSystem& system, const CensusOptions& options) {
  CapCensus census = census_of_size_zero();
  try {
    census.end = classify(system, group_of(system, options.stop), options, census);
  } catch (const OutOfMemory&) {
    census.end = CensusEnd::out_of_memory;
  } catch (const Stopped&) {
    census.end = CensusEnd::stopped;
  }
  census.best = census.sizes.back().classes.front();
  if (census.end == CensusEnd::stopped || census.end == CensusEnd::out_of_memory) {
    // The caller may have given up already, so this last look is brief and does not ask.
    Meter meter({});
    Hunt hunt(system, {0, system.point_count()}, meter);
    hunt.offer(census.best);
    hunt.run({{}}, 64 * quick_look);
    census.best = hunt.best();
  }
  return census;
}

Count count_caps(const LineSystem& system, int size, const Stop& stop) {
  constexpr int too_little_symmetry = 8;
  constexpr int deepest_recursion = 10'000;
  Group group = group_of(system, stop);
  const bool can_list = 0 < size && size <= deepest_recursion;
  if (!can_list || group.order > too_little_symmetry) {
    try {
      return caps_of_size(system, std::move(group), size, stop).caps;
    } catch (const OutOfMemory&) {
      if (!can_list) throw;
    }
  }
  Hand hand(system);
  Meter meter(stop);
  return {count_extensions(system, hand, 0, size, meter).str()};
}

std::vector<PointSet> cap_classes(const LineSystem& system, int size, const Stop& stop) {
  return caps_of_size(system, group_of(system, stop), size, stop).classes;
}

PointSet largest_cap(const LineSystem& system, const Stop& stop) {
  return best_cap(system, {0, system.point_count()}, stop);
}

std::optional<PointSet> find_cap(const LineSystem& system, int size, const Stop& stop) {
  if (size < 0 || size > system.point_count()) return std::nullopt;
  PointSet cap = best_cap(system, {size, size}, stop);
  if (std::ssize(cap) < size) return std::nullopt;
  cap.resize(size);
  return cap;
}

PointSet guess_cap(const LineSystem& system, int size, const GuessOptions& options) {
  LocalSearch search(system, options.seed);
  Meter meter(options.stop);
  try {
    for (std::uint64_t step = 0; step < options.steps && search.best_size() < size; ++step) search.step(meter);
  } catch (const Stopped&) {
    // A guess promises nothing, so the best so far is still an answer.
  }
  return search.best();
}

}  // namespace quod
