"""A patch that mends a source."""

import os
import re
from collections.abc import Mapping, Sequence
from difflib import diff_bytes, unified_diff
from pathlib import Path

from asm import Program, SourceLine
from asm.assembler.errors import AssemblyError
from asm.assembler.limits import MAX_SOURCE_BYTES
from asm.assembler.passes import Passes
from asm.assembler.result import program_of
from asm.disassembler import decode
from asm.opcodes import JMP, LEAVING
from emulator.joystick.mend.cures import Cure
from emulator.joystick.mend.errors import MendError
from emulator.joystick.mend.game import Draft, Game
from emulator.joystick.mend.rooms import ALWAYS_RAM
from emulator.joystick.mend.stubs import Jump, Stubs
from emulator.media.opening import Opened
from emulator.playtest.novelty import Mask
from matchbox64_common.files import read_bytes

_END = "mend_end"
_PLACES_TRIED = 8
_OPERAND = rb"(?:\+[12])?[ \t]+[^:;}\r\n]*?(?=[ \t]*(?:[:;}]|//|\r|$))"

Texts = dict[str, list[bytes]]  # the lines of each file, with their endings


def mended_source(game: Game, cures: Sequence[Cure], taken: Mask) -> Draft:
    """The stubs go at the end if that RAM is free, where they move nothing; else near a read."""
    program, stubs = game.opened.program, Stubs(cures, in_source=True)
    sources = [_line_of(cure, program) for cure in cures]
    old = {game.name: game.content} | {each.file: _read(each.file) for each in sources}
    texts = {name: content.splitlines(keepends=True) for name, content in old.items()}
    for cure in sorted(cures, key=lambda cure: -cure.address):  # so that counts in a line hold
        _replace_read(texts, old, cure, stubs.jumps, program)
    code = "\n\n".join(piece.text for piece in stubs.pieces)
    ends = [(game.name, len(texts[game.name]))]
    _, warnings = _assembled(game, old)
    for name, line in ends + _after_jumps(program, list(old), cures[0].address):
        new = {each: b"".join(lines) for each, lines in texts.items()}
        new[name] = _inserted(texts[name], line, f"\n{code}\n{_END}\n")
        try:
            built, new_warnings = _assembled(game, new)
        except AssemblyError:
            continue
        home = range(built.symbols[stubs.pieces[0].name], built.symbols[_END])
        is_in_ram = any(home[0] in area and home[-1] in area for area in ALWAYS_RAM)
        is_named = home.start in program.labels.values()  # as a buffer after the end may be
        is_free = is_in_ram and not (is_named or taken[home.start : home.stop].any())
        if new_warnings <= warnings and (is_free or (name, line) not in ends):
            entries = {cure: built.symbols[jump.label] for cure, jump in stubs.jumps.items()}
            growth = sum(map(len, built.segments)) - sum(map(len, program.segments))
            folder = _folder_of(list(old))
            patch = _patch(old, new, folder)
            return Draft(patch, Opened(built), growth, built, (home,), entries, {}, folder)
    raise MendError("there is no safe room: the source has no place that can take the stubs")


def _folder_of(names: Sequence[str]) -> Path:
    """Where to apply a patch of these files: here, if they are all below."""
    paths = [Path(name).resolve() for name in names]
    here = Path.cwd().resolve()
    if all(path.is_relative_to(here) for path in paths):
        return here
    return Path(os.path.commonpath([path.parent for path in paths]))


def _read(name: str) -> bytes:
    return read_bytes(name, limit=MAX_SOURCE_BYTES, kind="source file")


def _line_of(cure: Cure, program: Program) -> SourceLine:
    source = program.source_map.get(cure.address)
    if not source or source.kind != "code":
        raise MendError(f"{cure.site} is no instruction of the source; mend the .prg instead")
    if cure.stays:
        raise MendError(f"the game changes {cure.site} as it runs; mend the .prg instead")
    return source


def _replace_read(
    texts: Texts, old: Mapping[str, bytes], cure: Cure, jumps: Mapping[Cure, Jump], program: Program
) -> None:
    source, mnemonic = _line_of(cure, program), cure.read.opcode.mnemonic
    statement = re.compile(rb"(?i)(?<![\w.@!+])" + mnemonic.encode() + _OPERAND)
    line = old[source.file].splitlines(keepends=True)[source.line - 1]
    written = list(statement.finditer(line.partition(b";")[0]))
    built = [
        address
        for address, each in program.source_map.items()
        if each[:2] == source[:2] and each.kind == "code"
        if decode(cure.samples[0].peek, address).opcode.mnemonic == mnemonic
    ]
    if not written or len(built) % len(written):
        raise MendError(f"{cure.site} could not be found in its line")
    # In a macro or a loop, one statement makes several instructions.
    index = built.index(cure.address) % len(written)
    alike = built[index :: len(written)]
    if any(cure.samples[0].peek_bytes(each, cure.read.size) != cure.read.data for each in alike):
        raise MendError(f"the line of {cure.site} makes other instructions too")
    if cure.address == max(each.address for each in jumps if each.address in alike):
        call = f"{'jmp' if jumps[cure].opcode == JMP else 'jsr'} {jumps[cure].label}"
        now, (start, stop) = texts[source.file][source.line - 1], written[index].span()
        texts[source.file][source.line - 1] = now[:start] + call.encode() + now[stop:]


def _after_jumps(program: Program, files: Sequence[str], read: int) -> list[tuple[str, int]]:
    """The lines of these files that the CPU cannot run on from, the next after the read first."""
    last_in_line = {
        (each.file, each.line): at
        for at, each in program.source_map.items()
        if each.file in files and not each.called_from and program.origin <= at < program.end
    }
    ends = [
        line
        for line, at in last_in_line.items()
        if program.source_map[at].kind == "code"
        if decode(lambda at: program.data[at - program.origin], at).opcode.mnemonic in LEAVING
    ]
    return sorted(ends, key=lambda line: last_in_line[line] < read)[:_PLACES_TRIED]


def _inserted(lines: Sequence[bytes], after: int, text: str) -> bytes:
    ending = b"\r\n" if lines[0].endswith(b"\r\n") else b"\n"
    before = b"".join(lines[:after])
    before += ending * (not before.endswith((b"\n", b"\r")))
    return before + text.encode().replace(b"\n", ending) + b"".join(lines[after:])


def _assembled(game: Game, contents: Mapping[str, bytes]) -> tuple[Program, int]:
    """With these in place of the files of those names. Also gives the number of warnings."""
    passes = Passes([(game.name, contents[game.name])], game.assembly)
    for name, content in contents.items():
        passes.state.includes.add_source(name, content)
    state = passes.run()
    return program_of(state), len(state.warnings)


def _patch(old: Mapping[str, bytes], new: Mapping[str, bytes], folder: Path) -> bytes:
    patch = bytearray()
    for name in old:
        path = os.fsencode(Path(name).resolve().relative_to(folder).as_posix())
        path += b"\t" * (b" " in path)
        before, after = (re.findall(rb"[^\n]*\n|[^\n]+", each[name]) for each in (old, new))
        for line in diff_bytes(unified_diff, before, after, b"a/" + path, b"b/" + path):
            patch += line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
    return bytes(patch)
