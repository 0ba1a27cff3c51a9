#!/usr/bin/env python3
"""Times the bundle of the articles' theories, and fails if a target is missed. usage: artifacts_bench.py [QUOD]"""
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def timed(name: str, *command: str | Path) -> float:
    before = os.times()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    after = os.times()
    processor = after.children_user + after.children_system - before.children_user - before.children_system
    print(f"{name:20} {after.elapsed - before.elapsed:5.1f} s, {processor:5.1f} s of processor time")
    return after.elapsed - before.elapsed


def main() -> int:
    quod = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "build/quod"
    articles = [ROOT / f"proofs/theories/{name}.quod" for name in ["quads", "set", "solitaire", "tictactoe"]]
    with tempfile.TemporaryDirectory() as folder:
        checking = timed("check", quod, "check", *articles)
        writing = timed("check --artifacts", quod, "check", *articles, "--artifacts", folder) - checking
        verifying = timed("verify", quod, "verify", folder)
        megabytes = sum(path.stat().st_size for path in Path(folder).rglob("*") if path.is_file()) / 1e6
    print(f"written in {writing:.1f} s (target 10), {megabytes:.1f} MB (20), verified in {verifying:.1f} s (30)")
    return 0 if writing <= 10 and megabytes < 20 and verifying <= 30 else 1


if __name__ == "__main__":
    sys.exit(main())
