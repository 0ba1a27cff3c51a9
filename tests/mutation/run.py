#!/usr/bin/env python3
"""Shows that the theorems can fail: breaks each rule one token at a time, and requires a claim to catch each.

usage: tests/mutation/run.py [--build DIR] [PATTERN...]

The rules are the kernels of the library, and the definitions, starts and moves of the articles' theories. A mutant that
nothing catches fails the run, unless equivalent.txt says why it changes nothing.
"""
import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from mutants import ROOT, Mutant, Theory, kernel_mutants, with_every_kernel_mutant

THEORIES = ["quads", "set", "tictactoe", "solitaire"]


@dataclass(frozen=True)
class Claim:
    theory: Theory
    name: str
    seconds: float


def timed_claims(quod: Path, theory: Theory) -> list[Claim]:
    """Every claim has to pass before any is broken."""
    done = subprocess.run([quod, "check", theory.path, "--strict", "--format", "json"],
                          capture_output=True, check=False)
    if done.returncode != 0:
        sys.exit(f"`quod check --strict {theory.path}` fails before anything is broken")
    return [Claim(theory, claim["name"], claim["seconds"]) for claim in json.loads(done.stdout)["claims"]]


def build_with_kernel_mutants(build: Path, mutants: list[Mutant], folder: Path) -> Path:
    """One program holds them all, and the environment variable MUTANT chooses. That takes one file and one link."""
    (folder / "quod").mkdir()
    (folder / "quod/kernels.hpp").write_text(with_every_kernel_mutant(mutants))
    source, unit, program = ROOT / "proofs/syntax/kernels.cpp", folder / "kernels.o", folder / "mutated"
    commands = json.loads((build / "compile_commands.json").read_text())
    compiler, *flags = shlex.split(next(each["command"] for each in commands if Path(each["file"]) == source))
    flags[flags.index("-o") + 1] = str(unit)
    subprocess.run([compiler, f"-I{folder}", *flags, "-O0", "-w"], cwd=build, check=True)
    steps = subprocess.check_output(["ninja", "-t", "commands", "-s", "quod"], cwd=build, text=True)
    linker, *inputs = [word for word in shlex.split(steps) if word not in (":", "&&")]
    inputs[inputs.index("-o") + 1] = str(program)
    subprocess.run([linker, unit, *inputs], cwd=build, check=True)
    return program


def first_catch(quod: Path, trials: list[tuple[Path, Claim]], number: int = -1) -> str:
    """A claim catches a mutant by failing, or by becoming undefined. Reaching a limit is no catch."""
    for path, claim in sorted(trials, key=lambda trial: trial[1].seconds):
        patience = str(5 + 3 * claim.seconds)
        done = subprocess.run([quod, "check", path, "--strict", "--only", claim.name, "--timeout", patience],
                              env=os.environ | {"MUTANT": str(number)}, capture_output=True, check=False)
        if done.returncode in (1, 2):
            return claim.name
    return ""


class Tally:
    def __init__(self) -> None:
        rows = (Path(__file__).parent / "equivalent.txt").read_text().splitlines()
        self.equivalent = {row for row in rows if row and not row.startswith("#")}
        self.counts: Counter[str] = Counter()

    def add(self, mutant: Mutant, catcher: str) -> None:
        is_listed = mutant.name in self.equivalent
        if catcher:
            fate = "WRONGLY LISTED" if is_listed else "caught"
        else:
            fate = "equivalent" if is_listed else "SURVIVED"
        self.counts[fate] += 1
        print(f"{fate:10} {mutant.name}" + (f"   by {catcher}" if catcher else ""), flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description="Breaks each rule, and requires a claim to catch it.")
    parser.add_argument("patterns", nargs="*", metavar="PATTERN", help="only the mutants whose names match")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a Ninja build in which quod is up to date")
    given = parser.parse_args()
    build = given.build.resolve()
    quod = build / "quod"
    theories = [Theory(ROOT / f"proofs/theories/{name}.quod") for name in THEORIES]
    known: dict[Theory, list[Claim]] = {}
    tally = Tally()

    def wanted(mutants: list[Mutant]) -> list[Mutant]:
        return [each for each in mutants if any(re.search(pattern, each.name) for pattern in given.patterns or [""])]

    def claims_on(theory: Theory, rules: set[str]) -> list[Claim]:
        names = theory.claims_that_use(rules)
        if names and theory not in known:
            known[theory] = timed_claims(quod, theory)
        return [claim for claim in known.get(theory, []) if claim.name in names]

    with tempfile.TemporaryDirectory() as scratch:
        if kernels := wanted(kernel_mutants()):
            program = build_with_kernel_mutants(build, kernels, Path(scratch))
        for number, mutant in enumerate(kernels):
            rules = {f"library.{mutant.rule}"}
            trials = [(theory.path, claim) for theory in theories for claim in claims_on(theory, rules)]
            tally.add(mutant, first_catch(program, trials, number))
        for theory in theories:
            copy = Path(scratch) / theory.path.name
            for mutant in wanted(theory.mutants()):
                copy.write_text(mutant.applied_to(theory.text))
                # One that cannot even be read would be caught for no good reason.
                if subprocess.run([quod, "check", "--list", copy], capture_output=True, check=False).returncode == 0:
                    tally.add(mutant, first_catch(quod, [(copy, claim) for claim in claims_on(theory, {mutant.rule})]))
    print(", ".join(f"{count} {fate}" for fate, count in tally.counts.items()) or "No mutant has such a name")
    return 0 if tally.counts and set(tally.counts) <= {"caught", "equivalent"} else 1


if __name__ == "__main__":
    sys.exit(main())
