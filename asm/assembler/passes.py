"""Going through the source again and again, until every value is known."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path

from asm.assembler.directives.flow import statements_of
from asm.assembler.errors import AssemblyError, SourceError
from asm.assembler.evaluation import packed, why_unknown
from asm.assembler.includes import Includes, Uploaded
from asm.assembler.instructions import has_undocumented_opcodes
from asm.assembler.limits import MAX_PASSES
from asm.assembler.source import Allowance, SourceFile, Statement, bytewise
from asm.assembler.state import Action, State
from asm.assembler.statements import parse_statement
from asm.assembler.values import Number, wrapped
from matchbox64_common.files import PathLike


@dataclass(frozen=True)
class Options:
    """What ACME takes from its command line. `directory` is the folder it would be run in."""

    include_paths: Sequence[PathLike] = ()
    defines: Mapping[str, int] = field(default_factory=dict)
    cpu: str = "6502"
    origin: int | None = None
    fill: int | None = None
    directory: PathLike | None = Path()  # None for a source that came without its folder
    warns_of_indent: bool = True
    strict_segments: bool = False
    files: Mapping[str, bytes] | None = None  # if given, the only ones that can be included


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Parsing makes many objects and no cyclic garbage. Scanning them would outgrow the work."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Passes:
    def __init__(self, sources: Sequence[tuple[str, bytes]], options: Options) -> None:
        self._options = options
        self._actions: dict[tuple[Statement | str, bool], Action] = {}
        includes = Includes(options.directory, options.include_paths)
        if options.files is not None:
            includes = Uploaded(options.files)
        self._start = Statement(SourceFile(sources[0][0], b"", Allowance()), 0, "")
        self.state = State(includes, self._start)
        self._sources = sources

    def run(self) -> State:
        try:
            self._apply_options()
            with _collector_paused():
                self._repeat([self.state.includes.add_source(*each) for each in self._sources])
        except SourceError as error:
            raise self.state.place.error(str(error)) from None
        for place in self.state.output.overlaps():
            message = "this segment overwrites another; add ', overlay' if it should"
            if self._options.strict_segments:
                raise place.error(message)
            self.state.warn(message, place)
        return self.state

    def _apply_options(self) -> None:
        self.state.warns_of_indent = self._options.warns_of_indent
        for name, value in self._options.defines.items():
            if not name.isidentifier() or not isinstance(value, Integral):
                raise SourceError(f"cannot define {name!r} as {value!r}; give a name an integer")
            self.state.symbols[bytewise(name)].assign(Number(wrapped(int(value))), self._start)
        if self._options.fill is not None:
            self.state.output.initialise(packed(self._options.fill, 1)[0])

    def _repeat(self, files: list[SourceFile]) -> None:
        """Stop when nothing is unknown, or when a pass has got no further than the last."""
        state, before = self.state, None
        while True:
            state.start_pass()
            state.statement = self._start
            state.undocumented = has_undocumented_opcodes(self._options.cpu)
            if self._options.origin is not None:
                state.output.start_segment(self._options.origin, state.place)
            for file in files:
                self._run(statements_of(file, state))
            if not state.unknowns:
                return
            stuck = before is not None and state.unknowns >= before
            if stuck or state.passes >= MAX_PASSES:
                raise self._unknown_value(stuck)
            before = state.unknowns

    def _run(self, statements: Iterator[Statement]) -> None:
        state, actions, stack = self.state, self._actions, [statements]
        while stack:
            for statement in stack[-1]:
                state.statement = statement
                state.spend(statement.steps)
                # Statements that read the same are parsed only once.
                key = statement.text if statement.body is None else statement, state.undocumented
                action = actions.get(key)
                if action is None:
                    action = actions[key] = parse_statement(statement, state.undocumented)
                block = action(state)
                if block is not None:
                    stack.append(block)
                    break
            else:
                stack.pop()

    def _unknown_value(self, stuck: bool) -> AssemblyError:
        missing = self.state.missing
        if not missing:
            return self.state.place.error("a list holds a value that is never defined")
        symbol = min(missing, key=lambda each: each.defined_by is not None)
        if not stuck:
            reason = (
                f"this is still unknown after the limit of {MAX_PASSES} passes; define it sooner"
            )
            return missing[symbol].error(reason)
        return missing[symbol].error(why_unknown(self.state, symbol))
