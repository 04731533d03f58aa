"""Presents measured times as Markdown and as a chart."""

import statistics
from dataclasses import dataclass, field, replace
from html import escape

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
CHART_WIDTH, LABEL_WIDTH, BAR_SPAN, BAR_HEIGHT, ROW_GAP = 880, 230, 470, 11, 10


@dataclass
class Row:
    """One measurement of every runner. The first is held against the rest."""

    scene: str
    threads: int
    times: list[float]
    unit: str
    remarks: list[str]
    # The 99th percentiles, of times that have them.
    tails: list[float] = field(default_factory=list)

    @property
    def speed_up(self) -> float:
        return min(self.times[1:]) / self.times[0]

    @property
    def tail(self) -> "Row":
        return replace(self, times=self.tails, tails=[])

    @property
    def label(self) -> str:
        return f"{self.scene}, {self.threads} thread{'s' if self.threads > 1 else ''}"

    def show(self, time: float) -> str:
        return f"{time:.{0 if time >= 100 else 2 if time >= 1 else 3}f} {self.unit}"

    def markdown(self) -> str:
        times, speed_ups = [self.show(time) for time in self.times], [f"{self.speed_up:.2f}"]
        if self.tails:
            times = [f"{time} (p99 {self.show(tail)})" for time, tail in zip(times, self.tails, strict=True)]
            speed_ups.append(f"{self.tail.speed_up:.2f}")
        cells = [f"{time}, {remark}" for time, remark in zip(times, self.remarks, strict=True)]
        return f"| {self.scene} | {self.threads} | {' | '.join(cells + speed_ups)} |"


def heading(names: list[str], with_tails: bool = False) -> str:
    columns = ["scene", "threads", *names, "speed-up over the fastest other", *["the same at p99"] * with_tails]
    return f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|"


def summary(rows: list[Row], what: str = "speed-ups") -> str:
    mean = statistics.geometric_mean(row.speed_up for row in rows)
    worst = min(rows, key=lambda row: row.speed_up)
    words = f"Geometric mean of the {what}: {mean:.2f}. Worst row: {worst.speed_up:.2f} ({worst.label})."
    tails = [row.tail for row in rows if row.tails]
    return f"{words}\n{summary(tails, 'speed-ups at the 99th percentile')}" if tails else words


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def bar(x: float, y: float, width: float, runner: int) -> str:
    colour = COLOURS[runner % len(COLOURS)]
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.1f}" height="{BAR_HEIGHT - 1}" fill="{colour}"/>'


def chart(names: list[str], rows: list[Row]) -> str:
    """An SVG image with a group of bars for each row, scaled to the row's slowest."""
    parts = [text(10, 20, "Time for a step or a query (shorter is better)", 'font-weight="bold"')]
    parts.append(text(CHART_WIDTH - 10, 42, "speed-up", 'text-anchor="end"'))
    for runner, name in enumerate(names):
        x = LABEL_WIDTH + 100 * runner
        parts += [bar(x, 33, BAR_HEIGHT, runner), text(x + 16, 42, name)]
    top = 58
    for row in rows:
        middle = top + BAR_HEIGHT * len(names) / 2 + 4
        parts.append(text(LABEL_WIDTH - 10, middle, row.label, 'text-anchor="end"'))
        parts.append(text(CHART_WIDTH - 10, middle, f"{row.speed_up:.2f}", 'text-anchor="end" font-weight="bold"'))
        for runner, time in enumerate(row.times):
            width = BAR_SPAN * time / max(row.times)
            parts.append(bar(LABEL_WIDTH, top, width, runner))
            parts.append(text(LABEL_WIDTH + width + 5, top + 9, row.show(time), 'font-size="10"'))
            top += BAR_HEIGHT
        top += ROW_GAP
    size = f'width="{CHART_WIDTH}" height="{top}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13" fill="#222">'
    return "\n".join([opening, f'<rect {size} fill="white"/>', *parts, "</svg>\n"])
