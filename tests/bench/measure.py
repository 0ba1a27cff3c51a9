"""Times whole commands, and reads Google Benchmark's figures."""
import json
import os
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
QUOD = os.environ.get("QUOD", "")
PEER_SECONDS = 20


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # The peak of the largest process.
    out: str

    def __str__(self) -> str:
        return duration(self.seconds)


def duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.0f} µs"
    return f"{seconds * 1e3:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def once(command: tuple[str | Path, ...], codes: tuple[int, ...]) -> Cost:
    began = time.monotonic()
    done = subprocess.run(["time", "--format", "%M", *command], capture_output=True, text=True, check=False)
    seconds = time.monotonic() - began
    if done.returncode not in codes:
        raise RuntimeError(f"{command} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return Cost(seconds, int(done.stderr.split()[-1]) / 1024, done.stdout)


def cost(*command: str | Path, codes: tuple[int, ...] = (0,)) -> Cost:
    """The median of five runs if it takes under half a second; otherwise one run."""
    runs = [once(command, codes)]
    if runs[0].seconds < 0.5:
        runs += [once(command, codes) for _ in range(4)]
    return Cost(statistics.median(run.seconds for run in runs), max(run.megabytes for run in runs), runs[0].out)


def quod(*arguments: str | Path) -> Cost:
    return cost(QUOD, *arguments)


def peer(program: str, model: Path, answer: str) -> str:
    """`answer` is a line that the peer must print."""
    stopped = 124
    spent = cost("timeout", str(PEER_SECONDS), program, model, codes=(0, 10, 20, 30, stopped))
    if answer in spent.out.splitlines():
        return f"{program} {spent}"
    if spent.seconds < PEER_SECONDS:
        raise RuntimeError(f"{program} did not answer {answer} for {model}:\n{spent.out}")
    return f"{program}: no answer in {PEER_SECONDS} s"


def library_seconds(program: str, pattern: str) -> dict[str, float]:
    report = once((ROOT / "build/tests/bench" / program, f"--benchmark_filter={pattern}", "--benchmark_format=json",
                   "--benchmark_min_time=0.1"), (0,)).out
    units = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1}
    return {run["name"]: run["real_time"] * units[run["time_unit"]] for run in json.loads(report)["benchmarks"]}
