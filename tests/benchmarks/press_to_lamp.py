"""One clean press on a quiet system, in the guest: how long until its lamp is lit?"""

from random import Random

from benchmarks import guest
from benchmarks.common import LAMP_OF, Row, peer, spread_ms, spread_text

ROUNDS = 4  # The two take turns, because the host's own speed drifts.
PRESSES, QUICK_PRESSES = 150, 50  # In a round.
WARM_UP = 10  # The emulator translates code the first time that it runs.
REST_US, HOLD_US = 150_000, 20_000  # The rest outlasts the work that an undo makes.
GLANCE_US = 20


def delays_ns(count):
    random, pin = Random(0), next(iter(LAMP_OF))
    scripts = [
        [
            guest.set_pin(pin, 0, REST_US + random.randrange(1_000)),
            guest.await_lamp(GLANCE_US),
            guest.set_pin(pin, 1, HOLD_US),
            *guest.undo(10_000),
        ]
        for _ in range(WARM_UP + count)
    ]
    return [lamp.to_ns - press.from_ns for press, lamp, *_ in guest.inject(scripts)[WARM_UP:]]


def measure(folder, quick):
    count = QUICK_PRESSES if quick else PRESSES
    guest.keep_off_the_injectors_cpu()
    ours, theirs = [], []
    for number in range(1 if quick else ROUNDS):
        with guest.open_quiz(folder / str(number)):
            ours += delays_ns(count)
        with peer("gpiozero", folder):
            theirs += delays_ns(count)
    return {"presses": len(ours), "buzzwheel": spread_ms(ours), "gpiozero": spread_ms(theirs)}


def rows(figures):
    ours, theirs = figures["buzzwheel"], figures["gpiozero"]
    yield Row(
        "Press to lamp, median / 99th percentile (guest)",
        spread_text(ours),
        f"gpiozero {spread_text(theirs)}",
        "no slower",
        all(ours[key] <= theirs[key] for key in ours),
    )
