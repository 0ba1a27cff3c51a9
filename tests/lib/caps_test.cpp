// Caps against published figures, and at each kind of limit.
#include "quod/caps.hpp"

#include <gtest/gtest.h>

#include "designs.hpp"
#include "quod/games.hpp"
#include "quod/quads.hpp"
#include "quod/set.hpp"

namespace quod {
namespace {

// OEIS A394031.
TEST(Caps, LargestQuadFreeHands) {
  for (int dimension = 1; const std::size_t size : {2, 3, 4, 6, 7, 9, 12, 18}) {
    const LineSystem deck = quads::space(dimension++);
    const PointSet cap = largest_cap(deck);
    EXPECT_EQ(cap.size(), size);
    EXPECT_FALSE(deck.holds_line(cap));
  }
}

// Slow. Run it with --gtest_also_run_disabled_tests.
TEST(Caps, DISABLED_LargestQuadFreeHandOf512Cards) {
  const CapCensus census = cap_census(quads::space(9));
  EXPECT_EQ(census.end, CensusEnd::exhausted);
  EXPECT_EQ(census.best.size(), 24U);
}

// Calta, Goldberg and Rose, arXiv 2501.11173.
TEST(Caps, ClassesWithTwoDecks) {
  const CapCensus census = cap_census(quads::geometry(128));
  ASSERT_EQ(census.sizes.size(), 13U);
  EXPECT_EQ(census.sizes[10].classes.size(), 2U);
  EXPECT_EQ(census.sizes[11].classes.size(), 1U);
  EXPECT_EQ(census.sizes[12].classes.size(), 1U);
}

// Knuth's program setset-all.
TEST(Caps, SetFreeHands) {
  const CapCensus census = cap_census(designs::shuffled(set::geometry(), 1));
  EXPECT_EQ(census.end, CensusEnd::exhausted);
  ASSERT_EQ(census.sizes.size(), 21U);
  const auto figures = [&](int size) {
    return std::pair(census.sizes[size].caps.decimal, std::ssize(census.sizes[size].classes));
  };
  using Figures = std::pair<std::string, std::ptrdiff_t>;
  EXPECT_EQ(figures(4), Figures("1579500", 2));
  EXPECT_EQ(figures(12), Figures("2284535476080", 1437));
  EXPECT_EQ(figures(15), Figures("2970003246912", 1756));
  EXPECT_EQ(figures(20), Figures("682344", 1));
  EXPECT_EQ(census.sizes[2].chance_of_line, 0);
  EXPECT_DOUBLE_EQ(census.sizes[3].chance_of_line, 1.0 / 79);
}

TEST(Caps, OneSizeAtATime) {
  EXPECT_EQ(count_caps(quads::geometry(), 9).decimal, "995491840");
  EXPECT_EQ(cap_classes(quads::geometry(), 8).size(), 2U);
  for (const int impossible : {-1, 10, 65}) {
    EXPECT_EQ(count_caps(quads::geometry(), impossible).decimal, "0");
    EXPECT_EQ(find_cap(quads::geometry(), impossible), std::nullopt);
  }
  EXPECT_EQ(find_cap(set::geometry(), 20).value().size(), 20U);
  EXPECT_EQ(find_cap(set::geometry(), 21), std::nullopt);
}

TEST(Caps, CountsPassSixtyFourBits) { EXPECT_EQ(count_caps(LineSystem(70, {}), 35).decimal, "112186277816662845432"); }

TEST(Caps, BranchAndBoundHandlesLittleSymmetry) {
  EXPECT_EQ(largest_cap(board(5, 5, 3)).size(), cap_census(board(5, 5, 3)).best.size());
  EXPECT_EQ(largest_cap(board(1, 3000, 3)).size(), 2000U);
}

TEST(Caps, GuessesRepeatAndAreCaps) {
  const PointSet cap = guess_cap(set::geometry(), 20, {.seed = 3});
  EXPECT_EQ(cap.size(), 20U);
  EXPECT_FALSE(set::geometry().holds_line(cap));
  EXPECT_EQ(cap, guess_cap(set::geometry(), 20, {.seed = 3}));
}

TEST(Caps, AStoppedCensusKeepsWhatItFinished) {
  int size = 0;
  const CapCensus census = cap_census(set::geometry(), {.stop = [&] { return size == 12; },
                                                        .progress = [&](const CapProgress& at) { size = at.size; }});
  EXPECT_EQ(census.end, CensusEnd::stopped);
  EXPECT_EQ(census.sizes.size(), 12U);
  EXPECT_GT(census.best.size(), 12U);
  EXPECT_FALSE(set::geometry().holds_line(census.best));
}

TEST(Caps, OtherLimitsAreNamed) {
  EXPECT_EQ(cap_census(quads::geometry(), {.max_size = 8}).end, CensusEnd::max_size);
  EXPECT_EQ(cap_census(quads::geometry(), {.max_size = 9}).end, CensusEnd::exhausted);
  EXPECT_EQ(cap_census(set::geometry(), {.memory = 100'000}).end, CensusEnd::out_of_memory);
  EXPECT_EQ(cap_census(board(5, 5, 4), {.memory = 100'000}).end, CensusEnd::out_of_memory);
}

TEST(Caps, GivingUpIsNoAnswer) {
  const Stop at_once = [] { return true; };
  EXPECT_THROW(find_cap(set::geometry(), 21, at_once), Stopped);
  EXPECT_THROW(largest_cap(set::geometry(), at_once), Stopped);
  EXPECT_THROW(count_caps(set::geometry(), 12, at_once), Stopped);
}

}  // namespace
}  // namespace quod
