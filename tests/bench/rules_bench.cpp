// The library's speed targets. Each `alone` case gives nauty or Traces the whole incidence graph and does nothing else.
#include <benchmark/benchmark.h>

#include "designs.hpp"
#include "quod/caps.hpp"
#include "quod/games.hpp"
#include "quod/isomorphism.hpp"
#include "quod/positional_game.hpp"
#include "quod/quads.hpp"
#include "quod/set.hpp"
#include "symmetry/nauty.hpp"

namespace quod {
namespace {

using namespace designs;

template <typename Work>
void add(const std::string& name, Work work, benchmark::TimeUnit unit = benchmark::kMillisecond) {
  benchmark::RegisterBenchmark(name.c_str(), [work](benchmark::State& state) {
    while (state.KeepRunning()) benchmark::DoNotOptimize(work());
  })->Unit(unit);
}

template <typename Card, typename Rule>
void add_rule(const std::string& name, const std::vector<Card>& cards, Rule rule) {
  const auto work = [cards, rule] {
    int sum = 0;
    for (std::size_t i = 0; i + 3 < cards.size(); i += 4)
      sum += rule(cards[i], cards[i + 1], cards[i + 2], cards[i + 3]);
    return sum;
  };
  add(name, work, benchmark::kMicrosecond);
}

void add_rules() {
  using quads::Card;
  std::vector<int> vectors(1 << 16);
  std::ranges::generate(vectors, [random = std::mt19937(1)]() mutable { return static_cast<int>(random() % 64); });
  std::vector<Card> cards(vectors.size());
  std::ranges::transform(vectors, cards.begin(), Card::from_vector);
  add_rule("is_quad/library", cards, [](Card a, Card b, Card c, Card d) { return is_quad(a, b, c, d); });
  add_rule("is_quad/bare_xor", vectors, [](int a, int b, int c, int d) { return (a ^ b ^ c ^ d) == 0; });
  add_rule("fourth/library", cards, [](Card a, Card b, Card c, Card) { return fourth(a, b, c).vector(); });
  add_rule("fourth/bare_xor", vectors, [](int a, int b, int c, int) { return a ^ b ^ c; });
}

void add_caps() {
  add("census/set", [] { return cap_census(set::geometry()); });
  for (const int dimension : {6, 7, 8, 9}) {
    add("census/quads" + std::to_string(1 << dimension), [=] { return cap_census(quads::space(dimension)); });
  }
  add("find_cap/8_in_quads32", [] { return find_cap(quads::space(5), 8); });
  add("find_cap/10_in_quads64", [] { return find_cap(quads::space(6), 10); });
  add("find_cap/20_in_shuffled_set",
      [seed = std::make_shared<unsigned>()] { return find_cap(shuffled(set::geometry(), ++*seed), 20); });
}

void add_pair(const std::string& name, const LineSystem& a, const LineSystem& b) {
  add("iso/" + name + "/library", [=] { return find_isomorphism(a, b); });
  add("iso/" + name + "/traces_alone",
      [=] { return std::pair(detail::canonical_labels(a, {}, {}), detail::canonical_labels(b, {}, {})); });
}

void add_design(const std::string& name, const LineSystem& system) {
  add("group/" + name + "/library", [=] { return symmetries(system); });
  add("group/" + name + "/nauty_alone", [=] { return detail::automorphisms(system, {}, {}); });
  add_pair(name + "/relabelled", system, shuffled(system, 1));
  add_pair(name + "/near_miss", system, shuffled(near_miss(system, 1), 2));
  add_pair(name + "/two_near_misses", near_miss(system, 3), shuffled(near_miss(system, 4), 5));
}

void add_games() {
  add("solve/5x5", [] { return GameSolver(board(5, 5, 4)).outcome(); });
  add("solve/6x5", [] { return GameSolver(board(6, 5, 4)).outcome(); });
  add("best_moves/5x5", [] { return GameSolver(board(5, 5, 4)).best_moves(); });
  add("best_moves/6x5", [] { return GameSolver(board(6, 5, 4)).best_moves(); });
}

}  // namespace
}  // namespace quod

int main(int argc, char** argv) {
  using namespace quod;
  add_rules();
  add_caps();
  add_design("STS(15)", cyclic(15, {{0, 1, 4}, {0, 2, 9}, {0, 5, 10}}));
  add_design("AG(4,3)", set::space(4));
  add_design("AG(6,2)", quads::space(6));
  add_design("PG(2,11)", projective_plane(11));
  add_games();
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
