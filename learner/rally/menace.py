"""MENACE's table opened up, and judged exactly. Its shape is read from the assembled game."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learner.rally.build import Build
from learner.rally.rules import court_rules
from matchbox64_common.errors import InputError

BUILD = Build()

_Numbers = NDArray[np.int64]


class Matchbox(NamedTuple):
    """For a ball heading right. One that is heading left is seen in a mirror."""

    number: int
    x: range  # where the ball sets off
    slope: int
    beads: tuple[int, ...]  # for each of the `places`


def places() -> range:
    """Where each colour of bead puts the bat."""
    return range(0, court_rules().bat_limit + 1, BUILD.symbol("PLACE_STEP"))


def most_beads() -> int:
    return BUILD.symbol("MOST_BEADS")


def ball_boxes(table: bytes) -> Iterator[Matchbox]:
    rules, width = court_rules(), BUILD.symbol("BOX_PIXELS")
    for number, beads in enumerate(_beads(table)[:-1].tolist()):
        band, slope = divmod(number, len(rules.slopes))
        yield Matchbox(number, range(rules.ball_range)[band * width :][:width], slope, tuple(beads))


def waiting_beads(table: bytes) -> tuple[int, ...]:
    return tuple(_beads(table)[-1].tolist())


def check_table(table: bytes) -> None:
    beads = _beads(table)
    if 0 in table or beads.max() > most_beads() or not beads.any(axis=1).all():
        raise InputError("a matchbox is empty, or has a count of beads that it cannot have")


def shots_missed(table: bytes) -> Fraction:
    """The sum over every shot of its chance of a miss, by every pair of beads that it can draw."""
    rules, (number, goal, landing, frames) = court_rules(), _shots()
    beads = _beads(table)
    stride, missed = rules.bat_speed * frames, np.zeros_like(goal)
    for start, count in zip(places(), beads[-1], strict=True):
        if count:
            bat = start + np.clip(goal - start, -stride, stride)
            missed += count * (abs(landing - bat - rules.centred) > rules.reach)
    by_box = np.bincount(number, (missed * beads[number]).sum(axis=1))
    totals = beads.sum(axis=1).tolist()
    shares = (Fraction(int(each), total) for each, total in zip(by_box, totals[:-1], strict=True))
    return sum(shares, Fraction()) / int(totals[-1])


def waits_within_reach(table: bytes) -> bool:
    """Whether it gets to any place where it may wait, from either wall, behind the fastest ball."""
    rules = court_rules()
    stride = rules.bat_speed * rules.frames_down(rules.speeds[-1])
    waits = (place for place, count in zip(places(), waiting_beads(table), strict=True) if count)
    return all(max(place, rules.bat_limit - place) <= stride for place in waits)


def _beads(table: bytes) -> _Numbers:
    """A row for each box, with the waiting box last."""
    held = np.frombuffer(table, np.uint8).astype(np.int64).reshape(-1, len(places()))
    return np.where(held < BUILD.symbol("THROWN_OUT"), held, 0)


@cache
def _shots() -> tuple[_Numbers, _Numbers, _Numbers, _Numbers]:
    """For each shot: its box, the place that each colour means, where it lands, and its frames."""
    rules, width = court_rules(), BUILD.symbol("BOX_PIXELS")
    shots = list(rules.all_shots())
    x, leftward, slope, _ = np.array(shots).T
    frames = [rules.frames_up(shot.speed) for shot in shots]
    landing = list(map(rules.x_after, shots, frames))
    number = np.where(leftward, rules.ball_range - 1 - x, x) // width * len(rules.slopes) + slope
    goal = np.where(leftward[:, None], places()[::-1], places())
    return number, goal, np.array(landing)[:, None], np.array(frames)[:, None]
