#include "strategy/discover.hpp"

#include "judge/verdicts.hpp"
#include "strategy/find.hpp"

namespace quod::proofs {

Result discover_proof(Workspace& workspace, const Claim& claim, const Budget& budget) {
  if (claim.form == Claim::Form::Terminates) return unknown("no measure was found");
  const Term itself = is_about_states(claim) ? make_not(target_of(claim)) : nullptr;
  Result result =
      judge_proof(workspace, claim, {itself}, [&](const Steps& steps) { return find(workspace, steps, budget); });
  return result.verdict == Verdict::ProofFails ? unknown("no invariant was found") : result;
}

}  // namespace quod::proofs
