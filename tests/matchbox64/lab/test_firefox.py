"""A short visit to every view in Firefox. The other browser tests use Chromium."""

import os
from contextlib import contextmanager

import pytest

from learner import Noughts, load, train
from learner.api.machine import export
from tests.matchbox64.lab.conftest import PATIENCE
from tests.support import needs

webdriver = pytest.importorskip("selenium.webdriver")
exceptions = pytest.importorskip("selenium.common.exceptions")
ui = pytest.importorskip("selenium.webdriver.support.ui")
pytestmark = pytest.mark.slow

QUIET = {
    "network.dns.disabled": True,  # the lab's address is a number
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "toolkit.telemetry.enabled": False,
}
RED_BORDER = (
    "* = $0801\n!byte 11, 8, 0, 0, $9e, 50, 48, 54, 49, 0, 0, 0\nlda #2\nsta $d020\njmp *\n"
)
CORNER_IS_RED = """
    const canvas = document.getElementById("run-picture");
    const [red, green, blue] = canvas.getContext("2d").getImageData(4, 4, 1, 1).data;
    return red > 1.4 * Math.max(green, blue);
"""


class Page:
    def __init__(self, driver, address, downloads):
        self.driver, self.address, self.downloads = driver, address, downloads

    def open(self, view):
        self.driver.get(f"{self.address}#{view}")
        self.until(lambda: self.find(f"#{view}-view:not(.loading)").is_displayed())

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def until(self, condition):
        redrawn = [exceptions.StaleElementReferenceException]
        ui.WebDriverWait(self.driver, PATIENCE, 0.1, redrawn).until(lambda _: condition())

    def expect(self, selector, text):
        self.until(lambda: text in self.find(selector).text)

    def download(self, button, name):
        """Firefox makes the file empty, and moves the whole of it there at the end."""
        path = self.downloads / name
        self.find(button).click()
        self.until(lambda: path.exists() and path.stat().st_size)
        return path


@contextmanager
def firefox(downloads):
    """With both paths given, Selenium does not run its manager, which downloads and reports."""
    options = webdriver.FirefoxOptions()
    options.binary_location = needs.program("firefox-esr")
    options.add_argument("-headless")
    saving = {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
    saving["browser.download.alwaysOpenPanel"] = False
    for name, value in (QUIET | saving).items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(needs.program("geckodriver"), log_output=os.devnull)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        patch.setenv("no_proxy", "localhost,127.0.0.1")
        with webdriver.Firefox(options, service) as driver:
            driver.set_window_size(1366, 900)
            yield driver


@pytest.fixture(scope="module")
def tab_in_firefox(address, tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    with firefox(downloads) as driver:
        yield Page(driver, address, downloads)


def test_run_plays_rally_and_then_an_uploaded_source(tab_in_firefox, tmp_path):
    page = tab_in_firefox
    page.open("run")
    page.expect("#run-name", "Rally")
    clock = page.find("#run-clock").text
    page.until(lambda: page.find("#run-clock").text != clock)
    page.until(lambda: page.find("#run-routines").text)
    (tmp_path / "red.asm").write_text(RED_BORDER)
    page.find("#run-file").send_keys(str(tmp_path / "red.asm"))
    page.expect("#run-name", "red.asm")
    page.until(lambda: page.driver.execute_script(CORNER_IS_RED))


def test_joystick_takes_typing_and_plays_a_failure(tab_in_firefox):
    page = tab_in_firefox
    page.open("joystick")
    page.until(lambda: page.find("#explanation").text)
    page.find("#machines").send_keys("ok")
    page.expect("#fixed-typed", "OK")
    page.driver.find_element("xpath", "//button[.='The stick blocks the keyboard']").click()
    page.expect("#fixed-typed", "HELLO")


def test_learn_plays_trains_downloads_and_uploads(tab_in_firefox):
    page = tab_in_firefox
    page.open("learn")
    page.find("#board [data-name='5']").click()
    page.expect("#history", "Moves: 5, ")
    page.find("#forget").click()
    page.expect("#news", "It knows nothing.")
    page.find("#train-goal").click()
    page.expect("#news", "Unbeatable as X and as O")
    brain = train(Noughts(), until_unbeatable=True).brain
    saved = page.download("#download-brain", "noughts-menace.json")
    assert load(saved).table == brain.table
    assert page.download("#download-prg", "noughts.prg").read_bytes() == export(load(saved)).prg

    page.find("#forget").click()
    page.expect("dialog[open]", "This loses the brain")
    page.find("dialog[open] .danger").click()
    page.expect("#learner-title", "after 0 games")
    page.find("#brain-file").send_keys(str(saved))
    page.expect("#learner-title", f"after {brain.games:,} games")


def test_memory_trains_and_lights_the_brain(tab_in_firefox):
    page = tab_in_firefox
    page.open("memory")
    page.find("#memory-step").click()
    page.expect("#memory-tally", "1 game:")
    page.expect("#map-labels", "brain")
    assert page.find("#region-rows .lit.written").text
