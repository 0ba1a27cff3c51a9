"""Runs the quod program that the environment variable QUOD names, for the tests that are written in Python."""
import json
import os
import re
import subprocess
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

PATIENCE_SECONDS = 900
SANITIZER_REPORT = re.compile(r"ERROR: \w+Sanitizer|runtime error:")


@dataclass(frozen=True)
class Run:
    code: int
    out: str
    err: str

    def json(self) -> Json:
        report: Json = json.loads(self.out)
        return report

    def claims(self) -> dict[str, Json]:
        return {claim["name"]: claim for claim in self.json()["claims"]}


def command(*arguments: str | Path) -> list[str]:
    return [str(Path(os.environ["QUOD"]).resolve()), *map(str, arguments)]


def quod(*arguments: str | Path, folder: Path | None = None) -> Run:
    """A sanitizer's report is a failure even if the process that it ended was one whose loss quod survives."""
    done = subprocess.run(command(*arguments), cwd=folder, stdin=subprocess.DEVNULL, capture_output=True,
                          encoding="utf-8", timeout=PATIENCE_SECONDS, check=False)
    if SANITIZER_REPORT.search(done.stderr):
        raise AssertionError(done.stderr)
    return Run(done.returncode, done.stdout, done.stderr)


class InFolder(unittest.TestCase):
    """Each test has an empty folder of its own, in which quod runs."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name: str, text: str) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return name

    def quod(self, code: int, *arguments: str | Path) -> Run:
        """Requires the exit code."""
        run = quod(*arguments, folder=self.folder)
        self.assertEqual(run.code, code, run.out + run.err)
        return run
