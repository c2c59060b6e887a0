import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import httpx
import pytest
import uvicorn

from matchbox64.lab.app import make_app
from matchbox64.lab.server import address_of, listen
from tests.support import needs

PATIENCE = 120  # seconds that anything may take on a busy machine; only a failure waits that long
QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
DRAWN = {
    "run": "#run-name:not(:empty)",
    "joystick": "#explanation:not(:empty)",
    "learn": "#board > *",
    "memory": "#region-rows tr",
}
"""What each view has once it has heard from the lab."""


class Tab:
    """What a page does, without a browser."""

    def __init__(self, client):
        self.client = client
        self.catalogue = client.post("/tabs").json()
        self.address = f"/tabs/{self.catalogue['tab']}"

    def post(self, path, **options):
        return self.client.post(f"{self.address}/{path}", **options)

    def act(self, path, /, **values):
        response = self.post(path, json=values)
        assert response.status_code == 200, response.text
        return response.json()

    def learn(self, action="look", /, **values):
        return self.act(f"learn/{action}", **values)

    def agree(self, state):
        """To the question that the Learn view has just asked."""
        return self.learn("answer", question=state["question"]["name"], yes=True)

    def refusal(self, path, /, **values):
        response = self.post(path, json=values)
        assert response.status_code == 400, response.text
        return response.json()["error"]

    def panel_once(self, ready):
        deadline = time.monotonic() + PATIENCE
        while not ready(panel := self.learn()["learner"]):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return panel

    def trained(self):
        return self.panel_once(lambda panel: not panel["run"])


def client_of(address):
    return httpx.Client(base_url=address, trust_env=False, timeout=PATIENCE)


@pytest.fixture(scope="module")
def client():
    """Of a lab in this process, whose limits a test can change."""
    server = uvicorn.Server(uvicorn.Config(make_app(), ws="none", log_config=None))
    with listen(0) as listener, client_of(address_of(listener)) as client:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield client
        server.should_exit = True
        thread.join()


@pytest.fixture
def new_tab(client, monkeypatch):
    monkeypatch.setattr("matchbox64.lab.limits.MAX_TABS", 1_000)
    return lambda: Tab(client)


@pytest.fixture
def tab(new_tab):
    return new_tab()


@contextmanager
def running_lab(*arguments, **options):
    """`matchbox64 lab` on a free loopback port: the process, and its address."""
    words = [sys.executable, "-m", "matchbox64", "lab", "--no-browser", "--port=0", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(words, text=True, **pipes, **options) as process:
        try:
            yield process, re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def address():
    with running_lab() as (process, address):
        yield address
        process.terminate()
        assert process.communicate(timeout=PATIENCE)[1] == ""


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    chromium = needs.program("chromium")
    api.expect.set_options(timeout=PATIENCE * 1000)
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=QUIET_CHROMIUM, ignore_default_args=["--hide-scrollbars"]
        )
        yield browser
        browser.close()


@pytest.fixture
def complaints():
    """Console errors, and requests to anywhere else."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def visit(browser, address, complaints):
    """Opens a view in a new tab."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.set_default_timeout(PATIENCE * 1000)
    context.on("console", lambda said: said.type == "error" and complaints.append(said.text))
    context.on("weberror", lambda fault: complaints.append(str(fault.error)))
    context.on("request", lambda sent: address in sent.url or complaints.append(sent.url))

    def open_view(view, script=None):
        page = context.new_page()
        if script:
            page.add_init_script(script)
        page.goto(f"{address}#{view}")
        page.wait_for_selector(DRAWN[view])
        return page

    yield open_view
    context.close()
