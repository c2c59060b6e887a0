"""The guard, the limits and the command."""

import json
import os
import signal
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from matchbox64.lab import limits, server
from matchbox64.lab.errors import RefusalError
from matchbox64.lab.tabs import Tabs
from matchbox64.lab.trainers import Trainers
from tests.matchbox64.lab.conftest import PATIENCE, Tab, client_of, running_lab
from tests.support import needs


@pytest.mark.parametrize("host", ["127.0.0.1:6464", "localhost:9000", "LOCALHOST", "[::1]:6464"])
def test_loopback_names_are_served(client, host):
    response = client.get("/", headers={"Host": host, "Origin": f"http://{host}"})
    assert response.status_code == 200
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.com"},
        {"Host": "example.com:6464", "Origin": "http://example.com:6464"},
        {"Host": "127.0.0.1.example.com"},
        {"Host": "localhost:6464@example.com"},
        {"Host": ""},
        {"Origin": "http://example.com"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:8000"},
        {"Origin": "http://127.0.0.1:6464.example.com"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused(client, tab, headers):
    assert client.get("/", headers=headers).status_code == 403
    assert client.post("/tabs", headers=headers).status_code == 403
    training = tab.post("learn/train", json={"games": "1", "on": "host"}, headers=headers)
    assert training.status_code == 403
    assert tab.learn()["learner"]["games"] == 0


@pytest.mark.parametrize("path", ["/app.py", "/%2e%2e/app.py", "/static/main.js", "/..%2fapp.py"])
def test_only_the_pages_own_files_are_served(client, path):
    assert client.get(path).status_code == 404


def test_a_path_is_not_an_opponent(tab, tmp_path):
    path = tmp_path / "brain.json"
    path.write_bytes(tab.post("learn/download/brain").content)
    assert "choose an opponent from menace" in tab.refusal("learn/choose_opponent", name=str(path))


@pytest.mark.parametrize("path", ["learn/state", "learn/adopt", "learn/__init__", "other/look"])
def test_only_marked_methods_are_actions(tab, path):
    assert tab.post(path).status_code == 404


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (b"{", "a JSON object"),
        (b"[" * 4000, "a JSON object"),
        (b"\xff\xfe\x00", "a JSON object"),
        (b"{}", "takes side"),
        (b'{"self": 1, "side": 0}', "takes side"),
        (b'{"side": true}', "side must be a whole number"),
        (b'{"side": 2}', "from 0 to 1"),
    ],
    ids=range(7),
)
def test_a_malformed_request_is_refused(tab, body, reason):
    response = tab.post("learn/new_game", content=body)
    assert response.status_code == 400
    assert reason in response.json()["error"]


WORDS = st.sampled_from(["nim", "hexapawn", "joy", "self", "both", "host", "1", "3,2", "\ud800"])
TEXT, NUMBER, FLAG = WORDS | st.text(max_size=8), st.integers(-1, 4) | st.integers(), st.booleans()
NAMES = st.lists(st.sampled_from(["W", "up", "RESTORE"]) | TEXT, max_size=2)
CHANGES = st.lists(
    st.dictionaries(st.sampled_from(["keys", "joy1", "joy2"]), NAMES | TEXT), max_size=2
)
REQUESTS = {
    "learn/choose_game": {"name": WORDS, "piles": TEXT, "take": NUMBER, "misere": FLAG},
    "learn/choose_opponent": {"name": TEXT},
    "learn/turn_to": {"shelf": NUMBER},
    "learn/configure": {
        **dict.fromkeys(["opponent", "side", "beads", "rewards"], TEXT),
        **{"random_starts": FLAG, "seed": NUMBER},
    },
    "run/play": {
        **dict.fromkeys(["keys", "joy1", "joy2"], NAMES),
        "survey": TEXT,
        "changes": CHANGES,
        "count": NUMBER,
    },
    "joystick/run": {
        **dict.fromkeys(["keys", "joy1", "joy2"], NAMES),
        **{"ports": NUMBER, "jiffies": NUMBER},
    },
    "memory/load": {"game": TEXT | st.just("antichess"), "learner": TEXT},
    "memory/step": {"size": TEXT},
}


@pytest.mark.parametrize("path", REQUESTS)
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
@pytest.mark.slow
def test_any_request_is_answered_or_refused(tab, path, data):
    body = json.dumps(data.draw(st.fixed_dictionaries(REQUESTS[path])))
    assert tab.post(path, content=body).status_code in (200, 400)


