#include "syntax/shipped.hpp"

#include <algorithm>

#include "core/embedded.hpp"
#include "syntax/files.hpp"

namespace quod::proofs {

std::span<const EmbeddedFile> theory_files();

const std::vector<ShippedTheory>& shipped_theories() {
  static const std::vector<ShippedTheory> theories = [] {
    std::vector<ShippedTheory> all;
    for (const EmbeddedFile& file : theory_files()) {
      const std::string path(file.path);
      all.push_back({syntax::stem_of(path), path, file.text});
    }
    std::stable_partition(all.begin(), all.end(),
                          [](const ShippedTheory& one) { return one.path.find('/') == std::string::npos; });
    return all;
  }();
  return theories;
}

const ShippedTheory* find_shipped(std::string_view name) {
  const auto found = std::ranges::find(shipped_theories(), name, &ShippedTheory::name);
  return found == shipped_theories().end() ? nullptr : &*found;
}

bool is_promised(std::string_view theory, std::string_view name) {
  static constexpr std::pair<std::string_view, std::string_view> promises[] = {
      {"quads", " Card red green yellow blue square circle nautilus icosahedron quad complete vector geometry space "},
      {"set", " Card red green purple solid striped open oval diamond squiggle is_set complete vector geometry space "},
      {"tictactoe", " grid jam fifteen board "}};
  return std::ranges::any_of(promises, [&](const auto& row) {
    return row.first == theory && row.second.find(" " + std::string(name) + " ") != std::string_view::npos;
  });
}

}  // namespace quod::proofs
