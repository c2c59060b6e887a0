"""What the browser tests of Run and Joystick share."""

from pathlib import Path

from tests.matchbox64.lab.pages import expect

GAMEPAD = """
    window.pad = {axes: [0, 0], buttons: Array.from({length: 16}, () => ({pressed: false}))};
    navigator.getGamepads = () => [null, pad];
"""


def expect_sticks_lines(page, *names):
    lines = page.locator("section:not([hidden]) .wire.stick")
    expect(lines).to_have_count(len(names))
    for name in names:
        expect(lines.and_(page.locator(f"[data-line={name}]"))).to_have_count(1)


def layout_faults(page, together):
    script, faults = Path(__file__).with_name("layout.js").read_text().rstrip(";\n"), []
    for width, height in (1280, 720), (1024, 768):
        page.set_viewport_size({"width": width, "height": height})
        faults += [f"{width}: {fault}" for fault in page.evaluate(script, together)]
    return faults
