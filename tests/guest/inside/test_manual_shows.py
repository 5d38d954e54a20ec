"""The manual's shows that need pins or a network. The guest's network is its own loopback."""

import json
from urllib.request import Request

import pytest

from support.daemon import running
from support.manual import LINES, needs_a_rig

SHOWS = [line[1:] for line in LINES if line[0] == "run" and needs_a_rig(line)]


@pytest.mark.parametrize("args", SHOWS, ids=" ".join)
def test_it_starts_with_every_device_working(args, tmp_path):
    with running(tmp_path, *args) as daemon:
        if "--lan" in args:
            paired = {"Authorization": f"Bearer {(tmp_path / 'mc-secret').read_text().strip()}"}
            request = Request(f"{daemon.url}/api/mc/state", headers=paired)
            daemon.state = lambda: json.loads(daemon._open(request))
        state = daemon.wait_for(lambda s: all(d["detail"] != "connecting" for d in s["devices"]))
    assert state["devices"]
    assert [device for device in state["devices"] if not device["ok"]] == []
    assert state["allowed"]
