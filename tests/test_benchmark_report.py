from xml.etree import ElementTree

import compare
import report
import scenes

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


def test_stretch_is_measured_from_the_length_of_each_link():
    scene = scenes.Scene(1)
    ball = scene.shape("sphere", 0.1)
    scene.link(scene.body(scenes.STATIC, ball, (0, 0, 0)), scene.body(scenes.DYNAMIC, ball, (0, -2, 0)))
    assert compare.error(scene, [(0, 0, 0), (0, -2.25, 0)]) == "stretch 0.250 m"
