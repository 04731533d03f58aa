"""Plots a bouncing ball's drawn height against its simulated one in the three sync modes: plot_motion.py [FILE].

Steps are long and frames uneven, so that the stair of completed steps and the delay of drawing both show.
"""

import math
import sys
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import tactus
from tactus import BodyKind, Shape, SyncMode

STEPS_PER_SECOND, FPS, HEIGHT, RADIUS = 20, 100, 1.5, 0.1


def record(mode: SyncMode) -> NDArray[np.void]:
    """Gives, for each frame, the clock's time, the instant that is drawn, and the ball's two heights."""
    with tactus.Solver(sync_mode=mode, step_seconds=1 / STEPS_PER_SECOND) as solver:
        solver.create_body(Shape.box((5, 0.5, 5)), kind=BodyKind.STATIC, transform=(0, -0.5, 0))
        ball = solver.create_body(transform=(0, HEIGHT, 0))
        ball.create_collider(Shape.sphere(RADIUS), restitution=0.7)
        frames = []
        for frame in range(round(1.4 * FPS)):
            solver.update((1 + 0.2 * math.sin(frame * 2.4)) / FPS)
            time, simulated, drawn = solver.time, ball.transform.position, ball.interpolated_transform.position
            frames.append((time.target_seconds, time.display_seconds, simulated.y, drawn.y))
    return np.array(frames, [(name, float) for name in ("clock", "display", "simulated", "drawn")])


def plot(path: Path) -> None:
    figure = Figure(figsize=(11, 3.6), layout="constrained")
    figure.suptitle(f"A ball at {STEPS_PER_SECOND} steps a second, drawn at about {FPS} fps")
    panels = figure.subplots(1, 3, sharey=True)
    for mode, panel in zip(SyncMode, panels, strict=True):
        trace = record(mode)
        delay = trace["clock"][-1] - trace["display"][-1]
        panel.step(trace["clock"], trace["simulated"], where="post", color="tab:gray", label="simulated")
        panel.plot(trace["clock"], trace["drawn"], ".", color="tab:orange", markersize=4, label="drawn")
        panel.set(title=f"{mode.name.lower().replace('_', ' ')}: {1e3 * delay:.0f} ms behind", xlabel="clock (s)")
    panels[0].set(ylabel="height (m)", ylim=(0, None))
    panels[0].legend()
    figure.savefig(path, dpi=100)


if __name__ == "__main__":
    output = Path(sys.argv[1] if len(sys.argv) > 1 else "motion.png")
    plot(output)
    print(f"wrote {output}")
