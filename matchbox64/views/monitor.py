"""What the debugger prints: instructions, memory, checkpoints and stops."""

from collections.abc import Iterator

from asm.disassembler import decode
from emulator import C64, CallResult
from emulator.harness.hooks import Access
from emulator.tools.banks import BankedMemory
from emulator.tools.debugger import Checkpoint, Stop, Traced, beam_position

_BYTES_A_LINE = 16


def instruction_line(c64: C64, address: int, memory: BankedMemory | None = None) -> str:
    instruction, place = decode((memory or c64).peek, address), c64.locate(address)
    target = instruction.target
    text = instruction.text({} if target is None else {target: c64.locate(target).name})
    label = "" if place.offset else place.name
    return (
        f"${address:04X}  {instruction.data.hex(' '):8}  {label:16} {text:24} {place.line}".rstrip()
    )


def memory_lines(
    memory: BankedMemory, addresses: range, *, with_text: bool = True
) -> Iterator[str]:
    for start in addresses[::_BYTES_A_LINE]:
        data = memory.read(range(start, min(start + _BYTES_A_LINE, addresses.stop)))
        text = "".join(chr(byte) if 0x20 <= byte < 0x7F else "." for byte in data)
        digits = f"${start:04X}  {data.hex(' '):{3 * _BYTES_A_LINE}}"
        yield f"{digits} {text}" if with_text else digits.rstrip()


def register_line(c64: C64) -> str:
    return f"{c64.registers}  cycle {c64.cycles:,}  {_beam(*beam_position(c64))}"


def call_line(result: CallResult) -> str:
    registers = f"A=${result.a:02X} X=${result.x:02X} Y=${result.y:02X} C={result.carry:d}"
    given = registers if result.value is None else result.value
    return f"Returned {given} after {result.cycles:,} cycles."


def _beam(line: int, cycle: int) -> str:
    return f"RL=${line:03X} CY=${cycle:02X}"


def source_lines(c64: C64, address: int) -> list[str]:
    """An instruction shows its own source well enough, unless that is C."""
    place = c64.locate(address)
    source = place.source
    return [f"{place.line}  {source.text.strip()}"] if source and source.is_c else []


def trace_line(c64: C64, hit: Traced) -> str:
    if hit.access:
        return f"#{hit.number} {_access(c64, hit.access)}  {_beam(*hit.beam)}"
    values = " ".join(f"{name.upper()}=${getattr(hit.registers, name):02X}" for name in "axy")
    return f"#{hit.number} {c64.locate(hit.registers.pc)}  {values}  {_beam(*hit.beam)}"


def _access(c64: C64, access: Access) -> str:
    what = "loaded from" if access.kind == "read" else "stored to"
    return f"${access.value:02X} {what} ${access.address:04X} by {c64.locate(access.pc)}"


def checkpoint_line(c64: C64, checkpoint: Checkpoint) -> str:
    first, last = checkpoint.addresses[0], checkpoint.addresses[-1]
    kind = checkpoint.operations if checkpoint.stops else ("trace", *checkpoint.operations)
    words = [f"#{checkpoint.number}", *kind, str(c64.locate(first))]
    if last != first:
        words.append(f"to ${last:04X}")
    if checkpoint.wording:
        words += ["if", checkpoint.wording]
    return " ".join(words if checkpoint.enabled else [*words, "(disabled)"])


def stop_line(c64: C64, stop: Stop, limit: int) -> str:
    """Why the machine stopped, or nothing if it simply did what was asked."""
    if stop.access:
        return f"Watch: {_access(c64, stop.access)}"
    return {
        "breakpoint": "Breakpoint.",
        "returned": "The program has returned.",
        "halted": "The CPU is halted.",
        "limit": f"Still running after {limit:,} cycles.",
        "interrupted": "Interrupted.",
    }.get(stop.reason, "")
