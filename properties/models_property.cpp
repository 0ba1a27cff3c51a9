// The rules library against the shipped theories' models of the same rules, as the evaluator runs them.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "eval/evaluator.hpp"
#include "eval/systems.hpp"
#include "quod/games.hpp"
#include "quod/quads.hpp"
#include "quod/set.hpp"
#include "quod/solitaire.hpp"
#include "random_text.hpp"
#include "syntax/reader.hpp"
#include "syntax/shipped.hpp"

namespace quod::proofs {
namespace {

/// A shipped theory, whose definitions can be applied to values.
class Theory {
 public:
  explicit Theory(const std::string& name) : program_(read(*find_shipped(name))) {}

  /// The value of `body`, where the names that `clauses` bind have these values.
  Value at(const std::string& clauses, const std::string& body, const std::vector<Value>& values) {
    const std::string text = "{" + body + " for " + clauses + "}";
    auto [found, is_new] = terms_.try_emplace(text);
    if (is_new) found->second = std::get<Term>(read_expression(*program_.scope, text));
    Bindings bindings;
    for (const Step& step : found->second->steps) bindings.emplace_back(step.variables[0], values[bindings.size()]);
    return evaluator_.evaluate(found->second->arguments[0], bindings);
  }

  LineSystem system(const std::string& text) {
    const Term term = std::get<Term>(read_expression(*program_.scope, text));
    return to_line_system(evaluator_.evaluate(term), term->type);
  }

  /// The states that a puzzle with one variable can move to.
  std::set<Value> successors(const std::string& name, const Value& state) {
    const Puzzle& puzzle = **std::ranges::find(program_.puzzles, name, &Puzzle::name);
    std::set<Value> states;
    for (const Move& move : puzzle.moves) {
      evaluator_.compile(move.steps, move.next, puzzle.variables)({&state, 1}, [&](std::span<const Value> next) {
        states.insert(next[0]);
        return true;
      });
    }
    return states;
  }

 private:
  static Program read(const ShippedTheory& theory) { return read_program(theory.path, std::string(theory.text)); }

  Program program_;
  Budget budget_{600};
  Evaluator evaluator_{budget_, Scrutiny::Strict};
  std::map<std::string, Term> terms_;
};

Value value_of(const std::vector<solitaire::Card>& cards) {
  return Value::list(cards.size(), [&](std::size_t i) {
    return Value::list({static_cast<int>(cards[i].color), cards[i].number % 2 == 1 ? 0 : 1});
  });
}

Value value_of(quads::Card card) {
  return Value::list({card.number(), static_cast<int>(card.color()), static_cast<int>(card.shape())});
}

Value value_of(set::Card card) {
  return Value::list({card.number(), static_cast<int>(card.color()), static_cast<int>(card.shading()),
                      static_cast<int>(card.shape())});
}

/// A proper deal, or any cards at all.
std::vector<solitaire::Card> any_cards() {
  if (below(2) == 0) return solitaire::deal(2 * below(9), below(1'000'000));
  std::vector<solitaire::Card> cards(below(12));
  for (solitaire::Card& card : cards) card = {below(10), static_cast<solitaire::Color>(below(2))};
  return cards;
}

void compare_positions(Theory& model, const solitaire::Game& game) {
  const Value deck = value_of(game.cards());
  const auto of_deck = [&](const std::string& body) { return model.at("deck in Seq(Card)", body, {deck}); };
  const bool is_circle = game.layout() == solitaire::Layout::circle;
  RC_ASSERT(of_deck("odd_difference(deck)").position() == game.invariants().odd_difference);
  RC_ASSERT(of_deck("even_difference(deck)").position() == game.invariants().even_difference);
  const bool joins_up = of_deck("len(deck) < 3 or first(deck).half != last(deck).half").truth();
  RC_ASSERT(game.invariants().colors_alternate == (of_deck("alternates(deck)").truth() && (joins_up || !is_circle)));
  RC_ASSERT(game.predicted_cards_left().value_or(-1) ==
            of_deck("if dealt(deck) then cards_left(odd_difference(deck)) else -1").position());

  std::set<Value> reached;
  for (const int move : game.legal_moves()) {
    solitaire::Game next = game;
    next.play(move);
    reached.insert(value_of(next.cards()));
  }
  RC_ASSERT(reached == model.successors(is_circle ? "circle" : "row", deck));
}

RC_GTEST_PROP(Models, TheSolitaireAgreesMoveByMove, ()) {
  static Theory model("solitaire");
  solitaire::Game game(any_cards(), below(2) == 0 ? solitaire::Layout::row : solitaire::Layout::circle);
  for (compare_positions(model, game); !game.legal_moves().empty(); compare_positions(model, game)) {
    game.play(game.legal_moves()[below(static_cast<int>(game.legal_moves().size()))]);
  }
}

RC_GTEST_PROP(Models, QuadsAgree, ()) {
  static Theory model("quads");
  const auto any_card = [] { return quads::Card::from_vector(below(64)); };
  const std::array cards{any_card(), any_card(), any_card()};
  const auto& [a, b, c] = cards;
  const quads::Card d = below(2) == 0 ? fourth(a, b, c) : any_card();
  const std::vector values{value_of(a), value_of(b), value_of(c), value_of(d)};
  RC_ASSERT(model.at("a, b, c, d in Card", "quad(a, b, c, d)", values).truth() == is_quad(a, b, c, d));
  RC_ASSERT(model.at("a, b, c in Card", "complete(a, b, c)", values) == value_of(fourth(a, b, c)));
  RC_ASSERT(model.at("a in Card", "vector(a)", values).position() == a.vector());
}

RC_GTEST_PROP(Models, SetsAgree, ()) {
  static Theory model("set");
  const auto any_card = [] { return set::Card::from_vector(below(81)); };
  const set::Card a = any_card();
  const set::Card b = any_card();
  const set::Card c = below(2) == 0 ? third(a, b) : any_card();
  const std::vector values{value_of(a), value_of(b), value_of(c)};
  RC_ASSERT(model.at("a, b, c in Card", "is_set(a, b, c)", values).truth() == is_set(a, b, c));
  RC_ASSERT(model.at("a, b in Card", "complete(a, b)", values) == value_of(third(a, b)));
  RC_ASSERT(model.at("a in Card", "vector(a)", values).position() == a.vector());
}

RC_GTEST_PROP(Models, BoardsHaveTheSameLines, ()) {
  static Theory model("tictactoe");
  const int rows = 1 + below(5);
  const int columns = 1 + below(5);
  const int length = 1 + below(5);
  const std::string sizes = std::to_string(rows) + ", " + std::to_string(columns) + ", " + std::to_string(length);
  RC_ASSERT(model.system("board(" + sizes + ")") == board(rows, columns, length));
}

TEST(Models, NamedSystemsHaveTheSameLines) {
  Theory games("tictactoe");
  EXPECT_TRUE(games.system("grid") == tic_tac_toe());
  EXPECT_TRUE(games.system("jam") == jam());
  EXPECT_TRUE(games.system("fifteen") == fifteen());
  EXPECT_TRUE(Theory("quads").system("geometry") == quads::geometry());
  EXPECT_TRUE(Theory("quads").system("space(4)") == quads::space(4));
  EXPECT_TRUE(Theory("set").system("geometry") == set::geometry());
  EXPECT_TRUE(Theory("set").system("space(3)") == set::space(3));
}

}  // namespace
}  // namespace quod::proofs
