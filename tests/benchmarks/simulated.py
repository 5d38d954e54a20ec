"""The row for simulated_contests.py."""

from benchmarks.common import Row
from benchmarks.simulated_contests import simulate

CONTESTS, QUICK_CONTESTS = 1_000_000, 1_000
CHI_SQUARED_BY_CHANCE = 11.3  # With four seats, chance exceeds this once in a hundred runs.


def measure(folder, quick):
    return simulate(QUICK_CONTESTS if quick else CONTESTS)


def rows(figures):
    wrong = figures["wrong_winners"]
    yield Row(
        "Wrong winners (simulated)", f"{wrong} of {figures['contests']:,}", "", "0", not wrong
    )
    for kind in ("quiet", "noisy"):
        tally = figures[f"{kind}_lines"]
        warned, tied, wrong_lamp = (
            tally[f"of_those_{what}"] / tally["above_tie_window"]
            for what in ("tie_or_uncertain", "tied", "wrong_lamp")
        )
        yield Row(
            f"... above the tie window, on {kind} lines",
            f"{tied:.2%} tied, {warned - tied:.2%} uncertain; {wrong_lamp:.2%} with the wrong lamp",
            "",
            "at most 1%",
            warned <= 0.01,
        )
    yield Row(
        f"... each seat's share of {figures['ties']:,} ties",
        ", ".join(f"{share:.1%}" for share in figures["share_of_ties_won"].values()),
        "",
        "even within chance",
        figures["ties_chi_squared"] < CHI_SQUARED_BY_CHANCE,
    )
