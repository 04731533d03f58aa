#!/usr/bin/env python3
"""Times runners side by side on the scenes and prints Markdown tables."""

import argparse
import math
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import report
import scenes
from report import Row
from scenes import Scene, Vec


@dataclass
class Run:
    step_ms: float
    ends: list[Vec]
    ray_ns: float = 0
    ray_hits: int = 0


def run(runner: Path, scene_file: Path, threads: int, ray_file: Path | None) -> Run:
    command = [str(runner.resolve()), str(scene_file), str(threads), *([str(ray_file)] if ray_file else [])]
    times, *rows = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    # The first step is left out: it pays for set-up that engines divide differently between loading and stepping.
    result = Run(statistics.fmean(map(float, times.split()[1:])), [])
    if ray_file:
        _, milliseconds, hits, _ = rows.pop().split()
        result.ray_ns, result.ray_hits = float(milliseconds) * 1e6 / scenes.RAY_COUNT, int(hits)
    result.ends = [(float(x), float(y), float(z)) for x, y, z in map(str.split, rows)]
    return result


def error(scene: Scene, ends: list[Vec]) -> str:
    """How wrong the last state is, so that speed bought with accuracy shows."""
    if scene.at_rest:
        return f"drift {max(map(math.dist, scene.starts, ends)):.3f} m"
    if scene.links:
        starts = scene.starts
        stretch = max(math.dist(ends[a], ends[b]) - math.dist(starts[a], starts[b]) for a, b in scene.links)
        return f"stretch {stretch:.3f} m"
    return f"lost {sum(not y > -2 for _, y, _ in ends)}"


def measure(name: str, runners: list[Path], threads: int, rounds: int, with_rays: bool) -> tuple[Row, Row | None]:
    """The row of step times and, if asked for and the scene has rays, that of ray times."""
    scene = scenes.ALL[name]()
    with tempfile.TemporaryDirectory() as folder:
        scene_file = Path(folder, "scene")
        ray_file = Path(folder, "rays") if with_rays and scene.ray_region else None
        scene.write(scene_file)
        if ray_file:
            scene.write_rays(ray_file)
        turns = [[run(runner, scene_file, threads, ray_file) for runner in runners] for _ in range(rounds)]
    columns = list(zip(*turns, strict=True))
    step_times = [statistics.median(result.step_ms for result in column) for column in columns]
    steps = Row(name, threads, step_times, "ms", [error(scene, result.ends) for result in turns[0]])
    if not ray_file:
        return steps, None
    ray_times = [statistics.median(result.ray_ns for result in column) for column in columns]
    hits = [f"{result.ray_hits / scenes.RAY_COUNT:.1%} hit" for result in turns[0]]
    return steps, Row(f"{name} rays", 1, ray_times, "ns", hits)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runners", nargs="+", type=Path, help="two or more; the first is held against the rest")
    main_scenes = [make.__name__ for make in scenes.MAIN]
    parser.add_argument("--scenes", nargs="+", choices=[*scenes.ALL, "all"], default=main_scenes)
    parser.add_argument("--threads", nargs="+", type=int, default=[1, 2])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--no-rays", action="store_true", help="skip the ray casts")
    parser.add_argument("--chart", type=Path, help="where to write an SVG chart")
    args = parser.parse_args()
    if len(args.runners) < 2:
        parser.error("name at least two runners")
    if min(args.rounds, *args.threads) < 1:
        parser.error("rounds and threads must be at least 1")
    return args


def main() -> None:
    args = parse_arguments()
    names = [runner.name for runner in args.runners]
    step_rows, ray_rows = [], []
    print(report.heading(names))
    for name in scenes.ALL if "all" in args.scenes else args.scenes:
        for threads in args.threads:
            with_rays = threads == args.threads[0] and not args.no_rays
            steps, rays = measure(name, args.runners, threads, args.rounds, with_rays)
            print(steps.markdown(), flush=True)
            step_rows.append(steps)
            if rays:
                ray_rows.append(rays)
    print(f"\n{report.summary(step_rows)}")
    if ray_rows:
        print("", report.heading(names), *(row.markdown() for row in ray_rows), sep="\n")
    if args.chart:
        args.chart.write_text(report.chart(names, step_rows + ray_rows))


if __name__ == "__main__":
    main()
