#include <iostream>
#include <quod/prover.hpp>

int main() {
  const quod::prover::Report report = quod::prover::check_text("fallacy small: forall n in Nat: n * n < 50");
  std::cout << report.text;
  return report.ok ? 0 : 1;
}
