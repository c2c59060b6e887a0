"""The debugger's commands, under VICE's names where VICE has them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial
from itertools import cycle, islice
from typing import TYPE_CHECKING

from rich.console import RenderableType

from asm.disassembler import decode
from asm.program import ADDRESS_SPACE
from emulator.input.script import (
    MOST_LINE_CHARACTERS,
    VERBS,
    call_arguments,
    parse_step,
    split_steps,
    without_comment,
)
from emulator.input.typist import begin_typing
from emulator.tools.banks import BANKS, BankedMemory
from emulator.tools.debugger import Checkpoint, Debugger, Stop
from emulator.tools.filming import coming_frame, save_screenshot
from emulator.tools.frames import Profiler
from matchbox64.cli.interactive.monitor_conditions import split_condition
from matchbox64.cli.interactive.monitor_values import REGISTERS, read_data, read_value
from matchbox64.views import monitor as view
from matchbox64.views.chips import chip_lines
from matchbox64.views.memory import profile_view
from matchbox64.views.screen import screen_view
from matchbox64_common.errors import InputError
from matchbox64_common.files import write_atomically
from matchbox64_common.numbers import parse_count, parse_number

if TYPE_CHECKING:
    from emulator.tools.ram_search import RamSearch

Output = Iterable[RenderableType]

_INSTRUCTIONS_SHOWN, _BYTES_SHOWN = 12, 64
_MATCHES_A_LINE = 12
_FOUND_SHOWN, _FOUND_LISTED = 8, 200
_ANY = MOST_LINE_CHARACTERS  # number of words


@dataclass(frozen=True)
class Command:
    names: tuple[str, ...]
    usage: str
    summary: str
    action: Callable[..., Output]
    words: range  # how many may follow; text to be taken whole is one


class UsageError(InputError):
    """The words after a command are not what it takes."""


_COMMANDS: list[Command] = []


def _command(
    names: str, usage: str = "", least: int = 0, most: int = 0
) -> Callable[[Callable[..., Output]], Callable[..., Output]]:
    def register(action: Callable[..., Output]) -> Callable[..., Output]:
        words = range(least, most + 1)
        _COMMANDS.append(Command(tuple(names.split()), usage, action.__doc__ or "", action, words))
        return action

    return register


def commands_in(line: str) -> list[str]:
    """A line that begins with a script's step may hold several, as in a script."""
    is_script = re.split(r"[\s;]", line.strip().lower())[0] in VERBS
    return split_steps(line) if is_script else [line]


