#!/usr/bin/env python3
"""Measures the serial share of each scene's step on two threads, and projects the speed-up on more cores from that."""

import argparse
import os
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

import scenes

THREADS = 2
CORES = (8, 16)
# What each parallel loop is taken to lose to its start and its barrier.
BARRIER_MS = 0.002


def measure(runner: Path, scene_file: Path, warm_up: int) -> tuple[float, float, float]:
    """The milliseconds of a frame's serial part, those of its parallel part on all threads, and its parallel loops."""
    command = [str(runner.resolve()), str(scene_file), str(THREADS)]
    environment = os.environ | {"TACTUS_BENCH_PROFILE": str(warm_up)}
    done = subprocess.run(command, env=environment, check=True, capture_output=True)
    found = re.search(rb"serial ([\d.]+), parallel ([\d.]+) in ([\d.]+) loops", done.stderr)
    assert found, done.stderr
    serial, parallel, loops = map(float, found.groups())
    return serial, THREADS * parallel, loops


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runner", type=Path, help="Tactus's runner")
    parser.add_argument("--scenes", nargs="+", choices=scenes.ALL, default=list(scenes.ALL))
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    print("| scene | serial share | barriers a step |", *(f"projected for {cores} cores |" for cores in CORES))
    print("|---" * (3 + len(CORES)) + "|")
    for name in args.scenes:
        with tempfile.TemporaryDirectory() as folder:
            scene, scene_file = scenes.ALL[name](), Path(folder, "scene")
            scene.write(scene_file)
            rounds = [measure(args.runner, scene_file, scene.warm_up) for _ in range(args.rounds)]
        serial, parallel, loops = (statistics.median(column) for column in zip(*rounds, strict=True))
        whole = serial + parallel
        gains = (whole / (serial + parallel / cores + BARRIER_MS * loops) for cores in CORES)
        print(f"| {name} | {serial / whole:.1%} | {loops:.0f} |", *(f"{gain:.1f} |" for gain in gains), flush=True)


if __name__ == "__main__":
    main()
