"""plot.py PICTURE SET/CARD.csv…: draws estimated against measured times, and prints how far apart they are."""
import csv
import itertools
import statistics
import sys
from pathlib import Path

import matplotlib

matplotlib.use("agg")
from matplotlib import pyplot

LABELLED_BEYOND = 1.3


def summary(rows):
    ratios = [row["us"] / row["measured_us"] for row in rows]
    pairs = [(a, b) for a, b in itertools.permutations(rows, 2) if a["measured_us"] >= 1.3 * b["measured_us"]]
    return (f"median error {statistics.median(abs(ratio - 1) for ratio in ratios):.1%}, "
            f"{statistics.mean(0.5 <= ratio <= 2 for ratio in ratios):.0%} within a factor of two, "
            f"{statistics.mean(a['us'] > b['us'] for a, b in pairs):.0%} of {len(pairs)} pairs in order, "
            f"{statistics.mean(row['low_us'] <= row['measured_us'] <= row['high_us'] for row in rows):.0%} in range")


def draw(axes, title, rows):
    ends = [2, 10_000]
    axes.fill_between(ends, [end / 2 for end in ends], [end * 2 for end in ends], color="0.92", label="Within 2×")
    axes.plot(ends, ends, color="0.5", linewidth=0.8)
    axes.errorbar([row["measured_us"] for row in rows], [row["us"] for row in rows],
                  [[row["us"] - row["low_us"] for row in rows], [row["high_us"] - row["us"] for row in rows]],
                  fmt="o", markersize=3, linewidth=0.7, label="A kernel, with its range")
    for row in rows:
        over = row["us"] > row["measured_us"]
        if not 1 / LABELLED_BEYOND <= row["us"] / row["measured_us"] <= LABELLED_BEYOND:
            axes.annotate(row["name"], (row["measured_us"], row["us"]), (-5 if over else 5, 0), fontsize=8,
                          textcoords="offset points", ha="right" if over else "left", va="center")
    axes.set(xscale="log", yscale="log", xlim=ends, ylim=ends, aspect=1, title=title,
             xlabel="Measured (µs)", ylabel="Estimated (µs)")
    axes.legend(loc="upper left", frameon=False)


def main():
    picture, *tables = map(Path, sys.argv[1:])
    pyplot.rcParams.update({"svg.hashsalt": "", "svg.fonttype": "none"})
    figure, panels = pyplot.subplots(1, len(tables), figsize=(4.8 * len(tables), 4.8), squeeze=False, layout="tight")
    for axes, table in zip(panels[0], tables):
        with table.open() as lines:
            rows = [{key: float(value) if key.endswith("us") else value for key, value in row.items()}
                    for row in csv.DictReader(lines)]
        title = f"{table.stem.upper()}, {table.parent.name.replace('_', '-')} kernels"
        print(f"{title}: {len(rows)} kernels, {summary(rows)}")
        draw(axes, title, rows)
    figure.savefig(picture, metadata={"Date": None} if picture.suffix == ".svg" else None)


main()
