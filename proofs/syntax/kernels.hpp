// `library.NAME(...)`: the templates of quod/kernels.hpp, run on terms instead of numbers. What comes out is an
// ordinary definition, so a theorem about it is a theorem about the library's own code.
#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "core/term.hpp"

namespace quod::proofs::syntax {

struct Kernel {
  /// The values that an argument may take. Inside them no `int` overflows.
  struct Bounds {
    int low = 0;
    int high = 1;
    bool is_truth = false;
  };

  std::string_view name;
  std::vector<Bounds> parameters;
  std::function<Term(std::span<const Term>)> on_terms;
  std::function<int(std::span<const int>)> on_numbers;  ///< The same template, as programs run it.
};

[[nodiscard]] const std::vector<Kernel>& kernel_table();

[[nodiscard]] Term domain_of(const Kernel::Bounds& bounds);
[[nodiscard]] Def definition_of(const Kernel& kernel);

}  // namespace quod::proofs::syntax
