// The theorems of the three articles, on the library, against the rules as the articles word them.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "quod/games.hpp"
#include "quod/isomorphism.hpp"
#include "quod/positional_game.hpp"
#include "quod/quads.hpp"
#include "quod/set.hpp"
#include "quod/solitaire.hpp"

namespace quod {
namespace {

/// Uniform, whatever size RapidCheck has reached.
int below(int bound) { return *rc::gen::resize(100, rc::gen::inRange(0, bound)); }

template <typename Card>
std::vector<Card> draw(std::vector<Card> deck, int count) {
  for (int i = 0; i < count; ++i) std::swap(deck[i], deck[i + below(static_cast<int>(deck.size()) - i)]);
  deck.resize(count);
  return deck;
}

/// All the same, all different, or, if `pairs_fit`, two and two.
template <typename Card, typename Attribute>
bool fits(const std::vector<Card>& cards, Attribute attribute, bool pairs_fit) {
  std::map<int, int> counts;
  for (const Card card : cards) ++counts[static_cast<int>((card.*attribute)())];
  return counts.size() == 1 || counts.size() == cards.size() ||
         (pairs_fit && counts.size() == 2 && counts.begin()->second == 2);
}

bool worded_quad(const std::vector<quads::Card>& cards) {
  using quads::Card;
  return std::set(cards.begin(), cards.end()).size() == 4 && fits(cards, &Card::number, true) &&
         fits(cards, &Card::color, true) && fits(cards, &Card::shape, true) && fits(cards, &Card::deck, true);
}

bool worded_set(const std::vector<set::Card>& cards) {
  using set::Card;
  return std::set(cards.begin(), cards.end()).size() == 3 && fits(cards, &Card::number, false) &&
         fits(cards, &Card::color, false) && fits(cards, &Card::shading, false) && fits(cards, &Card::shape, false);
}

std::vector<quads::Card> any_quads_deck() { return quads::deck(64 << below(3)); }

quads::Quad any_quad(const std::vector<quads::Card>& deck) {
  const auto cards = draw(deck, 3);
  return {cards[0], cards[1], cards[2], fourth(cards[0], cards[1], cards[2])};
}

RC_GTEST_PROP(Set, ExactlyOneCardCompletesTwo, ()) {
  const auto two = draw(set::deck(), 2);
  for (const set::Card card : set::deck()) {
    const bool worded = worded_set({two[0], two[1], card});
    RC_ASSERT(worded == (card == third(two[0], two[1])));
    RC_ASSERT(worded == is_set(two[0], two[1], card));
    RC_ASSERT(worded == !failing_attribute(two[0], two[1], card));
  }
}

RC_GTEST_PROP(Set, EachCardIsInFortySets, ()) {
  static const LineSystem geometry = set::geometry();
  RC_ASSERT(geometry.degree(below(81)) == 40);
}

RC_GTEST_PROP(Set, ASetHasOneParallelThroughEachCard, ()) {
  static const std::vector<set::Set> sets = set::sets_in(set::deck());
  const set::Set& chosen = sets[below(static_cast<int>(sets.size()))];
  std::multiset<set::Card> covered;
  for (const set::Set& other : sets) {
    if (parallel(chosen, other)) covered.insert(other.begin(), other.end());
  }
  RC_ASSERT(std::ranges::equal(covered, set::deck()));
}

RC_GTEST_PROP(Quads, ExactlyOneCardCompletesThreeAndTheVectorsSumToZero, ()) {
  const auto deck = any_quads_deck();
  const auto [a, b, c, d] = any_quad(deck);
  for (const quads::Card card : deck) {
    const bool worded = worded_quad({a, b, c, card});
    RC_ASSERT(worded == (card == d));
    RC_ASSERT(worded == is_quad(a, b, c, card));
    RC_ASSERT(worded == !failing_attribute(a, b, c, card));
    RC_ASSERT(worded == ((a.vector() ^ b.vector() ^ c.vector() ^ card.vector()) == 0));
  }
}

RC_GTEST_PROP(Quads, TheOtherCardsPairOffWithAnyTwo, ()) {
  static const std::vector<quads::Quad> all = quads::quads_in(quads::deck());
  const auto two = draw(quads::deck(), 2);
  const auto holds_both = [&](const quads::Quad& quad) {
    return std::ranges::count(quad, two[0]) + std::ranges::count(quad, two[1]) == 2;
  };
  RC_ASSERT(std::ranges::count_if(all, holds_both) == 31);
}

RC_GTEST_PROP(Quads, CdefIsAQuadUnlessThePairsAreOne, ()) {
  const auto deck = any_quads_deck();
  const auto [a, b, c, d] = any_quad(deck);
  for (const quads::Card e : deck) {
    const quads::Card f = fourth(a, b, e);
    RC_ASSERT(!is_quad(a, b, e, f) || is_quad(c, d, e, f) == (e != c && e != d));
  }
}

RC_GTEST_PROP(Quads, TwoDecksNeverSplitThreeAndOne, ()) {
  RC_ASSERT(std::ranges::count(any_quad(quads::deck(128)), 1, &quads::Card::deck) % 2 == 0);
}

RC_GTEST_PROP(Quads, ParallelMeansTranslateAndSoEqualOrDisjoint, ()) {
  std::vector<quads::Card> cube = quads::deck();
  cube.resize(8 << below(2));
  const quads::Quad a = any_quad(cube);
  const quads::Quad b = any_quad(cube);
  const bool translate = std::ranges::all_of(a, [&](quads::Card card) {
    return std::ranges::count(b, quads::Card::from_vector(card.vector() ^ a[0].vector() ^ b[0].vector())) == 1;
  });
  RC_ASSERT(parallel(a, b) == translate);
  RC_ASSERT(parallel(b, a) == translate);
  const auto shared = std::ranges::count_if(a, [&](quads::Card card) { return std::ranges::count(b, card) == 1; });
  RC_ASSERT(!translate || shared % 4 == 0);
}

RC_GTEST_PROP(ThreeGames, TranslatingAGameKeepsItsWinner, ()) {
  const auto games = draw<LineSystem>({jam(), tic_tac_toe(), fifteen()}, 2);
  const Matching matching = find_isomorphism(games[0], games[1]).matching.value();
  Game original(games[0]);
  std::vector<Point> moves;
  while (!original.result()) original.play(moves.emplace_back(*rc::gen::elementOf(original.legal_moves())));
  Game translated(games[1]);
  for (const Point move : translate(moves, matching)) translated.play(move);
  RC_ASSERT(translated.result() == original.result());
}

/// Plays at random until stuck, checking the invariants at each move. Returns the number of cards left.
int play_out(solitaire::Game game) {
  const solitaire::Invariants at_start = game.invariants();
  RC_ASSERT(at_start.colors_alternate);
  while (!game.legal_moves().empty()) {
    const std::size_t before = game.cards().size();
    game.play(*rc::gen::elementOf(game.legal_moves()));
    RC_ASSERT(game.cards().size() == before - 2);
    RC_ASSERT(game.invariants() == at_start);
  }
  return static_cast<int>(game.cards().size());
}

solitaire::Layout any_layout() { return *rc::gen::element(solitaire::Layout::row, solitaire::Layout::circle); }

RC_GTEST_PROP(Solitaire, EveryPlayLeavesTwiceTheOddDifference, ()) {
  std::vector<solitaire::Card> cards(2 * below(20));
  int difference = 0;
  for (int i = 0; i < std::ssize(cards); ++i) {
    cards[i] = {below(10), i % 2 == 0 ? solitaire::Color::red : solitaire::Color::blue};
    difference += cards[i].number % 2 * (i % 2 == 0 ? 1 : -1);
  }
  const solitaire::Game game(cards, any_layout());
  RC_ASSERT(game.predicted_cards_left() == 2 * std::abs(difference));
  RC_ASSERT(play_out(game) == 2 * std::abs(difference));
}

RC_GTEST_PROP(Solitaire, TheNumberedDeckIsWonExactlyWhenFourDividesIt, (unsigned seed)) {
  const int cards = 2 * below(30);
  RC_ASSERT((play_out(solitaire::Game(solitaire::deal(cards, seed), any_layout())) == 0) == (cards % 4 == 0));
}

}  // namespace
}  // namespace quod