class Monitor:
    """Carries out one command at a time. Addresses and bytes are hexadecimal; counts decimal."""

    def __init__(self, debugger: Debugger) -> None:
        self.finished = False
        self._debugger = debugger
        self._c64 = debugger.c64
        self._value = partial(read_value, self._c64)
        self._next_address = self._c64.registers.pc  # where a bare `mem` or `disass` goes on
        self._stopwatch = self._c64.cycles
        self._memory = BankedMemory(self._c64)
        self._profiler = Profiler(self._c64)
        self._ram_search: RamSearch | None = None

    def execute(self, line: str) -> list[RenderableType]:
        match = re.fullmatch(r"(>|\S+)\s*(.*)", line.strip(), re.DOTALL)
        if match is None or match[1].startswith((";", "#")):
            return []
        name, rest = match[1].lower(), match[2]
        command = _find(name)
        if name == "keybuf":
            rest = without_comment(rest)
        whole = command.usage.endswith("TEXT") or command.usage == "FILE"
        words = [rest] if whole and rest else re.findall(r'"[^"]*"|[^\s,]+', rest)
        try:
            if len(words) not in command.words:
                raise UsageError
            return list(command.action(self, *words))
        except UsageError:
            raise InputError(f"write this as: {command.names[0]} {command.usage}".strip()) from None

    def position(self) -> Iterator[str]:
        self._next_address = self._c64.registers.pc
        yield view.register_line(self._c64)
        yield from view.source_lines(self._c64, self._next_address)
        yield view.instruction_line(self._c64, self._next_address)

    def traced(self) -> list[str]:
        """What the traces have seen and not yet shown, as when a fault has cut a command short."""
        hits, dropped = self._debugger.take_traced()
        lines = [view.trace_line(self._c64, hit) for hit in hits]
        return [f"({dropped:,} earlier hits are left out.)", *lines] if dropped else lines

    @_command("step z", "[COUNT]", most=1)
    def _step(self, count: str = "1") -> Output:
        """one instruction, into subroutines"""
        return self._stopped(self._debugger.step(parse_number(count)))

    @_command("next n", "[COUNT]", most=1)
    def _next(self, count: str = "1") -> Output:
        """one instruction, over subroutines"""
        return self._stopped(self._debugger.next(parse_number(count)))

    @_command("return ret")
    def _return(self) -> Output:
        """run until this routine returns"""
        return self._stopped(self._debugger.finish())

    @_command("goto g x exit", "[ADDRESS]", most=1)
    def _goto(self, address: str | None = None) -> Output:
        """run on, from here or from there"""
        if address:
            self._c64.registers.pc = self._value(address)
        return self._stopped(self._debugger.go())

    @_command("until un", "ADDRESS|TEXT", 1, 1)
    def _until(self, goal: str) -> Output:
        """run to an address, or "text" on screen"""
        if (step := parse_step("until", goal)).quoted:
            return self._stopped(self._debugger.wait_for_text(*step.words))
        return self._stopped(self._debugger.go(self._value(goal)))

    @_command("wait", "FRAMES", 1, 1)
    def _wait(self, frames: str) -> Output:
        """run for so many frames"""
        return self._stopped(self._debugger.wait(parse_count(frames)))

    @_command("type", "TEXT", 1, 1)
    def _type(self, text: str) -> Output:
        r"""run while typing; \n is RETURN"""
        end = begin_typing(self._c64, *parse_step("type", text).words)
        return self._stopped(self._debugger.run_to(end))

    @_command("call", "LABEL [a=N x=N y=N]", 1, _ANY)
    def _call(self, routine: str, *words: str) -> Output:
        """run a routine, past any checkpoint"""
        table = self._c64.symbol_table
        arguments = call_arguments(words, table.values, is_c=table.is_c_function(routine))
        result = self._c64.call(routine, *arguments, max_cycles=self._debugger.cycles)
        return [*self.traced(), view.call_line(result)]

    @_command("break bk", "[FROM [TO]] [if ...]", most=_ANY)
    def _break(self, *words: str) -> Output:
        """set a breakpoint, or list checkpoints"""
        return self._add_checkpoint(("exec",), words)

    @_command("watch w", "[load|store] FROM [TO]", most=_ANY)
    def _watch(self, *words: str) -> Output:
        """stop on an access; takes `if` too"""
        return self._add_checkpoint(("load", "store"), words)

    @_command("trace tr", "[load|store] FROM [TO]", most=_ANY)
    def _trace(self, *words: str) -> Output:
        """show each hit, and go on"""
        return self._add_checkpoint(("exec",), words, stops=False)

    @_command("delete del", "[NUMBER]", most=1)
    def _delete(self, number: str | None = None) -> Output:
        """remove a checkpoint, or all"""
        for checkpoint in self._chosen(number):
            self._debugger.delete(checkpoint)
        return []

    @_command("disable dis", "[NUMBER]", most=1)
    def _disable(self, number: str | None = None) -> Output:
        """or only switch it off"""
        for checkpoint in self._chosen(number):
            checkpoint.enabled = False
        return []

    @_command("enable en", "[NUMBER]", most=1)
    def _enable(self, number: str | None = None) -> Output:
        """and on again"""
        for checkpoint in self._chosen(number):
            checkpoint.enabled = True
        return []

    @_command("registers r", "[A=10, PC=start]", most=3 * len(REGISTERS))
    def _registers(self, *words: str) -> Output:
        """show or set the registers"""
        settings = {}
        for setting in re.sub(" ?= ?", "=", " ".join(words)).split():
            name, _, value = setting.removeprefix(".").partition("=")
            if name.lower() not in REGISTERS or not value:
                raise UsageError
            settings[name.lower()] = self._value(value, 0xFFFF if name.lower() == "pc" else 0xFF)
        for name, number in settings.items():
            setattr(self._c64.registers, name, number)
        return self.position()

    @_command("mem m", "[FROM [TO]]", most=2)
    def _mem(self, *places: str) -> Output:
        """show memory"""
        addresses = self._span(_BYTES_SHOWN, *places)
        self._next_address = addresses.stop % ADDRESS_SPACE
        return view.memory_lines(self._memory, addresses)

    @_command(">", "ADDRESS BYTE...", 2, _ANY)
    def _store(self, address: str, *values: str) -> Output:
        """write memory"""
        self._memory.write(self._value(address), self._bytes(values))
        return []

    @_command("fill f", "FROM TO BYTE...", 3, _ANY)
    def _fill(self, first: str, last: str, *values: str) -> Output:
        """repeat bytes through memory"""
        addresses, pattern = self._span(1, first, last), self._bytes(values)
        self._memory.write(addresses.start, bytes(islice(cycle(pattern), len(addresses))))
        return []

    @_command("hunt h", "FROM TO BYTE...", 3, _ANY)
    def _hunt(self, first: str, last: str, *values: str) -> Output:
        """find bytes or "text"; xx is any byte"""
        addresses, data = self._span(1, first, last), read_data(self._c64, values, wild=True)
        pattern = b"".join(b"." if byte is None else re.escape(bytes([byte])) for byte in data)
        matches = re.finditer(b"(?=%b)" % pattern, self._memory.read(addresses), re.DOTALL)
        found = [f"${addresses[match.start()]:04X}" for match in matches]
        starts = range(0, len(found), _MATCHES_A_LINE)
        return [" ".join(found[at : at + _MATCHES_A_LINE]) for at in starts] or ["Not found."]

    @_command("search", "[new|auto|CHANGE|VALUE...]", most=4)
    def _search(self, *words: str) -> Output:
        """find a score, lives or game over"""
        # numpy is slow to import
        from emulator.playtest.numbers.likely import MINUTES, likely_numbers
        from emulator.playtest.run import playtest
        from emulator.tools.ram_search import RamSearch

        what = [word.lower() for word in words]
        if what == ["auto"]:
            return str(likely_numbers(playtest(self._c64, minutes=MINUTES))).splitlines()
        if what == ["new"] or not (self._ram_search or what):
            self._ram_search = RamSearch(self._c64)
            return [
                "Play on, then `search rose`, `fell`, `stayed` or `changed`, or give the number.",
                "For the end, say `search playing` or `search over`. `search auto` needs no help.",
            ]
        if not (self._ram_search or what == ["playing"] or all(map(str.isdecimal, what))):
            raise InputError("there is no earlier moment to compare with; begin with `search new`")
        self._ram_search = self._ram_search or RamSearch(self._c64)
        if what:
            self._ram_search.keep(*what)
        if self._ram_search.awaits_ending:
            return ["Play on, and `search over` once the game is."]
        return _found_lines(self._ram_search.found(), _FOUND_SHOWN if what else _FOUND_LISTED)

    @_command("save s", '"FILE" [0] FROM TO', 3, 4)
    def _save(self, file: str, *words: str) -> Output:
        """write memory to a .prg"""
        return self._write_file(file, words, with_address=True)

    @_command("bsave bs", '"FILE" [0] FROM TO', 3, 4)
    def _save_bare(self, file: str, *words: str) -> Output:
        """or with no load address"""
        return self._write_file(file, words, with_address=False)

    @_command("bank", f"[{'|'.join(BANKS)}]", most=1)
    def _bank(self, name: str | None = None) -> Output:
        """which memory those commands see"""
        if name:
            self._memory = BankedMemory(self._c64, name)
        return [" ".join(f"*{bank}" if bank == self._memory.bank else bank for bank in BANKS)]

    @_command("io", "[ADDRESS]", most=1)
    def _io(self, address: str | None = None) -> Output:
        """the chips' registers, or one chip's"""
        return chip_lines(self._c64, self._value(address) if address else None)

    @_command("disass d", "[FROM [TO]]", most=2)
    def _disass(self, *places: str) -> Output:
        """disassemble"""
        addresses = self._span(ADDRESS_SPACE, *places)
        address, lines = addresses.start, list[str]()
        while address in addresses and (len(places) == 2 or len(lines) < _INSTRUCTIONS_SHOWN):
            lines.append(view.instruction_line(self._c64, address, self._memory))
            address += decode(self._memory.peek, address).size
        self._next_address = address % ADDRESS_SPACE
        return lines

    @_command("backtrace bt")
    def _backtrace(self) -> Output:
        """the calls that led here"""
        addresses = [self._c64.registers.pc, *self._debugger.callers()]
        return [str(self._c64.locate(address)) for address in addresses]

    @_command("cpuhistory chis", "[COUNT]", most=1)
    def _history(self, count: str = "12") -> Output:
        """the last instructions"""
        return [str(instruction) for instruction in self._c64.history(parse_number(count))]

    @_command("show_labels shl")
    def _labels(self) -> Output:
        """list the labels"""
        labels = [(at, name) for each in self._c64.programs for name, at in each.labels.items()]
        return [f"${address:04X}  {name}" for address, name in sorted(labels)]

    @_command("stopwatch sw", "[reset]", most=1)
    def _cycles(self, reset: str = "") -> Output:
        """cycles since the start, or the last reset"""
        if reset.lower() == "reset":
            self._stopwatch = self._c64.cycles
        elif reset:
            raise UsageError
        return [f"{self._c64.cycles - self._stopwatch:,} cycles"]

    @_command("profile prof")
    def _profile(self) -> Output:
        """cycles so far, by routine"""
        return [profile_view(self._profiler.routines())]

    @_command("measure")
    def _measure(self) -> Output:
        """reset the stopwatch"""
        self._stopwatch = self._c64.cycles
        return []

    @_command("screen sc")
    def _screen(self) -> Output:
        """show the screen"""
        return [screen_view(self._c64.screen)]

    @_command("screenshot scrsh", "FILE", 1, 1)
    def _screenshot(self, file: str) -> Output:
        """save the coming frame as a PNG"""
        save_screenshot(coming_frame(self._c64), file.strip('"'))
        return []

    @_command("dump", "FILE", 1, 1)
    def _dump(self, file: str) -> Output:
        """save a snapshot"""
        self._c64.snapshot().save(file.strip('"'))
        return []

    @_command("undump", "FILE", 1, 1)
    def _undump(self, file: str) -> Output:
        """go back to one"""
        self._c64.restore(file.strip('"'))
        self._profiler.resume()
        return self.position()

    @_command("keybuf", "TEXT", 1, 1)
    def _keybuf(self, text: str) -> Output:
        """type later, as the machine runs on"""
        begin_typing(self._c64, *parse_step("type", text).words)
        return []

    @_command("help ?", "[COMMAND]", most=1)
    def _help(self, wanted: str = "") -> Output:
        """this list"""
        for command in [_find(wanted.lower())] if wanted else _COMMANDS:
            name, *others = command.names
            usage = f"{name} {command.usage}".strip()
            yield f"{usage:28} {' '.join(others):8} {command.summary}"
        yield "An address is a label, hexadecimal, +DECIMAL, a sum like table+1f, or FILE:LINE."
        yield "As in a script, poke, call and start take decimal, or hexadecimal after $."
        yield "A condition may use A, X, Y, SP, PC, RL, CY, @cpu:ADDRESS, &, && and ||."

    @_command("quit q")
    def _quit(self) -> Output:
        """leave"""
        self.finished = True
        return []

    def _input(self, *words: str, verb: str) -> Output:
        self._c64.do((parse_step(verb, " ".join(words)),))
        return []

    def _stopped(self, stop: Stop) -> Output:
        reason = view.stop_line(self._c64, stop, self._debugger.cycles)
        return [*self.traced(), *filter(None, [reason]), *self.position()]

    def _add_checkpoint(
        self, operations: tuple[str, ...], words: tuple[str, ...], *, stops: bool = True
    ) -> Output:
        """As in VICE, a first word can name another operation, and no words list them all."""
        c64 = self._c64
        places, condition, wording = split_condition(c64, words)
        if not words:
            return [view.checkpoint_line(c64, each) for each in self._chosen()] or ["None set."]
        if places[1:] and places[0].lower() in ("exec", "load", "store"):
            operations, places = (places[0].lower(),), places[1:]
        if len(places) > 2:
            raise UsageError
        spans = [self._span(1, *places) if places else range(ADDRESS_SPACE)]
        if len(places) == 1 and (starts := c64.symbol_table.addresses_of_line(places[0])):
            spans = [range(start, start + 1) for start in starts]  # a macro's line has many
        add = partial(self._debugger.add, condition=condition, wording=wording, stops=stops)
        return [view.checkpoint_line(c64, add(operations, span)) for span in spans]

    def _bytes(self, words: tuple[str, ...]) -> bytes:
        return bytes(byte or 0 for byte in read_data(self._c64, words))

    def _write_file(self, file: str, words: tuple[str, ...], *, with_address: bool) -> Output:
        if len(words) == 3 and words[0].strip("0$"):
            raise InputError("only device 0, the host's own files, can be saved to")
        addresses, path = self._span(1, *words[-2:]), file.strip('"')
        header = addresses.start.to_bytes(2, "little") * with_address
        write_atomically(path, header + self._memory.read(addresses), build=True)
        return [f"Saved ${addresses[0]:04X}-${addresses[-1]:04X} to {path}."]

    def _chosen(self, number: str | None = None) -> list[Checkpoint]:
        if number is None:
            return list(self._debugger.checkpoints.values())
        return [self._debugger.checkpoint(parse_number(number.removeprefix("#")))]

    def _span(self, size: int, first: str | None = None, last: str | None = None) -> range:
        start = self._value(first) if first else self._next_address
        stop = self._value(last) + 1 if last else min(start + size, ADDRESS_SPACE)
        if stop <= start:
            raise InputError(f"{last} comes before {first}")
        return range(start, stop)


_COMMANDS += [
    Command((verb,), usage, summary, partial(Monitor._input, verb=verb), range(_ANY))
    for verb, usage, summary in (
        ("press", "KEY...", "hold keys down, as in a script"),
        ("release", "[KEY...]", "let them go, or everything"),
        ("joy1", "[DIRECTION...]", "put stick 1 in a position"),
        ("joy2", "[DIRECTION...]", "the same for stick 2"),
        ("poke", "LABEL BYTE...", "store bytes"),
        ("start", "[LABEL]", "start the program again"),
    )
]


def _found_lines(found: Sequence[object], most: int) -> list[str]:
    if not found:
        return ["Nothing is left; `search new` begins again."]
    rest = [f"({len(found) - most:,} more.)"] if len(found) > most else []
    return [*map(str, found[:most]), *rest]


def _find(name: str) -> Command:
    by_name = {each: command for command in _COMMANDS for each in command.names}
    if name not in by_name:
        guesses = get_close_matches(name, by_name, 2, cutoff=0.75)
        mend = (
            f"did you mean `{'` or `'.join(sorted(guesses))}`?" if guesses else "`help` lists them"
        )
        raise InputError(f"{name!r} is not a command; {mend}")
    return by_name[name]
