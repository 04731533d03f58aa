from xml.etree import ElementTree

import builder
import compare
import errors
import report
from vectors import UNTURNED, X, Y, Z, about, rotate

ROWS = [
    report.Row("heap", 1, [1.0, 9.0, 8.0], "ms", ["", "", ""]),
    report.Row("heap", 2, [4.0, 2.0, 3.0], "ms", ["", "", ""]),
]


def test_summary_holds_the_first_runner_against_the_fastest_other():
    assert report.summary(ROWS) == "Geometric mean of the speed-ups: 2.00. Worst row: 0.50 (heap, 2 threads)."


def test_chart_scales_each_row_to_its_slowest():
    image = ElementTree.fromstring(report.chart(["a", "b", "<c>"], ROWS))
    widths = [float(bar.get("width")) for bar in image.findall("{*}rect")[-3:]]
    assert [width / report.BAR_SPAN for width in widths] == [1, 0.5, 0.75]


def test_the_tail_is_held_against_the_best_other_tail_even_if_its_mean_is_not_the_best():
    row = report.Row("heap", 1, [1.0, 9.0, 8.0], "ms", ["", "", ""], [4.0, 10.0, 20.0])
    assert row.markdown().endswith("| 8.00 | 2.50 |")
    assert report.summary([row]).endswith("99th percentile: 2.50. Worst row: 2.50 (heap, 1 thread).")


def test_one_step_in_a_hundred_is_slower_than_the_tail():
    assert compare.tail([float(time) for time in range(300, 0, -1)]) == 297


def hanging_ball():
    scene = builder.Scene(1)
    ball = scene.shape("sphere", 0.1)
    return scene, scene.body(builder.STATIC, ball, (0, 0, 0)), scene.body(builder.DYNAMIC, ball, (0, -1, 0))


def test_stretch_is_measured_from_the_length_of_each_link():
    scene, top, ball = hanging_ball()
    scene.link(top, ball)
    assert errors.error(scene, [(0, 0, 0), (0, -1.25, 0)], [UNTURNED] * 2) == "stretch 0.250 m"


def test_a_joint_is_past_its_limits_by_the_greater_of_its_swing_and_its_twist():
    scene, top, ball = hanging_ball()
    scene.cone(top, ball, (0, 0, 0), Y, 0.5, 0.2)
    scene.hinge(top, ball, (0, 0, 0), X, 0, 2)

    def past(joint, turn):
        gap, angle = errors.joint_errors(scene, joint, [(0, 0, 0), rotate(turn, (0, -1, 0))], [UNTURNED, turn])
        assert gap < 1e-9
        return round(angle, 6)

    cone, hinge = scene.joints
    assert [past(cone, turn) for turn in (about(Z, 0.4), about(Z, 0.8), about(Y, -0.3))] == [0, 0.3, 0.1]
    assert [past(hinge, about(X, angle)) for angle in (1.9, 2.2, -0.4)] == [0, 0.2, 0.4]
