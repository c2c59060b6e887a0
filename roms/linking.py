"""Putting a learner that a user has written into one of our programs, at learners/own.asm.

It is assembled by itself, from files that are held in memory, and given the trainer's names.
"""

import os
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property, lru_cache
from pathlib import Path

import roms
from asm.assembler.errors import AssemblyError, SourceError, suggestion
from asm.assembler.includes import Includes
from asm.assembler.output import PAST_THE_END
from asm.assembler.passes import Options, Passes
from asm.assembler.result import program_of
from asm.assembler.source import SourceFile
from asm.disassembler import Instruction
from asm.opcodes import Mode
from asm.program import Program, SourceLine
from matchbox64_common.files import decode_text

Files = tuple[tuple[str, str], ...]
"""Each one's name and content, a character to a byte. The first includes the others."""

INTERFACE = (
    *("POSITIONS", "MOST_CHOICES", "WINS", "DRAWS", "LOSES", "position_number", "choice_count"),
    *("entry", "learner_scratch", "try_move", "previous_move", "fill_brain", "random_below"),
)
"""The names that a learner is promised. Where it defines another of the trainer's, its own wins."""

_NEEDED = {
    "learner_forget": "a routine that fills the brain as it is before any game",
    "learner_best": "a routine that puts its best move in X",
    "learner_learn": "a routine that learns from the game just ended",
    "brain": "the bytes that it learns in, such as `brain !skip POSITIONS` as its last line",
}
_STAND_INS = {
    "learner_init": "own_nothing",
    "learner_steer_start": "own_nothing",
    "learner_choose": "learner_best",
    "learner_explore": "learner_choose",
    "learner_holds": "own_holds_if_best",
}
_ROUTINES = ("learner_forget", "learner_best", "learner_learn", *_STAND_INS)
_TRAINER, _MACROS = "learners/own_trainer.asm", "learners/pointers.asm"
ALREADY_THERE = {"learners/standalone.asm": "", "learners/training.asm": ""}
_ALIKE = 0.9  # a slip of one or two letters
_STORES = {"sta", "stx", "sty", "inc", "dec", "asl", "lsr", "rol", "ror"}
_LENT_BYTES = {
    "position_number": 2,
    "entry": 2,
    "visited": 2,
    "learner_scratch": 8,
    "own_zero_page": 4,
}
_FIRST_WORD = re.compile(r"[ \t]*(?:!addr(?:ess)?[ \t]+|!set[ \t]+)?(\w+)", re.IGNORECASE)
_A_ROUTINE = re.compile(r"^[ \t]*learner_(forget|best|learn)\b", re.MULTILINE)


def is_learner(content: bytes) -> bool:
    """For explaining why a source is no use as a program or as a brain."""
    return bool(_A_ROUTINE.search(decode_text(content)))


def how_to_train(name: str) -> str:
    return (
        f"{name} is a learner, which needs a trainer around it; "
        f"`matchbox64 train noughts --learner {shlex.quote(name)}` makes its brain, "
        "and `matchbox64 export` a program of that"
    )


@dataclass(frozen=True, eq=False)
class OwnLearner:
    """Assembled for its place in `rom`, which is a finished game, or None for the trainer."""

    name: str
    code: Program  # with its brain, at the end
    rom: str | None
    defines: Mapping[str, int]

    @property
    def brain(self) -> range:
        return range(self.code.symbols["brain"], self.code.end)

    @property
    def has_holds(self) -> bool:
        return "learner_holds" in self.code.labels

    @property
    def notes(self) -> list[str]:
        """An optional routine that is misspelt would otherwise be passed over in silence."""
        spellings = {name.lower(): name for name in self.code.labels if name not in _ROUTINES}
        return [
            f"{self.name} has {spellings[close[0]]}, but the trainer looks for {routine}"
            for routine in _STAND_INS
            if routine not in self.code.labels
            and (close := get_close_matches(routine, spellings, 1, _ALIKE))
        ]

    @cached_property
    def program(self) -> Program:
        """Where both have a label, ours keeps its name, and the learner's is like mine.label."""
        own, addresses = self.code, dict(_host(self.rom, self.defines).symbols)
        addresses |= {name: own.labels[name] for name in _ROUTINES if name in own.labels}
        for name, stand_in in _STAND_INS.items():
            addresses[name] = own.labels.get(name, addresses[stand_in])
        socket = {name.upper().replace("LEARNER", "OWN"): addresses[name] for name in _ROUTINES}
        socket["OWN_CODE_SIZE"] = self.brain.start - own.origin
        socket["OWN_BRAIN_SIZE"] = len(self.brain)
        host = _host(self.rom, {**self.defines, **socket})
        at, stem = own.origin - host.origin, Path(self.name).stem
        labels = {
            f"{stem}.{name}" if name in host.symbols else name: address
            for name, address in own.labels.items()
            if name != "brain"
        }
        host_labels = dict(host.labels)
        if own.origin in labels.values():
            del host_labels["own_code"]  # or reports would call its first routine that
        ours = {address: _without_folder(line) for address, line in host.source_map.items()}
        return replace(
            host,
            data=host.data[:at] + own.data + host.data[at + len(own.data) :],
            symbols={**labels, **host.symbols},
            labels={**labels, **host_labels},
            segments=(*host.segments, *own.segments),
            source_map=dict(sorted({**ours, **own.source_map}.items())),
        )

    def error(self, reason: str, address: int) -> AssemblyError:
        """At the line that has that byte, or else at its first."""
        lines = self.code.source_map
        return _error(reason, lines[max((at for at in lines if at <= address), default=min(lines))])


