"""The real `buzzwheel run`, for tests of the process and the pages. Games go on the bench."""

import time
from contextlib import contextmanager

from buzzwheel.bench.process import PATIENCE_S, DaemonProcess
from support.waiting import eventually


class Running(DaemonProcess):
    def play(self, move, **fields):
        reply = self.send("play", move={"move": move, **fields})
        assert "error" not in reply, reply

    def wait_for(self, condition):
        """The first state of which the condition holds."""
        deadline = time.monotonic() + PATIENCE_S
        while not condition(state := self.state()):
            assert time.monotonic() < deadline, f"never happened; the state is {state}"
            time.sleep(0.02)
        return state


@contextmanager
def running(state_dir, *args, **options):
    """Waits for the show's number, since a slow disk can take seconds to make the database."""
    daemon = Running(state_dir, *args, **options)
    try:
        eventually(lambda: daemon.get("/api/state")["show"])
        yield daemon
    finally:
        daemon.stop()
