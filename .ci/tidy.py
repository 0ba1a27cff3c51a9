"""Runs clang-tidy on every source file in a build folder's compile commands.

Nearly all of its time goes on the headers that a file includes, so files that are compiled alike are read several at
once, as one translation unit. If a batch does not pass, as when two of its files have a private name in common, its
halves are tried; only a file that fails by itself is reported.
"""
import json
import os
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FILES_IN_A_BATCH = 6
OUR_FILES = r"/(lib|proofs|properties|tests)/[a-z0-9_/]*\.[ch]pp$"


def batches_in(build: Path) -> list[list[str]]:
    alike: dict[str, list[str]] = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        if not Path(entry["file"]).is_relative_to(build):
            alike[entry["command"].rpartition(" -o ")[0] + os.path.dirname(entry["file"])].append(entry["file"])
    return [files[i:i + FILES_IN_A_BATCH] for files in alike.values() for i in range(0, len(files), FILES_IN_A_BATCH)]


def complaints(build: Path, files: list[str]) -> list[str]:
    command = ["clang-tidy", "--quiet", "-p", str(build), f"--header-filter={OUR_FILES}", files[0]]
    command += ["--checks=-bugprone-suspicious-include", *(f"--extra-arg=-include{file}" for file in files[1:])]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode == 0:
        return []
    if len(files) == 1:
        return [done.stdout + done.stderr]
    half = len(files) // 2
    return complaints(build, files[:half]) + complaints(build, files[half:])


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    batches = sorted(batches_in(build), key=len, reverse=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        found = [text for texts in pool.map(lambda files: complaints(build, files), batches) for text in texts]
    print(*found, f"clang-tidy: {len(found)} of {sum(map(len, batches))} files have complaints", sep="\n")
    sys.exit(1 if found or not batches else 0)


if __name__ == "__main__":
    main()