@pytest.mark.parametrize(
    ("path", "limit"),
    [("learn/look", limits.MAX_REQUEST_BYTES), ("learn/upload", limits.MAX_UPLOAD_BYTES)],
)
def test_a_body_may_reach_its_limit_but_not_pass_it(tab, path, limit):
    body = (tab.post("learn/download/brain").content if "upload" in path else b"{}").ljust(limit)
    assert tab.post(path, content=body).status_code == 200
    response = tab.post(path, content=iter([body, b" "]))  # with no stated length
    assert response.status_code == 413
    assert f"{limit:,} bytes" in response.json()["error"]


def test_a_slow_request_holds_up_only_its_own_view_and_only_so_many_wait(new_tab, monkeypatch):
    slow, other, go_on = new_tab(), new_tab(), threading.Event()
    monkeypatch.setattr(limits, "MAX_WAITING", 2)
    monkeypatch.setattr("matchbox64.lab.table.Table.reply", lambda _: go_on.wait(PATIENCE))
    turn = {"turn": slow.learn()["table"]["turn"]}
    with ThreadPoolExecutor(3) as pool:
        answers = as_completed([pool.submit(slow.post, "learn/reply", json=turn) for _ in range(3)])
        try:
            assert next(answers).result().status_code == 429
            assert other.learn()["table"]["moves"]
            assert slow.act("memory/look")["regions"]
        finally:
            go_on.set()
        assert [answer.result().status_code for answer in answers] == [200, 200]


def test_an_unknown_tab_is_told_to_reload(client):
    response = client.post("/tabs/unknown/learn/look")
    assert (response.status_code, "reload" in response.json()["error"]) == (410, True)


def test_only_an_abandoned_tab_makes_way_for_a_new_one():
    now = 0
    tabs = Tabs(Trainers(), run_view=None, clock=lambda: now)
    reloaded, closed, idle, *others = [tabs.open() for _ in range(limits.MAX_TABS)]
    tabs.leave(reloaded)
    tabs.leave(closed)
    with pytest.raises(RefusalError, match="close one"):
        tabs.open()
    assert tabs.open(reloaded) == reloaded

    now += limits.CLOSED_SECONDS
    others += [reloaded, tabs.open()]
    with pytest.raises(RefusalError, match="close one"):
        tabs.open()

    now += limits.IDLE_SECONDS
    kept = [tabs.find(name) for name in others]
    tabs.open()
    assert [tabs.find(name) for name in others] == kept
    for name in closed, idle:
        with pytest.raises(RefusalError, match="reload"):
            tabs.find(name)


def test_a_port_in_use_is_refused_if_asked_for_and_avoided_if_not(cli, monkeypatch):
    with server.listen(0) as taken:
        port = taken.getsockname()[1]
        finished = cli("lab", "--port", port)
        assert (finished.code, f"port {port} is in use" in finished.err) == (2, True)
        monkeypatch.setattr(server, "USUAL_PORT", port)
        with server.listen() as other:
            host, other_port = other.getsockname()
            assert (host, other.family) == ("127.0.0.1", socket.AF_INET)
            assert other_port != port


@pytest.mark.parametrize("flags", [[], ["--no-browser"]])
def test_the_command_opens_the_address_that_it_prints(cli, monkeypatch, flags):
    opened, earlier = [], set(threading.enumerate())

    def wait_for_the_browser(*_):
        for thread in set(threading.enumerate()) - earlier:
            thread.join(PATIENCE)

    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr(server, "serve", wait_for_the_browser)
    address = cli("lab", "--port", 0, *flags).out.split()[4]
    assert address.startswith("http://127.0.0.1:")
    assert opened == ([] if flags else [address])


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["Ctrl-C", "kill"])
@needs.unix
def test_the_lab_ends_quietly_in_the_middle_of_a_run_and_leaves_nothing_running(ending):
    with (
        running_lab(start_new_session=True) as (process, address),
        client_of(address) as client,
    ):
        tab = Tab(client)
        tab.learn("train", games="10M", on="6502")
        tab.panel_once(lambda panel: panel["run"]["share"])
        tab.act("run/audit")
        while not tab.act("run/play", keys=[], joy1=[], joy2=[])["audit"]["done"]:
            time.sleep(0.05)
        tab.act("run/audit")
        if ending == "kill":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGINT)
        # The trainer and the auditor share these pipes, which close only when they too end.
        assert process.communicate(timeout=PATIENCE) == ("", "")
        assert process.returncode == (-signal.SIGKILL if ending == "kill" else 0)
