// The order is that in which a teacher would look: what the puzzle itself says, then conserved quantities, then bounds
// and residues, then quantities that only fall. The first facts that suffice are cut down to what the proof needs.
#include "strategy/discover.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "judge/verdicts.hpp"
#include "strategy/definedness.hpp"
#include "strategy/find.hpp"
#include "strategy/monovariants.hpp"
#include "strategy/quantity_text.hpp"

namespace quod::proofs {
namespace {

constexpr std::size_t most_tried_alone = 60;
constexpr int most_barriers = 6;

class Discovery {
 public:
  Discovery(Workspace& workspace, const Claim& claim, int tier, const Budget& budget)
      : workspace_(workspace),
        claim_(claim),
        budget_(budget),
        inductor_(workspace, *claim.puzzle, &claim, tier, budget) {
    if (claim.term) breaches_ = breach_scenes(workspace, claim, inductor_.features.terms(), budget);
  }

  /// Fills in the texts of a proof, and its weightings.
  std::optional<Result> run() {
    if (!inductor_.first_start) return Result{.invariant = "false", .measure = claim_.term ? "" : "0"};
    if (!strengthen()) return std::nullopt;
    pare_down();
    const Qualified& qualified = workspace_.program.qualified;
    Result found;
    if (claim_.term || !known_.empty()) found.invariant = facts_text(inductor_.features, qualified, known_);
    if (measure_) found.measure = quantity_text(inductor_.features, qualified, measure_->quantity, measure_->constant);
    for (const Fact& fact : known_) {
      const Law law{fact.quantity, fact.kind == Fact::Kind::Residue ? fact.value : Integer(0)};
      std::ranges::move(weightings_of(inductor_.features, law), std::back_inserter(found.weightings));
    }
    return found;
  }

 private:
  bool strengthen() {
    if (is_enough()) return true;
    const bool has_conditions = learn(inductor_.inductive_part(inductor_.conditions(), known_));
    if (has_conditions && is_enough()) return true;
    if (learn_laws() && is_enough()) return true;
    for (const bool of_pairs : {false, true}) {
      Facts candidates = inductor_.ranges(of_pairs);
      std::ranges::copy(inductor_.conditions(), std::back_inserter(candidates));
      if (!learn(inductor_.inductive_part(std::move(candidates), known_))) continue;
      if (is_enough() || (learn_laws() && is_enough())) return true;
    }
    for (int round = 0; claim_.term && round < most_barriers; ++round) {
      const auto barrier =
          find_barrier(workspace_, inductor_, known_, find_in(breaches_, known_).value().before, budget_);
      if (!barrier) break;
      if (learn({*barrier}) && is_enough()) return true;
    }
    return false;
  }

  bool learn(const Facts& facts) {
    const std::size_t before = known_.size();
    for (const Fact& fact : facts) {
      if (std::ranges::find(known_, fact) == known_.end()) known_.push_back(fact);
    }
    return known_.size() > before;
  }

  bool learn_laws() {
    laws_ = inductor_.shared_by_starts(inductor_.conserved(known_));
    return learn(as_facts(inductor_.in_simplest_terms(laws_)));
  }

  [[nodiscard]] Facts as_facts(const std::vector<Law>& laws) const {
    Facts facts;
    for (const Law& law : laws) facts.push_back(fact_of(law, *inductor_.first_start));
    return facts;
  }

  bool is_enough() {
    if (claim_.term) return suffices(known_);
    measure_ = find_measure(workspace_, inductor_, known_, budget_);
    return measure_.has_value();
  }

  bool suffices(const Facts& facts) {
    return measure_ ? is_measure(inductor_, facts, *measure_) : !find_in(breaches_, facts);
  }

  [[nodiscard]] Facts by_cost(const Facts& facts) const {
    std::multimap<std::size_t, const Fact*> ranked;
    for (const Fact& fact : facts) ranked.emplace(inductor_.cost(fact), &fact);
    Facts sorted;
    for (const auto& entry : ranked) sorted.push_back(*entry.second);
    return sorted;
  }

  /// If time runs out, the facts are still a proof.
  void pare_down() {
    const auto proves = [&](const Facts& facts) { return suffices(facts) && inductor_.is_kept(facts); };
    try {
      known_ = by_cost(known_);
      for (std::size_t stride = std::max<std::size_t>(known_.size() / 4, 1);; stride = (stride + 1) / 2) {
        const std::size_t before = known_.size();
        for (std::size_t end = known_.size(); end > 0; end -= std::min(end, stride)) {
          Facts fewer = known_;
          fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(end - std::min(end, stride)),
                      fewer.begin() + static_cast<std::ptrdiff_t>(end));
          if (proves(fewer)) known_ = std::move(fewer);
        }
        if (stride == 1 && known_.size() == before) break;
      }
      if (known_.size() < 2) return;
      Facts singles = by_cost(as_facts(consequences(laws_)));
      singles.resize(std::min(singles.size(), most_tried_alone));
      const auto alone = std::ranges::find_if(singles, [&](const Fact& fact) { return proves({fact}); });
      if (alone != singles.end()) known_ = {*alone};
    } catch (const Limit&) {
      return;
    }
  }

  Workspace& workspace_;
  const Claim& claim_;
  Budget budget_;
  Inductor inductor_;
  Scenes breaches_;
  Facts known_;
  std::vector<Law> laws_;
  std::optional<Measure> measure_;
};

/// Reads the texts back, and judges them as it would a student's.
Result judged(Workspace& workspace, const Claim& claim, Result found, const Budget& budget) {
  const Puzzle& puzzle = *claim.puzzle;
  const Proof proof{found.invariant.empty() ? nullptr : read_in(puzzle, found.invariant),
                    found.measure.empty() ? nullptr : read_in(puzzle, found.measure)};
  if (!proof.invariant != found.invariant.empty() || !proof.measure != found.measure.empty()) return {};
  try {
    for (const Term& term : {proof.invariant, proof.measure}) {
      rule_out(workspace, without_the_obvious(workspace, hazards_of(workspace, term, state_steps(puzzle))), budget);
    }
  } catch (const Undefined&) {
    return {};
  }
  Result result =
      judge_proof(workspace, claim, proof, [&](const Steps& steps) { return find(workspace, steps, budget); });
  if (result.verdict == Verdict::ProofFails) return {};
  if (result.verdict == Verdict::Unknown) return result;
  result.invariant = std::move(found.invariant);
  result.measure = std::move(found.measure);
  result.weightings = std::move(found.weightings);
  return result;
}

}  // namespace

Result discover_proof(Workspace& workspace, const Claim& claim, const Budget& budget) {
  constexpr double first_share = 2.5;
  std::vector<int> tiers(feature_tiers);
  std::iota(tiers.begin(), tiers.end(), 0);
  // A tier that runs out of time lets the others try before it is given more.
  for (double share = first_share; !tiers.empty() && !budget.expired(); share *= 4) {
    for (const int tier : std::exchange(tiers, {})) {
      const Budget allowed = budget.share(share);
      try {
        auto found = Discovery(workspace, claim, tier, allowed).run();
        Result result = found ? judged(workspace, claim, std::move(*found), budget.share(4 * share)) : Result();
        if (result.verdict != Verdict::Unknown) return result;
      } catch (const Limit&) {
        if (allowed.expired()) tiers.push_back(tier);
      }
    }
  }
  return unknown(claim.term ? "no invariant was found" : "no measure was found");
}

}  // namespace quod::proofs
