#include <nlohmann/json.hpp>

#include "report/json.hpp"
#include "report/study.hpp"

namespace quod::proofs {
namespace {

void put_iso(Json& report, const IsoAnswer& iso) {
  report["isomorphic"] = iso.isomorphic;
  if (!iso.isomorphic) {
    report["reason"] = iso.reason;
    return;
  }
  Json::object_t mapping;  // Appended to directly: the names are distinct, and a look-up is linear.
  for (std::size_t i = 0; i < iso.from.size(); ++i) mapping.emplace_back(iso.from[i], iso.to[i]);
  report["mapping"] = std::move(mapping);
}

void put_caps(Json& report, const CapsAnswer& caps) {
  if (!caps.symmetries.empty()) report["symmetries"] = caps.symmetries;
  Json& sizes = report["sizes"] = Json::array();
  for (const CapRow& row : caps.sizes) {
    Json& object = sizes.emplace_back();
    object["size"] = row.size;
    object["classes"] = row.classes;
    object["caps"] = row.caps;
    object["chance"] = row.chance_of_line;
    object["example"] = row.example;
  }
  report["best"] = caps.best;
  report["complete"] = caps.exhausted;
}

}  // namespace

std::string study_json(const Study& study) {
  Json report = json_opening(study.errors);
  report["warnings"] = json_of(study.warnings);
  for (const SystemSize& system : study.systems) {
    Json& object = report["systems"].emplace_back();
    object["name"] = system.name;
    object["points"] = system.points;
    object["lines"] = system.lines;
  }
  if (study.iso) put_iso(report, *study.iso);
  if (study.game) report["outcome"] = study.game->outcome;
  if (study.game && study.game->best_moves) report["best_moves"] = *study.game->best_moves;
  if (study.caps) put_caps(report, *study.caps);
  if (!study.limit.empty()) report["reason"] = study.limit;
  return json_text(report);
}

}  // namespace quod::proofs
