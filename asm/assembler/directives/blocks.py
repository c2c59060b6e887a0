"""What directives share: how they govern a block, or the statements after them."""

from collections.abc import Callable, Iterator

from asm.assembler.scanner import Scanner
from asm.assembler.source import Statement
from asm.assembler.state import Action, State

Parser = Callable[[Scanner], Action]
Undo = Callable[[], None]


def setting(scanner: Scanner, change: Callable[[State], Undo]) -> Action:
    """A change that lasts for the block that follows, or from here on if none does."""
    body = scanner.block() if scanner.at_block else None

    def apply(state: State) -> Iterator[Statement]:
        undo = change(state)
        if body is not None:
            yield from body
            undo()

    return apply


def swap(owner: object, attribute: str, value: object) -> Undo:
    before = getattr(owner, attribute)
    setattr(owner, attribute, value)
    return lambda: setattr(owner, attribute, before)


def block_or_rest(scanner: Scanner) -> list[Statement]:
    """The block that follows, or else the rest of the statement, as yet unparsed."""
    return scanner.block() if scanner.at_block else scanner.rest()
