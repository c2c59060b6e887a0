"""The 6502 code that stands in for the faulty reads, as ACME source.

Each stub leaves every register and flag as the instruction that it replaces would. Its variables
are the operands of its own instructions, at labels that end in `_kept`, so it needs no other RAM.
Every label is global and begins with `mend_`, so that the text can go into a user's source.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from asm import Program
from asm.disassembler import Instruction
from asm.opcodes import JMP, JSR, LEAVING, NOP, Mode
from emulator.joystick.audit.trials import TIMER_ON_PORT_B
from emulator.joystick.mend.cures import CONTROL_A, DIRECTION_A, JUMP_SIZE, Cure, Kind
from emulator.playtest.listener import KEY_COUNT, KEY_RESULTS

_OPPOSITE_BRANCH = 0x20  # the bit of its opcode

_STICK = """\
; Out: A, as `lda {plain}` gives it, but with no key on the stick's lines
{name}
        php
        sei
{release}
        lda {port}
        and #${lines:02x}
        sta {name}_kept + 1
{restore}
        lda {plain}
        plp
{name}_kept
        ora #0                  ; a line that went high when released was a key's
        rts"""

_KEYS = """\
; Out: A, as `lda {port}` gives it, but without the lines that a stick holds low
{name}
        php
        sei
        jsr {name}_sticks
        sta {name}_before_kept + 1
        lda {port}
        sta {name}_kept + 1
        jsr {name}_sticks       ; again, since the stick may have moved
{name}_before_kept
        and #0
        eor #$ff
        and #${lines:02x}
        plp
{name}_kept
        ora #0
        rts
{name}_sticks
{release}
        lda {port}
        sta {name}_sticks_kept + 1
{restore}
{name}_sticks_kept
        lda #0
        rts"""

_FILTER = """\
; Forgets what the KERNAL's scan found if stick 1 is held, or was at the last call.
; Out: Z clear if it did. Clobbers: A
mend_filter
        php
        sei
{release}
        lda $dc01
        eor #$ff
        and #${lines:02x}
        cmp #1
        rol mend_filter_kept + 1
{restore}
        plp
