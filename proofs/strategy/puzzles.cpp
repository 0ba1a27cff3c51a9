#include "strategy/puzzles.hpp"

#include <fmt/core.h>

#include "judge/verdicts.hpp"
#include "strategy/definedness.hpp"
#include "strategy/discover.hpp"
#include "strategy/find.hpp"
#include "strategy/race.hpp"
#include "strategy/unroll.hpp"

namespace quod::proofs {
namespace {

constexpr std::int64_t quick_effort = 100'000;
constexpr std::int64_t effort_to_reach_a_hole = 2'000'000;
constexpr double seconds_for_starts = 1;
constexpr double seconds_to_shrink = 1;
constexpr double search_delay = 0.1;
/// How long a failed proof waits for a counterexample to the claim itself.
constexpr double patience_with_a_hole = 1;
/// How long a proof by exhaustion waits for an invariant, which explains more.
constexpr double patience_for_an_invariant = 3;

/// Says whether play can reach the state from which an obligation fails.
std::string reachability_of_hole(Workspace& workspace, const Puzzle& puzzle, const Result& failure) {
  State hole;
  for (const NamedValue& variable : failure.step.front().state) hole.push_back(variable.value);
  if (failure.obligation == "start" || !failure.carriers.empty()) return "";
  const char* which = failure.step.size() > 1 ? "the state before" : "this state";
  const Steps starting = pinned(start_steps(puzzle), bindings_of(puzzle.variables, hole));
  if (try_small(workspace, starting, quick_effort, Scrutiny::Trusting).is_example()) {
    return fmt::format("The puzzle can start in {}, so the hole is real.", which);
  }
  const Starts starts = find_starts(workspace, puzzle, workspace.budget.share(seconds_for_starts / 10));
  Budget budget = workspace.budget.share_steps(effort_to_reach_a_hole);
  Exploration states(puzzle, starts, budget);
  constexpr std::size_t most_states = 20'000;
  try {
    while (states.size() < most_states && states.expand([](auto&&...) { return true; })) continue;
  } catch (const Limit&) {
    budget = workspace.budget;
  }
  if (const auto found = states.find(hole)) {
    const std::size_t moves = states.path_to(*found).size() - 1;
    return fmt::format("A play of {} move{} reaches {}, so the hole is real.", moves, moves == 1 ? "" : "s", which);
  }
  const std::string plays = states.is_complete()   ? "No play"
                            : states.is_faithful() ? fmt::format("No play of up to {} moves", states.depth())
                                                   : "No play that was tried";
  return fmt::format("{} reaches {}. What do reachable states share that it lacks?", plays, which);
}

Lane written_proof(Workspace& workspace, const Claim& claim) {
  return {0, [&](const Interim&) {
            const Budget& budget = workspace.budget;
            Result result = judge_proof(
                workspace, claim, {claim.invariant, claim.measure},
                [&](const Steps& steps) { return find(workspace, steps, budget); },
                [&](const Steps& steps, Ruling found) {
                  return shrink(workspace, steps, std::move(found), budget.share(seconds_to_shrink));
                });
            if (result.verdict != Verdict::ProofFails) return result;
            const std::string sentence = reachability_of_hole(workspace, *claim.puzzle, result);
            if (!sentence.empty()) result.explanation.push_back(sentence);
            return result;
          }};
}

/// With `by`, only the writer's proof proves the claim; a search can only refute it.
Result only_refuting(Result result) {
  if (result.verdict != Verdict::Proved) return result;
  return unknown(fmt::format("the claim itself is true, by a search of {}", result.method));
}

Merit merit_of(const Result& result) {
  if (result.verdict == Verdict::ProofFails) return Merit::Poor;
  const bool is_bare_search = result.evidence == Evidence::Exhaustive && result.proof.empty();
  return is_bare_search ? Merit::Fair : usual_merit(result);
}

Result settle(Workspace& workspace, const Claim& claim, const Interim& interim) {
  const Budget& budget = workspace.budget;
  const bool is_written = claim.invariant || claim.measure;
  const Starts listed = list_starts(workspace, *claim.puzzle, budget.share_steps(quick_effort));
  Result quick = explore(workspace, claim, listed, budget.share_steps(quick_effort));
  if (!quick.trace.empty() && quick.minimal == true) return quick;

  const Lane by_search{is_written ? search_delay : 0, [&](const Interim& progress) {
                         const Starts starts =
                             listed.complete ? listed
                                             : find_starts(workspace, *claim.puzzle, budget.share(seconds_for_starts));
                         Result result = explore(workspace, claim, starts, budget, progress);
                         return is_written ? only_refuting(std::move(result)) : result;
                       }};
  const Lane by_unrolling{listed.complete ? 5 * search_delay
                          : is_written    ? search_delay
                                          : 0,
                          [&](const Interim& progress) { return unroll(workspace, claim, budget, progress); }};
  const Lane by_proof = is_written ? written_proof(workspace, claim)
                                   : Lane{0, [&](const Interim&) { return discover_proof(workspace, claim, budget); }};
  std::vector<Lane> lanes{by_proof, listed.complete ? by_search : by_unrolling};
  if (quick.verdict == Verdict::Unknown || !listed.complete)
    lanes.push_back(listed.complete ? by_unrolling : by_search);
  if (!listed.complete) lanes.back().delay += search_delay;
  return race(lanes, budget, interim, {merit_of, is_written ? patience_with_a_hole : patience_for_an_invariant});
}

}  // namespace

Result check_puzzle_claim(Workspace& workspace, const Claim& claim, const Interim& interim) {
  const std::vector<Hazard> hazards = without_the_obvious(workspace, hazards_of(workspace, claim));
  if (!hazards.empty()) {
    Result defined = rule_out_apart(workspace, hazards);
    if (defined.verdict == Verdict::Unknown) return defined;
  }
  if (claim.kind != Claim::Kind::Show) return settle(workspace, claim, interim);
  if (reached_terms(claim).empty()) return judge_value(workspace, claim, claim.term, workspace.budget);
  return show_reached(
      workspace, claim,
      find_starts(workspace, *claim.puzzle, workspace.budget.share(workspace.budget.seconds_left() / 2)));
}

}  // namespace quod::proofs
