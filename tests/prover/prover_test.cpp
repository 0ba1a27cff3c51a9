#include "quod/prover.hpp"

#include <gtest/gtest.h>

namespace quod::prover {
namespace {

TEST(Prover, GivesEachClaimItsVerdict) {
  const Report report = check_text(
      "theorem square: forall n in Int: n * n >= 0\n"
      "theorem small: forall n in 0..9: n < 7\n"
      "show deck: len(quads.Card)\n");
  ASSERT_EQ(report.claims.size(), 3U) << report.text;
  EXPECT_FALSE(report.ok);
  EXPECT_EQ(report.claims[0].verdict, Verdict::proved);
  EXPECT_TRUE(report.claims[0].ok);
  EXPECT_EQ(report.claims[1].verdict, Verdict::refuted);
  EXPECT_NE(report.claims[1].text.find("n = 7"), std::string::npos);
  EXPECT_EQ(report.claims[2].verdict, Verdict::value);
  EXPECT_NE(report.json.find(R"("value": "64")"), std::string::npos);
}

TEST(Prover, BadInputIsNeverOk) {
  for (const Report& report : {check_text("theorem t: gren"), check_text(""), check_file("no such file.quod")}) {
    EXPECT_FALSE(report.ok);
    EXPECT_EQ(report.errors.size(), 1U);
  }
}

}  // namespace
}  // namespace quod::prover
