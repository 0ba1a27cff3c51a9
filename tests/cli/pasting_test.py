"""Each proof that quod finds for the regression puzzles is pasted back after `by`."""
import re
import unittest
from pathlib import Path

from quod_program import InFolder

CASES = Path(__file__).resolve().parents[1] / "cases" / "puzzles"


class FoundProofs(InFolder):
    def test_what_is_found_works_after_by(self) -> None:
        for name in ("counters.quod", "words.quod", "discovery.quod"):
            lines = (CASES / name).read_text(encoding="utf-8").splitlines()
            pasted = []
            for claim in self.quod(0, "check", "--format", "json", CASES / name).claims().values():
                proof = "".join(f" by {key} {claim[key]}" for key in ("measure", "invariant") if key in claim)
                if proof and claim["verdict"] == "proved":
                    lines[claim["line"] - 1] = re.sub(r"\s*#.*", "", lines[claim["line"] - 1]) + proof
                    pasted.append(claim["name"])
            self.assertGreater(len(pasted), 2)
            again = self.quod(0, "check", "--format", "json", self.write(name, "\n".join(lines))).claims()
            for each in pasted:
                self.assertEqual(again[each]["verdict"], "proved")
                self.assertNotIn("invariant", again[each])


if __name__ == "__main__":
    unittest.main()
