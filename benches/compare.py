#!/usr/bin/env python3
"""Times runners side by side on the scenes and prints Markdown tables."""

import argparse
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import report
import scenes
from builder import QUERY_COUNTS, Scene
from errors import error
from report import Row


@dataclass
class Run:
    step_ms: float
    tail_ms: float
    error: str
    # For each kind of query, the nanoseconds that one takes and the share that hit.
    queries: list[tuple[float, float]]


def tail(times: list[float]) -> float:
    """The 99th percentile, by nearest rank."""
    return sorted(times)[(99 * len(times) - 1) // 100]


def run(runner: Path, scene: Scene, scene_file: Path, threads: int, query_file: Path | None) -> Run:
    command = [str(runner.resolve()), str(scene_file), str(threads), *([str(query_file)] if query_file else [])]
    first, *rows = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    times = [float(time) for time in first.split()[scene.warm_up :]]
    poses = [[float(n) for n in row.split()] for row in rows[: len(scene.starts)]]
    wrong = error(scene, [(p[0], p[1], p[2]) for p in poses], [(p[3], p[4], p[5], p[6]) for p in poses])
    totals = zip(map(str.split, rows[len(poses) :]), QUERY_COUNTS.values() if query_file else [], strict=True)
    queries = [(float(ms) * 1e6 / count, int(hits) / count) for (_, ms, hits, _), count in totals]
    return Run(statistics.fmean(times), tail(times), wrong, queries)


def measure(name: str, runners: list[Path], threads: int, rounds: int, with_queries: bool) -> tuple[Row, list[Row]]:
    """The row of step times and, if asked for and the scene has queries, a row for each kind of them."""
    scene = scenes.ALL[name]()
    with tempfile.TemporaryDirectory() as folder:
        scene_file = Path(folder, "scene")
        query_file = Path(folder, "queries") if with_queries and scene.query_region else None
        scene.write(scene_file)
        if query_file:
            scene.write_queries(query_file)
        turns = [[run(runner, scene, scene_file, threads, query_file) for runner in runners] for _ in range(rounds)]
    columns = list(zip(*turns, strict=True))
    means = [statistics.median(result.step_ms for result in column) for column in columns]
    tails = [statistics.median(result.tail_ms for result in column) for column in columns]
    query_rows = []
    for at, kind in enumerate(QUERY_COUNTS if query_file else []):
        times = [statistics.median(result.queries[at][0] for result in column) for column in columns]
        hits = [f"{result.queries[at][1]:.1%} hit" for result in turns[0]]
        query_rows.append(Row(f"{name} {kind}", 1, times, "ns", hits))
    return Row(name, threads, means, "ms", [result.error for result in turns[0]], tails), query_rows


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runners", nargs="+", type=Path, help="two or more; the first is held against the rest")
    main_scenes = [make.__name__ for make in scenes.MAIN]
    parser.add_argument("--scenes", nargs="+", choices=[*scenes.ALL, "all"], default=main_scenes)
    parser.add_argument("--threads", nargs="+", type=int, default=[1, 2])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--no-queries", action="store_true", help="skip the rays and shape casts")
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
    step_rows, query_rows = [], []
    print(report.heading(names, with_tails=True))
    for name in scenes.ALL if "all" in args.scenes else args.scenes:
        for threads in args.threads:
            with_queries = threads == args.threads[0] and not args.no_queries
            steps, queries = measure(name, args.runners, threads, args.rounds, with_queries)
            print(steps.markdown(), flush=True)
            step_rows.append(steps)
            query_rows += queries
    print(f"\n{report.summary(step_rows)}")
    if query_rows:
        print("", report.heading(names), *(row.markdown() for row in query_rows), sep="\n")
    if args.chart:
        args.chart.write_text(report.chart(names, step_rows + query_rows))


if __name__ == "__main__":
    main()
