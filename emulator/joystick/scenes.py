"""The classic ways in which the keyboard and the sticks get mixed up."""

from dataclasses import dataclass, replace

from emulator.joystick.switches import BOTH_PORTS, Switches

Step = tuple[Switches, int]  # what is held, and for how many jiffies

_REST: Step = (Switches(), 1)


@dataclass(frozen=True)
class Scene:
    name: str
    title: str
    steps: tuple[Step, ...]
    ports: int = 1
    explanation: str = ""  # if empty, the observation's own will do

    @classmethod
    def holding(cls, held: Switches, ports: int | None = None) -> "Scene":
        """Hold these for a moment. By default port 1 is in use, or both if stick 2 is moved."""
        if ports is None:
            ports = BOTH_PORTS if held.joy2 else 1
        return cls("custom", f"Holding {held}", ((held, 12),), ports)


def _stick(direction: str, jiffies: int) -> Step:
    return Switches.named(joy1=direction), jiffies


def _key(name: str, jiffies: int) -> Step:
    return Switches.named(name), jiffies


def _typing(word: str, direction: str) -> tuple[Step, ...]:
    """Stick 1 is held throughout, and the last key stays down."""
    return tuple(
        step
        for letter in word
        for step in (_stick(direction, 1), (Switches.named(letter, joy1=direction), 3))
    )


SCENES = (
    Scene(
        "garbage",
        "The stick types garbage",
        (
            *(_stick("right", 9), _REST, _stick("down", 6), _REST),
            *(_stick("fire", 2), _REST, _stick("right", 9)),
        ),
        explanation="Nobody touched a key. Stick 1 grounds the lines that the key scan reads, "
        "so right types 2, down types ← and fire types a shifted space.",
    ),
    Scene(
        "steering",
        "Keys move the player",
        (_key("2", 9), _REST, _key("1", 6), _REST, _key("2", 9)),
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
        ((Switches.named(joy2="down"), 3), (Switches.named("E", joy2="down"), 6)),
        ports=BOTH_PORTS,
        explanation="Stick 2 grounds the row of E, so E pulls its column low whichever row is "
        "selected, and the stock scan types the last key of that column, Q.",
    ),
    Scene(
        "limit",
        "What no reader can tell",
        ((Switches.named("W", joy2="down"), 9),),
        ports=BOTH_PORTS,
        explanation="Stick 2 down with W reads exactly like stick 1 down with W, and like both "
        "sticks down with no key. The reader says that it is unsure, so nothing types or moves.",
    ),
)


def story(ports: int = 1) -> list[Scene]:
    """The few scenes that show the bug and its fix, with these ports in use."""
    names = ("garbage", "steering", "together") if ports & 1 else ("steering", "scrambled")
    return [replace(scene, ports=ports) for scene in SCENES if scene.name in names]
