from pathlib import Path

import matplotlib.image
import numpy as np
import plot_motion
import pytest

from tactus import SyncMode

EXAMPLES = Path(__file__).parents[1] / "examples"


def test_lift_scene_has_no_gap_over_a_millimetre(run_python):
    rows = run_python(EXAMPLES / "lift.py").splitlines()[1:]
    assert len(rows) == 12 and max(float(gap) for row in rows for gap in row.split()[-4:]) <= 1


@pytest.mark.parametrize("mode", SyncMode)
def test_plotted_ball_is_drawn_on_its_parabola(mode):
    trace = plot_motion.record(mode)
    falling = trace[(trace["display"] > 0) & (trace["display"] < 0.4)]
    assert len(falling) > 30
    # Euler sub-steps of length h run ahead by g t h / 2, and a chord across a step sags by g step^2 / 8.
    step = 1 / plot_motion.STEPS_PER_SECOND
    error = 9.81 * (0.4 * (step / 4) / 2 + step**2 / 8)
    assert falling["drawn"] == pytest.approx(plot_motion.HEIGHT - 9.81 / 2 * falling["display"] ** 2, abs=error)
    assert np.all(np.diff(falling["drawn"]) < 0) and np.any(np.diff(falling["simulated"]) == 0)


def test_plot_is_saved(tmp_path):
    plot_motion.plot(tmp_path / "motion.png")
    assert matplotlib.image.imread(tmp_path / "motion.png").std() > 0
