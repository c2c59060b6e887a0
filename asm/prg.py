"""A program from bare bytes: a .prg, which begins with its address, or a raw binary."""

from asm.basic import sys_target
from asm.program import ADDRESS_SPACE, Program, ProgramError
from matchbox64_common.arguments import plain, require


def parse_prg(content: bytes, name: str = "the .prg", address: int | None = None) -> Program:
    """Given an `address`, it is moved there, as LOAD can move it."""
    if len(content) < 3:
        raise ProgramError(
            f"{name} is too short: a .prg has a two-byte load address and at least one byte more"
        )
    origin = int.from_bytes(content[:2], "little") if address is None else address
    return placed(content[2:], origin, name)


def placed(data: bytes, address: int, name: str) -> Program:
    require(origin := plain(address), int, "address")
    if not 0 <= origin < ADDRESS_SPACE:
        raise ProgramError(f"the address {origin} is not between $0000 and $FFFF")
    if origin + len(data) > ADDRESS_SPACE:
        raise ProgramError(
            f"{name} runs past $FFFF: it has {len(data):,} bytes, and from ${origin:04X} there is "
            f"room for {ADDRESS_SPACE - origin:,}"
        )
    return Program(origin, data, entry=sys_target(origin, data))
