"""The docs' plots, all in one style."""

from collections.abc import Mapping, Sequence
from os import PathLike

COLOURS = ("#94a3b8", "#0f766e")


def plot_beside_baseline(
    path: str | PathLike[str],
    xs: Sequence[int],
    lines: Mapping[str, Sequence[float]],
    **axes_options: object,
) -> None:
    """The first of the two lines is the baseline's."""
    from matplotlib import pyplot, ticker

    figure, axes = pyplot.subplots(figsize=(5.5, 3.2), layout="constrained")
    for (name, ys), colour in zip(lines.items(), COLOURS, strict=True):
        axes.plot(xs, ys, "o-", color=colour, linewidth=2, label=name)
    axes.set(**axes_options)
    axes.xaxis.set_major_formatter(ticker.StrMethodFormatter("{x:,.0f}"))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(path, dpi=110)
