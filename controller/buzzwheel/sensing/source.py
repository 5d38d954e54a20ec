"""A source of buzzers: how finely it tells time, and how far it has been heard."""

from buzzwheel.sensing.signals import EdgesLost, Heard, SourceUp


class Source:
    def __init__(self, up: SourceUp) -> None:
        self.name = up.source
        self.buzzers = up.buzzers
        self.resolution_ns = up.resolution_ns
        self.clock_error_ns = 0
        self.up = True
        self.heard_ns = up.at_ns
        self.awaited: frozenset[int] = frozenset()
        self.last_loss: EdgesLost | None = None

    def hear(self, heard: Heard) -> None:
        """The latest word stands, even if it claims less: new evidence may reveal an old edge."""
        _, self.heard_ns, self.clock_error_ns, self.awaited = heard

    def tie_window_ns(self, other: "Source") -> int:
        """Presses on the two are a tie when closer than this. It covers equal times."""
        if other.name == self.name:
            return self.resolution_ns or 1
        errors_ns = self.clock_error_ns + other.clock_error_ns
        return (self.resolution_ns + other.resolution_ns + errors_ns) or 1
