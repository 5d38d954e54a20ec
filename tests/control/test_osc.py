import socket

import pytest
from pythonosc.osc_message import OscMessage

from buzzwheel.control.endpoints import Endpoint
from buzzwheel.control.osc import OscCues
from support.waiting import PATIENCE_S, eventually


@pytest.fixture
def desk(monkeypatch):
    monkeypatch.setattr("buzzwheel.control.osc.STALE_S", PATIENCE_S)
    with socket.socket(type=socket.SOCK_DGRAM) as desk:
        desk.bind(("127.0.0.1", 0))
        desk.settimeout(PATIENCE_S)
        yield desk


def heard(desk):
    message = OscMessage(desk.recv(1024))
    assert message.params == [1]
    return message.address.removeprefix("/buzzwheel/")


def test_each_new_cue_is_sent(desk, service, start):
    service.cue("fanfare")
    start(OscCues(service, Endpoint(*desk.getsockname())))
    service.cue("buzz", 2)
    service.cue("right")
    service.cue("right")
    assert [heard(desk) for _ in range(5)] == ["ready", "buzz", "buzz/2", "right", "right"]
    assert list(service.health.values()) == [None]


def test_a_desk_that_cannot_be_found_is_reported_until_it_is(desk, service, start, monkeypatch):
    def unknown(_):
        raise socket.gaierror(-2, "Name or service not known")

    endpoint = Endpoint("desk", desk.getsockname()[1])
    monkeypatch.setattr(socket, "gethostbyname", unknown)
    start(OscCues(service, endpoint))
    assert "not known" in eventually(lambda: service.health.get(f"OSC {endpoint}"))
    monkeypatch.setattr(socket, "gethostbyname", lambda _: "127.0.0.1")
    service.cue("open")
    assert heard(desk) == "open"
    eventually(lambda: service.health[f"OSC {endpoint}"] is None)
