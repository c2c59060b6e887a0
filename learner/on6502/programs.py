"""Build a learner's ROM for a game, with its settings in place."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace

import roms
from asm import Program
from learner.games.rules import AnyGame, own_member, too_large_for_6502
from learner.learners import Settings, State, bytes_needed
from learner.learners.budget import rules_defines
from learner.learners.catalogue import check_plays
from learner.learners.source import check_room
from learner.learners.table import TableReader
from matchbox64_common.errors import InputError

MAX_BYTES = 0xA000 - 0x0801
"""From the start of BASIC's RAM to BASIC's ROM."""


def program(
    game: AnyGame,
    settings: Settings,
    state: State | None = None,
    *,
    rom: str | None = None,
    **defines: int,
) -> Program:
    """The learner's own ROM, or another that includes it, set up for this game and these settings.

    A state puts its brain and generator into the program's bytes.
    """
    check_plays(settings.kind, game)
    if not (rules_6502 := own_member(game, "rules_6502")):
        raise InputError("it has no rules in 6502 code, so train this game on the host")
    rules = rules_6502()
    settings.kind.place("6502")  # or it is refused
    if settings.source:
        learner = settings.source.assembled(game, rom, **defines)
        check_room(learner, sys.maxsize)
        built = learner.program
    elif (needed := bytes_needed(game, settings.learner)) > MAX_BYTES:
        raise too_large_for_6502(
            f"{needed:,} bytes, and there is room for {MAX_BYTES:,} below BASIC"
        )
    else:
        defines |= settings.kind.option_defines(**settings.own_options)
        built = roms.build(rom or settings.learner, **defines | rules_defines(rules))
    values = _settings_bytes(built, settings, state.games if state else 0) | rules.values
    if state:
        state = TableReader(game, settings, state=state).state  # or it is refused
        values |= {"generator": state.generator.to_bytes(4, "little"), "brain": state.table}
        brain = range(built.symbols["brain"], built.symbols["brain"] + len(state.table))
        built = replace(built, segments=(*built.segments, brain))
    return patched(built, values)


def patched(built: Program, values: Mapping[str, bytes]) -> Program:
    """A program with other bytes at some of its labels."""
    data = bytearray(built.data)
    for label, value in values.items():
        offset = built.symbols[label] - built.origin
        data[offset : offset + len(value)] = value
    return replace(built, data=bytes(data))


def _settings_bytes(built: Program, settings: Settings, games: int) -> dict[str, bytes]:
    values: dict[str, Sequence[int]] = {
        "learner_side": [settings.side_in_game(games)],
        "sides_alternate": [settings.alternates],
        **settings.kind.option_bytes(**settings.own_options),
    }
    if "plays_opponent" in built.symbols:  # the learner has a training loop of its own
        values["plays_opponent"] = [settings.opponent != "self"]
    else:
        values["plays_itself"] = [settings.opponent == "self"]
        values["starts_at_random"] = [settings.random_starts]
    return {label: bytes(value) for label, value in values.items()}