@lru_cache(maxsize=32)
def assemble_learner(files: Files, rom: str | None = None, /, **defines: int) -> OwnLearner:
    """The defines are those of the program that it goes in."""
    name, host = files[0][0], _host(rom, defines)
    given = _host(None, {k: v for k, v in defines.items() if k != "LEARNER"}) if rom else host
    shared = given.symbols.keys() & host.symbols.keys() - {*_NEEDED, *_STAND_INS} - _defined(files)
    options = Options(
        defines={each: host.symbols[each] for each in sorted(shared)},
        origin=host.symbols["own_code"],
    )
    macros = _MACROS, roms.part(_MACROS).read_bytes()
    passes = Passes([macros, (name, files[0][1].encode("latin-1"))], options)
    passes.state.includes = _HeldFiles(files)
    try:
        state = passes.run()
    except AssemblyError as error:
        if error.reason != PAST_THE_END:
            raise
        reason = "the learner runs past 16K, and even past 64K; make it or the game smaller"
        raise AssemblyError(reason, error.file, error.line) from None
    code = program_of(state)
    lines = {
        address: _as_written(line, state.includes)
        for address, line in code.source_map.items()
        if code.origin <= address < code.end  # !pseudopc also maps others
    }
    for label, what in _NEEDED.items():
        if label not in code.labels:
            guess = suggestion(label, code.labels.keys() - {*_ROUTINES})
            raise AssemblyError(f"a learner needs the label {label}, for {what}{guess}", name)
    learner = OwnLearner(name, replace(code, source_map=lines), rom, defines)
    _check_layout(learner, host.symbols["own_code"])
    _check_instructions(learner, host)
    return learner


class _HeldFiles(Includes):
    """Never reads the disk, since a source may have come in someone else's brain."""

    def __init__(self, files: Files) -> None:
        super().__init__(None, ())
        held = {**ALREADY_THERE, **dict(files)}
        self._held = {Path(name): text.encode("latin-1") for name, text in held.items()}

    def find(self, name: str, library: bool, wanted_by: SourceFile) -> Path:
        if library or Path(name) not in self._held:
            raise SourceError(f"cannot find {name} in the learner's folder")
        return Path(name)

    def source(self, path: Path) -> SourceFile:
        return self.sources.get(path) or self.add_source(str(path), self._held[path])

    def binary(self, path: Path) -> bytes:
        return self._held[path]


def _host(rom: str | None, defines: Mapping[str, int]) -> Program:
    return roms.build(rom, **defines) if rom else roms.build_part(_TRAINER, **defines)


def _defined(files: Files) -> set[str]:
    """The word that begins a line is an instruction, or a name that is being defined."""
    words = set()
    for file, content in files:
        for number, text in enumerate(decode_text(content.encode("latin-1")).splitlines(), 1):
            if word := _FIRST_WORD.match(text):
                if word[1] in INTERFACE:
                    reason = f"the trainer already has {word[1]}; choose another name"
                    raise AssemblyError(reason, file, number)
                words.add(word[1])
    return words


def _as_written(line: SourceLine, includes: Includes) -> SourceLine:
    """What one of our macros emits belongs to the line that called it."""
    if line.file != _MACROS or not line.called_from:
        return line
    file, number = line.called_from
    text = includes.sources[Path(file)].text_of(number)
    return line._replace(file=file, line=number, text=text, called_from=None)


def _without_folder(line: SourceLine) -> SourceLine:
    """A learner's files have none, and a report shows what two paths do not share."""
    folder, call = f"{roms.part('')}{os.sep}", line.called_from
    call = call and (call[0].removeprefix(folder), call[1])
    return line._replace(file=line.file.removeprefix(folder), called_from=call)


def _check_layout(learner: OwnLearner, origin: int) -> None:
    code, brain = learner.code, learner.brain
    if not code.source_map:
        raise AssemblyError("this learner has no code", learner.name)
    if code.origin != origin:
        raise learner.error("the trainer chooses where a learner goes; leave out `* =`", 0)
    if not brain or brain.start < origin:
        raise learner.error("brain has no bytes; write `brain !skip POSITIONS`", code.end)
    for address, line in code.source_map.items():
        is_constant = address > brain.start and any(code.data[address - origin :][: line.size])
        if address in brain and (line.kind == "code" or is_constant):
            raise _error("all that follows brain is part of it; move this line above brain", line)


def _check_instructions(learner: OwnLearner, host: Program) -> None:
    """For the harm that the emulator does not see, such as a write like the trainer's own."""
    code = learner.code
    lent = {host.symbols[name] + at for name, size in _LENT_BYTES.items() for at in range(size)}
    for address, line in code.source_map.items():
        instruction = Instruction(address, code.data[address - code.origin :][: line.size])
        if line.kind != "code" or instruction.opcode.mnemonic not in _STORES:
            continue
        mode, target = instruction.opcode.mode, instruction.target or 0
        if mode is Mode.ZERO_PAGE and target not in lent:
            raise _error(
                f"${target:02X} is not the learner's; use learner_scratch or $FB to $FE", line
            )
        if mode is Mode.ABSOLUTE and host.origin <= target < code.origin:
            raise _error("this changes the trainer's memory; work on a copy", line)


def _error(reason: str, line: SourceLine) -> AssemblyError:
    return AssemblyError(reason, line.file, line.line, f"\n    {line.text}")
