"""A mended .prg or disk.

A loader is added to the end of the file, or put in its padding if the end is at the chips. It runs
first, copies the stubs to their rooms, and goes on to the game. A read that is packed is changed by
an installer, once its unpacker has done.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from asm import Program, assemble
from asm.disassembler import Instruction
from asm.opcodes import JMP, JSR, NOP, Mode
from emulator.joystick.audit.moment import Moment
from emulator.joystick.mend.cures import JUMP_SIZE, Cure
from emulator.joystick.mend.errors import MendError
from emulator.joystick.mend.game import Draft, Game
from emulator.joystick.mend.layers import AfterHook, Hook, InFile, Place, Tracer
from emulator.joystick.mend.rooms import housed, middle_of_padding, rooms_in
from emulator.joystick.mend.stubs import Jump, Piece, Stubs, byte_list
from emulator.media.disk.entry import PLAIN_KINDS
from emulator.media.disk.errors import DosError
from emulator.media.disk.image import Image
from emulator.media.kinds import Kind
from emulator.media.opening import open_bytes
from emulator.media.romset import BASIC, CHARACTERS
from emulator.playtest.novelty import Mask

MOST_GROWTH = 256  # bytes

_LOWEST_END = 0x0801  # below it, more bytes would cover the system's variables or the screen
_BASIC_OUT = bytes.fromhex("c601")  # dec $01

_LOADER = """\
* = {origin}
        php : pha : txa : pha
{copies}
{pokes}
        pla : tax : pla : plp
        jmp {exit}
{images}"""
_COPY = """\
        ldx #{size}
-       lda image{number} - 1,x : sta {home} - 1,x
        dex : bne -"""
_INSTALLER = """\
{label} php : pha : txa : pha
        ldx #2
-
{copies}
        dex : bpl -
{pokes}
        pla : tax : pla : plp
        {ending}
{jumps}"""


def mended_binary(
    game: Game, cures: Sequence[Cure], moments: Sequence[Moment], taken: Mask, used: Mask
) -> Draft:
    """`moments` are the unmended game's, and `taken` its RAM, of which play has `used` some."""
    files = _Files(game)
    tracer_for = cache(lambda script: Tracer(game.loaded, script, files.contents))
    stubs, edits = Stubs(cures), dict[Place, Jump]()
    scripts = [script_to(cure, moments) for cure in cures]
    for cure, script in zip(cures, scripts, strict=True):
        edits[tracer_for(script).place_of(cure.span.start, cure.old)] = stubs.jumps[cure]
    pieces = [*stubs.pieces, *_installers(edits)]
    in_files = {place: jump for place, jump in edits.items() if isinstance(place, InFile)}

    host, entry = _host(files, tracer_for(scripts[0]), next(iter(in_files)).file)
    origin, end = files.span(host).start, files.span(host).stop
    home = end
    if end + MOST_GROWTH > CHARACTERS.start:
        home = middle_of_padding(files.contents[host], used, MOST_GROWTH) or end
    if under_basic := home + MOST_GROWTH > BASIC.start and home < BASIC.stop:
        pieces.append(Piece("mend_basic_in", f"mend_basic_in inc $01 : jmp {entry}"))
    taken = taken.copy()
    taken[origin : end + MOST_GROWTH] = True
    code = housed(pieces, rooms_in(taken))

    contents = {file: bytearray(content) for file, content in files.contents.items()}
    for (file, offset), jump in in_files.items():
        contents[file][offset : offset + len(jump.old)] = jump.bytes_in(code)
    way_in = _BASIC_OUT * under_basic + bytes([JMP]) + home.to_bytes(2, "little")
    first = slice(entry - origin + 2, entry - origin + 2 + len(way_in))
    exit_ = code.symbols["mend_basic_in"] if under_basic else entry
    loader = _loader(home, code, entry, bytes(contents[host][first]), exit_)
    if len(loader) > MOST_GROWTH:
        raise MendError(
            f"the file would grow by {len(loader)} bytes, past the {MOST_GROWTH} allowed"
        )
    if home + len(loader) > CHARACTERS.start:
        raise MendError("there is no safe room: the file would reach the chips at $D000")
    contents[host][first] = way_in
    contents[host][home - origin + 2 : home - origin + 2 + len(loader)] = loader
    content = files.with_contents(contents)
    opened, own = open_bytes(game.name, content), game.opened.program
    named = replace(opened.program, symbols=own.symbols, labels=own.labels)
    jumps = {cure: jump.bytes_in(code) for cure, jump in stubs.jumps.items()}
    entries = {cure: code.symbols[jump.label] for cure, jump in stubs.jumps.items()}
    opened = replace(opened, program=named)
    growth = len(contents[host]) - len(files.contents[host])
    return Draft(content, opened, growth, code, code.segments, entries, jumps)


def script_to(cure: Cure, moments: Sequence[Moment]) -> str:
    """To the earliest moment at which the read is in memory."""
    there = [each for each in moments if cure.is_in(each.c64)]
    if not there:
        raise MendError(f"no script of the unmended game leads to {cure.site}; give more --minutes")
    return min(there, key=lambda each: each.c64.cycles).script


