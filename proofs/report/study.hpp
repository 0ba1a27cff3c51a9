// What `iso`, `solve` and `caps` found out about line systems, and its reports. Points appear by name.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/source.hpp"

namespace quod::proofs {

using PointNames = std::vector<std::string>;

struct SystemSize {
  std::string name;
  std::size_t points = 0;
  std::size_t lines = 0;
};

struct IsoAnswer {
  bool isomorphic = false;
  PointNames from;
  PointNames to;  ///< The partner of each of `from`.
  std::string reason;
};

struct GameAnswer {
  std::string outcome;                   ///< As the language writes it.
  std::optional<PointNames> best_moves;  ///< Nothing if a limit came first.
};

struct CapRow {
  std::size_t size = 0;
  std::size_t classes = 0;
  std::string caps;
  double chance_of_line = 0;
  PointNames example;
};

struct CapsAnswer {
  std::string symmetries;  ///< Empty if a limit came first.
  std::vector<CapRow> sizes;
  PointNames best;
  bool exhausted = false;  ///< No cap is larger than `best`.
};

struct Study {
  std::vector<SystemSize> systems;
  std::vector<Diagnostic> errors;
  std::vector<Diagnostic> warnings;
  std::string limit;  ///< What stopped the work, if anything did.
  std::optional<IsoAnswer> iso;
  std::optional<GameAnswer> game;
  std::optional<CapsAnswer> caps;
  std::string drawing;  ///< For Graphviz, if that was asked for.
};

/// Without the errors and warnings.
[[nodiscard]] std::string study_text(const Study& study, bool colour);
[[nodiscard]] std::string study_json(const Study& study);
[[nodiscard]] std::string caps_csv(const CapsAnswer& caps);

}  // namespace quod::proofs
