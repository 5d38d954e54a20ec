"""The CPU time of a whole process while a wheel turns slowly, and twice a second.

Both get their edges through a pipe, as they happen. That spares gpiozero the work of lgpio's C
thread, which would read them from the kernel.
"""

import struct
import time
from functools import partial
from statistics import mean

from benchmarks.common import (
    COUNTS_PER_TURN,
    QUARTER_STEPS,
    WHEEL,
    Row,
    cpu_s,
    daemon_count,
    peer,
    peer_count,
    settled,
)
from benchmarks.host import FALLING, RISING, piped_daemon

RATES = {"slow": COUNTS_PER_TURN // 5, "fast": 2 * COUNTS_PER_TURN}  # In edges a second.
ROUNDS = 4  # The two take turns, because the host's own speed drifts.
SPIN_S, QUICK_SPIN_S = 5, 0.5
CYCLE = (*QUARTER_STEPS[2:], *QUARTER_STEPS[:2])  # From both lines high.


def cpu_share(pid, queue_cycle, count, edges_per_s, seconds):
    """Four edges at a time, which is fewer wake-ups than lgpio would give gpiozero."""
    cycles = round(seconds * edges_per_s / len(CYCLE))
    count_before = count()
    cpu_before_s, began = cpu_s(pid), time.monotonic()
    for number in range(cycles):
        time.sleep(max(0, began + seconds * number / cycles - time.monotonic()))
        queue_cycle()
    time.sleep(0.2)
    used_s = cpu_s(pid) - cpu_before_s
    assert abs(settled(count) - count_before) == cycles * len(CYCLE), "edges were lost"
    return used_s / seconds


def cpu_shares(pid, queue_cycle, count, seconds):
    return {name: cpu_share(pid, queue_cycle, count, rate, seconds) for name, rate in RATES.items()}


def ours(folder, seconds):
    with piped_daemon(folder, WHEEL) as daemon:
        edges = [(pin, level, RISING if level else FALLING) for pin, level in CYCLE]
        queue_cycle, count = partial(daemon.queue, edges), partial(daemon_count, daemon)
        return cpu_shares(daemon.process.pid, queue_cycle, count, seconds)


def theirs(folder, seconds):
    records = b"".join(struct.pack("QBBBBI", 0, 0, pin, level, 0, 0) for pin, level in CYCLE)
    with (
        peer("encoder without a chip", folder) as encoder,
        (folder / ".lgd-nfy0").open("wb", buffering=0) as fifo,
    ):
        queue_cycle, count = partial(fifo.write, records), partial(peer_count, encoder)
        return cpu_shares(encoder.pid, queue_cycle, count, seconds)


def measure(folder, quick):
    seconds = QUICK_SPIN_S if quick else SPIN_S
    rounds = [
        {"buzzwheel": ours(folder, seconds), "gpiozero": theirs(folder, seconds)}
        for _ in range(1 if quick else ROUNDS)
    ]
    return {
        name: {rate: mean(shares[name][rate] for shares in rounds) for rate in RATES}
        for name in rounds[0]
    }


def further_us(share):
    return (share["fast"] - share["slow"]) * 1e6 / (RATES["fast"] - RATES["slow"])


def rows(figures):
    in_all = [share["fast"] * 1e6 / RATES["fast"] for share in figures.values()]
    for measure, (our_us, their_us) in {
        f"CPU for a wheel edge: the whole process, at {RATES['fast']:,} a second": in_all,
        "... for each further edge": map(further_us, figures.values()),
    }.items():
        beside = f"`RotaryEncoder` {their_us:.1f} µs"
        yield Row(measure, f"{our_us:.1f} µs", beside, "a tenth", our_us <= their_us / 10)