mend_filter_kept
        lda #0                  ; a bit for each call
        and #%11
        beq mend_filter_done
{forget}
mend_filter_done
        rts"""

_RESULT = """\
; Out: A, as `lda {plain}` gives it, unless a stick was taken for a key
{name}
        lda {plain}
        pha
        jsr mend_filter
        beq {name}_true
        pla
        lda #${idle:02x}
        rts
{name}_true
        pla
        rts"""

_GETIN = """\
; GETIN, without what a stick has typed
{name}
        jsr {plain}
        php
        pha
        lda $99                 ; the input device, which is 0 for the keyboard
        bne {name}_true
        jsr mend_filter
        beq {name}_true
        pla
        plp
        lda #0
        rts
{name}_true
        pla
        plp
        rts"""

_OTHER_THAN_LDA = """\
; `{mnemonic}` with what {helper} gives
{name}
        php
        pha
        jsr {helper}
        sta {name}_value
        pla
        plp
        {mnemonic} {name}_value
        rts
{name}_value
        !byte 0"""

_IF_AT_THE_PORT = """\
php                     ; the game's own read has been made, of whatever it now points at
        pha
        lda ${operand:04x}
        cmp #${port:02x}
        bne {name}_other
        pla
        plp
        jsr {helper}
        php
        pha
{name}_other
        pla
        plp"""


class Piece(NamedTuple):
    """Code that can go anywhere, and begins at the label `name`."""

    name: str
    text: str


class Jump(NamedTuple):
    """A JSR or a JMP to a label, which takes the place of `old`."""

    opcode: int
    label: str
    old: bytes

    def bytes_in(self, built: Program) -> bytes:
        jump = bytes([self.opcode]) + built.symbols[self.label].to_bytes(2, "little")
        return jump.ljust(len(self.old), bytes([NOP]))


class Stubs:
    """Reads that need the same code share it. A source has no need to move an instruction."""

    def __init__(self, cures: Sequence[Cure], *, in_source: bool = False) -> None:
        self._names: dict[str, str] = {}
        self.pieces: list[Piece] = []
        if filtered := [each for each in cures if each.kind in (Kind.RESULT, Kind.GETIN)]:
            self.pieces.append(Piece("mend_filter", _filter(filtered)))
        self.jumps = {each: self._jump(each, in_source) for each in cures}

    def _jump(self, cure: Cure, in_source: bool) -> Jump:
        name, mnemonic = self._add(cure.kind.name.lower(), _helper(cure)), cure.read.opcode.mnemonic
        if cure.kind is Kind.GETIN:
            return Jump(cure.read.data[0], name, cure.old)
        if mnemonic != "lda":
            text = _OTHER_THAN_LDA.format(name="{name}", helper=name, mnemonic=mnemonic)
            name = self._add(mnemonic, text)
        if in_source or not cure.displaced:
            return Jump(JSR, name, cure.old)
        call = f"jsr {name}"
        if cure.stays:
            operand, port = cure.address + 1, cure.read.data[1]
            call = _IF_AT_THE_PORT.format(name="{name}", helper=name, operand=operand, port=port)
        lines = ["{name}", call, *_moved(cure.displaced, cure.span.stop)]
        return Jump(JMP, self._add("moved", "\n        ".join(lines)), cure.old)

    def _add(self, stem: str, text: str) -> str:
        if text not in self._names:
            count = sum(piece.name.startswith(f"mend_{stem}") for piece in self.pieces)
            name = self._names[text] = f"mend_{stem}{count + 1 if count else ''}"
            self.pieces.append(Piece(name, text.replace("{name}", name)))
        return self._names[text]


def variables_of(built: Program) -> set[int]:
    names = {name: at for name, at in built.symbols.items() if name.startswith("mend_")}
    kept = {at + 1 for name, at in names.items() if name.endswith("_kept")}
    return kept | {at for name, at in names.items() if name.endswith("_value")}


def _helper(cure: Cure) -> str:
    read = cure.read
    plain = read.operand_text({})
    template = {Kind.STICK: _STICK, Kind.KEYS: _KEYS, Kind.RESULT: _RESULT, Kind.GETIN: _GETIN}
    return template[cure.kind].format(
        name="{name}",
        plain=plain,
        port="$dc01" if cure.mixups[0].taken else plain,
        lines=cure.lines,
        idle=KEY_RESULTS.get(read.target or 0, 0),
        **_released(cure.releases),
    )


def _filter(cures: Sequence[Cure]) -> str:
    lines = 0xFF
    for each in cures:
        lines &= each.lines
    results = {KEY_COUNT if each.kind is Kind.GETIN else each.read.target or 0 for each in cures}
    forget = [(f"lda #${KEY_RESULTS[each]:02x}", f"sta ${each:02x}") for each in sorted(results)]
    code = _indented([*(line for pair in forget for line in pair), "lda #1"])
    return _FILTER.format(lines=lines, forget=code, **_released((DIRECTION_A,)))


def _released(registers: Sequence[int]) -> dict[str, str]:
    """Through the directions: to save and restore a port itself would latch what a stick holds."""
    release, restore = list[str](), list[str]()
    for register in registers:
        clear = f"and #${0xFF ^ TIMER_ON_PORT_B:02x}" if register >= CONTROL_A else "lda #0"
        release += [f"lda ${register:04x}", "pha", clear, f"sta ${register:04x}"]
        restore[:0] = ["pla", f"sta ${register:04x}"]
    return {"release": _indented(release), "restore": _indented(restore)}


def _moved(instructions: Iterable[Instruction], back: int) -> Iterator[str]:
    for each in instructions:
        if each.opcode.mode is Mode.RELATIVE:
            yield byte_list([each.data[0] ^ _OPPOSITE_BRANCH, JUMP_SIZE])
            yield f"jmp ${each.target:04x}"
        else:
            yield byte_list(each.data)
        if each.opcode.mnemonic in LEAVING:
            return
    yield f"jmp ${back:04x}"


def byte_list(data: Iterable[int]) -> str:
    return "!byte " + ", ".join(f"${byte:02x}" for byte in data)


def _indented(lines: Iterable[str]) -> str:
    return "\n".join(f"        {line}" for line in lines)
