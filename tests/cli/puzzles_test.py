"""Failed proofs and `quod invariants`, through the program."""
import unittest
from pathlib import Path

from quod_program import InFolder

CASES = Path(__file__).resolve().parents[1] / "cases" / "puzzles"
ROBOT = """
puzzle robot {
  var x, y in Int
  start x == 0 and y == 0
  move step for dx, dy in {-1, 1}: x := x + dx, y := y + dy
  %s
}
"""


class WrittenProofs(InFolder):
    def test_a_failed_proof_is_not_mended_in_silence(self) -> None:
        text = ROBOT % "theorem misses: never x == 1 and y == 0 by invariant x != 1 or y != 0"
        claim = self.quod(1, "check", "--format", "json", self.write("a.quod", text)).claims()["robot.misses"]
        self.assertEqual((claim["verdict"], claim["obligation"]), ("proof_fails", "step"))
        self.assertEqual([frame["state"] for frame in claim["step"]], [{"x": "0", "y": "1"}, {"x": "1", "y": "0"}])
        self.assertNotIn("invariant", claim)


class Invariants(InFolder):
    def test_quantities_and_their_values_at_the_start(self) -> None:
        report = self.quod(0, "invariants", "--format", "json", CASES / "counters.quod").json()
        found = {puzzle["name"]: puzzle["conserved"] for puzzle in report["puzzles"]}
        self.assertEqual(found["robot"], [{"quantity": "x + y", "modulus": "2", "start": "0"}])
        self.assertEqual(found["sweets"], [{"quantity": "ann + ben"}])
        self.assertEqual(found["chameleons"][0], {"quantity": "red + green + blue", "start": "45"})
        self.assertEqual(found["chameleons"][1]["modulus"], "3")

    def test_a_quantity_that_is_kept_only_from_its_start(self) -> None:
        rules = "puzzle p { var n in Nat start n == 100 move m where n >= 20: n := if n == 20 then 0 else n + 9 }"
        [puzzle] = self.quod(0, "invariants", "--format", "json", self.write("a.quod", rules)).json()["puzzles"]
        self.assertEqual(puzzle["conserved"],
                         [{"quantity": "n", "modulus": "9", "start": "1", "invariant": "n % 9 == 1"}])

    def test_an_undefined_move_is_an_error(self) -> None:
        run = self.quod(2, "invariants", self.write("a.quod", ROBOT % "move bad: x := 1 // y"))
        self.assertIn("zero", run.err)

    def test_a_file_with_no_puzzle_is_an_error(self) -> None:
        self.assertIn("no `puzzle`", self.quod(2, "invariants", self.write("a.quod", "show one: 1")).err)


if __name__ == "__main__":
    unittest.main()
