// Classifying caps one size at a time. There are two methods, for large groups and for small.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "meter.hpp"
#include "quod/caps.hpp"
#include "symmetry/group.hpp"

namespace quod::detail {

class OutOfMemory : public Stopped {
 public:
  OutOfMemory() : Stopped("there are too many classes of caps to keep in memory") {}
};

struct Classes {
  /// Each in increasing order.
  std::vector<PointSet> representatives;
  BigInt caps = 0;
};

/// What a stored representative takes, with the allocator's share.
constexpr std::size_t bytes_per_cap(int size) { return sizeof(PointSet) + (size + 4) * sizeof(Point); }

struct ClassifierLimits {
  Meter& meter;
  /// In bytes.
  std::size_t memory;
  /// Called after each class of the last size has been extended.
  std::function<void(const CapProgress&)> progress;
};

/// Starts at size 0, whose only cap is empty.
class Classifier {
 public:
  virtual ~Classifier() = default;
  /// The classes of the next size; none once the largest cap is passed. Of no further use after it throws `Stopped`.
  virtual Classes next_size(const ClassifierLimits& limits) = 0;
  /// Whether the next size has any cap, at much less cost than classifying it.
  virtual bool can_grow() = 0;
};

std::unique_ptr<Classifier> orbit_ladder(const LineSystem& system, Group group);
/// Lists every member of the group, so it must be small.
std::unique_ptr<Classifier> orderly_generation(const LineSystem& system, const Group& group);

}  // namespace quod::detail
