"""The classic ways in which the keyboard and the sticks get mixed up."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from emulator.input.script import Step, parse_script
from emulator.input.switches import BOTH_PORTS, Switches


@dataclass(frozen=True)
class Scene:
    """A `wait` in its script counts key scans, so that both machines see the same."""

    name: str
    title: str
    script: str
    ports: int = 1
    explanation: str = ""  # if empty, the observation's own will do

    @classmethod
    def holding(cls, held: Switches, ports: int | None = None) -> "Scene":
        """Hold these for a moment. By default port 1 is in use, or both if stick 2 is moved."""
        steps = *held.steps_from(Switches()), Step("wait", ("12",))
        usual = BOTH_PORTS if held.joy2 else 1
        return cls("custom", f"Holding {held}", "; ".join(map(str, steps)), ports or usual)

    def moments(self) -> Iterator[tuple[Switches, int]]:
        """What is held during each wait, and for how many jiffies."""
        held = Switches()
        for step in parse_script(self.script):
            held = held.after(step)
            if step.verb == "wait":
                yield held, int(step.words[0])


def _typing(word: str, direction: str) -> str:
    """Stick 1 is held throughout, and the last key stays down."""
    return "; release; ".join(f"joy1 {direction}; wait 1; press {key}; wait 3" for key in word)


SCENES = (
    Scene(
        "garbage",
        "The stick types garbage",
        "joy1 right; wait 9; joy1; wait 1; joy1 down; wait 6; joy1; wait 1; "
        "joy1 fire; wait 2; joy1; wait 1; joy1 right; wait 9",
        explanation="Nobody touched a key. Stick 1 grounds the lines that the key scan reads, "
        "so right types 2, down types ← and fire types a shifted space.",
    ),
    Scene(
        "steering",
        "Keys move the player",
        "press 2; wait 9; release; wait 1; press 1; wait 6; release; wait 1; press 2; wait 9",
        explanation="Nobody touched a stick. The scan leaves the row of 1, ←, CTRL, 2 and "
        "SPACE selected, so in $DC01 those keys look just like stick 1.",
    ),
    Scene(
        "together",
        "With the reader, neither does",
        _typing("HELLO", "right"),
        explanation="HELLO was typed with the stick held right. The stock scan lets the stick "
        "win; the reader finds the stick first, then the keys on the other lines.",
    ),
    Scene(
        "blocked",
        "The stick blocks the keyboard",
        _typing("HELLO", "up"),
        explanation="HELLO was typed with the stick held up. The stock scan tests a 65th "
        'position, which stands for "no key", and the stick closes that one last.',
    ),
    Scene(
        "scrambled",
        "Stick 2 scrambles a key",
        "joy2 down; wait 3; press E; wait 6",
        ports=BOTH_PORTS,
        explanation="Stick 2 grounds the row of E, so E pulls its column low whichever row is "
        "selected, and the stock scan types the last key of that column, Q.",
    ),
    Scene(
        "limit",
        "What no reader can tell",
        "joy2 down; press W; wait 9",
        ports=BOTH_PORTS,
        explanation="Stick 2 down with W reads exactly like stick 1 down with W, and like both "
        "sticks down with no key. The reader says that it is unsure, so nothing types or moves.",
    ),
)


def story(ports: int = 1) -> list[Scene]:
    """The few scenes that show the bug and its fix, with these ports in use."""
    names = ("garbage", "steering", "together") if ports & 1 else ("steering", "scrambled")
    return [replace(scene, ports=ports) for scene in SCENES if scene.name in names]
