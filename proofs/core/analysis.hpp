// What a node's shape alone says about it. Both answers err on the side of "it may".
#pragma once

#include "core/term.hpp"

namespace quod::proofs {

[[nodiscard]] Extent extent_of(const Node& node);

/// The extent of a member or part, of type `type`, of something whose extent is `whole`.
[[nodiscard]] Extent extent_inside(Extent whole, const Type& type);

/// Whether this very operation may be undefined, supposing that its parts are not.
[[nodiscard]] bool can_fail(const Node& node);

/// Whether it counts, adds or lists the members of something that may be infinite.
[[nodiscard]] bool may_not_end(const Node& node);

}  // namespace quod::proofs