class _Files:
    """The content of the .prg, or of each file on the disk, with the one that is loaded first."""

    def __init__(self, game: Game) -> None:
        self._image = Image(game.content) if game.kind is Kind.DISK else None
        self.contents = {0: game.content}
        if self._image:
            readable = dict(self._readable(self._image))
            loaded = game.opened.program.to_prg()
            self.contents = dict(sorted(readable.items(), key=lambda item: item[1] != loaded))

    @staticmethod
    def _readable(image: Image) -> Iterator[tuple[int, bytes]]:
        for number, entry in enumerate(image.entries()):
            try:
                if entry.kind in PLAIN_KINDS and len(content := image.read(entry)) > 2:
                    yield number, content
            except DosError:
                continue  # a drawing in the directory

    def span(self, file: int) -> range:
        origin = int.from_bytes(self.contents[file][:2], "little")
        return range(origin, origin + len(self.contents[file]) - 2)

    def with_contents(self, contents: Mapping[int, bytearray]) -> bytes:
        if not self._image:
            return bytes(contents[0])
        image = Image(self._image.data)
        for number, content in contents.items():
            if content != self.contents[number]:
                try:
                    image.rewrite(self._image.entries()[number], bytes(content))
                except DosError as error:
                    raise MendError(f"the disk cannot take the mended file: {error}") from None
        return image.data


def _host(files: _Files, tracer: Tracer, with_a_read: int) -> tuple[int, int]:
    """The file that gets the loader, and the first of its instructions to run."""
    for file in dict.fromkeys((next(iter(files.contents)), with_a_read)):
        if files.span(file).stop >= _LOWEST_END and (entry := tracer.first_run(file)) is not None:
            return file, entry
    raise MendError("there is no safe room: no file of the game's can take a loader at its end")


def _installers(edits: dict[Place, Jump]) -> list[Piece]:
    """One for each hook. `edits` gains the jumps to them, which may need hooks in their turn."""
    labels: dict[Hook, str] = {}
    waiting = list(edits)
    while waiting:
        if isinstance(place := waiting.pop(), AfterHook) and (hook := place.hook) not in labels:
            labels[hook] = f"mend_install{len(labels) + 1}"
            is_jump = Instruction(0, hook.data).opcode.mnemonic == "jmp"
            edits[hook.place] = Jump(JMP if is_jump else JSR, labels[hook], hook.data)
            waiting.append(hook.place)
    return [Piece(label, _installer(label, hook, edits)) for hook, label in labels.items()]


def _installer(label: str, hook: Hook, edits: Mapping[Place, Jump]) -> str:
    places: dict[str, list[int]] = {}  # for each jump, as its bytes
    padding: list[int] = []
    for place, jump in edits.items():
        if isinstance(place, AfterHook) and place.hook == hook:
            data = f"!byte {jump.opcode}, <{jump.label}, >{jump.label}"
            places.setdefault(data, []).append(place.address)
            padding += range(place.address + JUMP_SIZE, place.address + len(jump.old))
    last = Instruction(0, hook.data)
    if last.jumps or last.opcode.mode is Mode.INDIRECT:
        ending = byte_list([JMP if last.jumps else hook.data[0], *hook.data[1:]])
    else:
        ending = f"{byte_list(hook.data)} : rts"
    copies = [
        f" lda {label}_{number},x" + "".join(f" : sta+2 {address},x" for address in addresses)
        for number, addresses in enumerate(places.values())
    ]
    return _INSTALLER.format(
        label=label,
        copies="\n".join(copies),
        pokes="".join(_pokes({str(NOP): padding} if padding else {})),
        ending=ending,
        jumps="\n".join(f"{label}_{number} {data}" for number, data in enumerate(places)),
    )


def _pokes(stores: Mapping[str, Sequence[int]]) -> Iterator[str]:
    for value, addresses in stores.items():
        yield f" lda #{value}" + "".join(f" : sta {address}" for address in addresses)


def _loader(origin: int, code: Program, entry: int, covered: bytes, exit_: int) -> bytes:
    """`covered` are the bytes at `entry` that the jump to the loader has taken the place of."""
    homes = [home[at : at + 0xFF] for home in code.segments for at in range(0, len(home), 0xFF)]
    stores: dict[str, list[int]] = {}
    for offset, byte in enumerate(covered):
        stores.setdefault(str(byte), []).append(entry + offset)
    copies, images = [], []
    for number, home in enumerate(homes):
        data = code.data[home.start - code.origin : home.stop - code.origin]
        copies.append(_COPY.format(size=len(home), number=number, home=home.start))
        images.append(f"image{number} {byte_list(data)}")
    parts = {"copies": copies, "pokes": list(_pokes(stores)), "images": images}
    texts = {name: "\n".join(lines) for name, lines in parts.items()}
    return assemble(_LOADER.format(origin=origin, exit=exit_, **texts)).data
