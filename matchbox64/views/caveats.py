"""What a user should know before trusting a run, or giving up on one."""

from emulator import C64
from emulator.harness import faults

_WHEN_NOT_STRICT = {
    faults.BreakError: "BRK goes through its vector",
    faults.JamError: "the CPU halts and the chips run on",
    faults.UnstableOpcodeError: "the opcode does what it does in VICE",
    faults.WildJumpError: "the CPU runs whatever is there",
}


def caveats(c64: C64) -> list[str]:
    halt = f"The CPU is halted, by the JAM at {c64.locate(c64.registers.pc)}."
    roms = f"The program needs BASIC or a ROM routine, so it ran on the ROMs in {c64.found_roms}."
    return [roms] * bool(c64.found_roms) + [halt] * c64.halted + list(c64.unmodelled)


def strictness_hint(error: BaseException | None, switch: str) -> list[str]:
    """A sentence if only a strict machine has this fault. `switch` is what turns that off."""
    return [
        f"If the program means to do this: with {switch}, {effect}."
        for kind, effect in _WHEN_NOT_STRICT.items()
        if isinstance(error, kind)
    ]
