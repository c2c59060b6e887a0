"""The public calls, given NumPy's integers and values of the wrong type."""

import array
import ctypes
import mmap
import re
from functools import partial
from operator import attrgetter
from pathlib import Path

import numpy as np
import pytest

import matchbox64 as m
from matchbox64 import C64, antichess, joystick, memory, on6502, roms, search

SOURCE = "* = $c000\nstart lda #1\nrts\n"
GAME, NOUGHTS, ANTICHESS = m.Nim((2, 3)), m.Noughts(), m.Antichess()


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.bin").write_bytes(bytes(range(256)))


def machine():
    c64 = C64("fast")
    c64.load(m.assemble(SOURCE))
    return c64


def test_a_size_or_an_address_from_numpy_does_not_wrap_around():
    c64 = machine()
    c64.load("a.bin", address=np.uint16(0xFF00))
    assert c64.peek_bytes(0xFF00, np.uint16(256), "ram") == bytes(range(256))
    assert len(c64.peek_bytes(0xFF00, np.uint16(256))) == 256
    assert c64.watch(0xFF00, size=np.uint16(256)).addresses == range(0xFF00, 0x10000)
    assert m.Program(np.uint16(0xFF00), bytes(256)).end == 0x10000
    assert m.assemble("* = 0\n!word n + 200", defines={"n": np.uint8(100)}).data == b"\x2c\x01"


@pytest.mark.parametrize(
    ("data", "stored"),
    [
        (np.array([[1, 2], [3, 4]], np.uint8), b"\1\2\3\4"),
        (np.array([[1, 2], [3, 4]]), b"\1\2\3\4"),
        (np.array([-1, 1], np.int8), b"\xff\1"),
        (np.array([1, 0xC000], "<u2"), b"\1\0\0\xc0"),
        (array.array("b", [-2]), b"\xfe"),
        (ctypes.create_string_buffer(b"ab"), b"ab\0"),
        (type("Level", (), {"__bytes__": lambda _: b"map"})(), b"map"),
    ],
)
def test_a_disk_takes_whatever_can_be_made_bytes(data, stored):
    disk = m.Disk.blank()
    disk.put("a", data)
    assert disk["a"] == stored


def test_memory_that_is_not_pythons_own_can_be_given():
    c64 = machine()
    c64.poke_bytes(0x1000, (ctypes.c_ubyte * 2)(1, 2))
    assert c64.peek_bytes(0x1000, 2) == b"\1\2"
    m.Disk.blank().save("a.d64")
    with Path("a.d64").open("r+b") as file, mmap.mmap(file.fileno(), 0) as mapped:
        assert not m.Disk.from_bytes(mapped)


def test_an_array_gives_a_byte_for_each_of_its_numbers():
    disk, wide = m.Disk.blank(), np.array([1, 2, 3], np.int64)
    disk.put("a", wide)
    assert disk["a"] == m.Program(0, wide).data == b"\1\2\3"


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: m.assemble(Path("a.asm")), "for a file, use assemble_file"),
        (lambda: machine().load(b"\0\xc0\x60"), r"use Program\(address, data\)"),
        (lambda: machine().poke_bytes(2, 5), "for one byte, use poke"),
        (lambda: machine().call("start", z=1), "only a, x and y"),
        (lambda: m.Disk.blank().put("a", 5), "`data` must be bytes, not 5"),
        (lambda: machine().do(["wait 1"]), "write it like"),
        (lambda: m.load_program("a.bin", address="1"), "`address` must be a whole number, not '1'"),
    ],
)
def test_a_wrong_type_is_named(mistake, words):
    with pytest.raises(m.InputError, match=words) as caught:
        mistake()
    assert isinstance(caught.value, TypeError)


def opened(jobs):
    with m.open_executor(jobs) as executor:
        return executor


def nothing(*_):
    return None


def call(function, /, **arguments):
    return function, arguments


def method(name, **arguments):
    return call(lambda **given: attrgetter(name)(machine())(**given), **arguments)


def good_calls():
    program, disk, running = m.assemble(SOURCE), m.Disk.blank(), machine()
    train, games = partial(m.train, curve=False), (GAME, NOUGHTS, ANTICHESS, m.Hexapawn())
    brain, noughts_brain = (train(game, games=1).brain for game in (GAME, NOUGHTS))
    weights = antichess.Engine().weights
    Path("a.asm").write_text(SOURCE)
    Path("a.lbl").write_text("start = $c000\n")
    Path("a.pgn").write_text("1. e3 *\n")
    disk.put("a", program.to_prg())
    disk.save("a.d64")
    brain.save("a.json")
    running.snapshot().save("a.snap")
    running.start()
    return [
        call(
            m.assemble,
            source=SOURCE + "!byte n+200>>8",
            filename="x",
            include_paths=["."],
            defines={"n": 100},
        ),
        call(m.assemble_file, path="a.asm", include_paths=["."], defines={"n": 1}),
        call(m.disassemble, program=program),
        call(m.load_program, path="a.bin", labels="a.lbl", address=0xFF00),
        call(m.read_labels, path="a.lbl"),
        call(
            m.Program,
            origin=0xFF00,
            data=bytes(256),
            symbols={"a": 1},
            labels={"a": 1},
            entry=0xFF00,
        ),
        call(lambda name, n: roms.build(name, n=n), name="demux", n=1),
        call(roms.path, name="demux"),
        call(roms.summary, name="demux"),
        call(m.export_reader, syntax="acme", variables=0xFF00, helpers=[]),
        call(C64, cpu="fast", ram=16384, roms=None, model="pal"),
        method("load", program="a.bin", labels="a.lbl", address=0xFF00),
        method("address_of", where=1),
        method("locate", where=1),
        method("insert", disk="a.d64"),
        method("call", where=0xC000, a=1, max_cycles=100),
        method("start", where=0xC000),
        method("run", frames=1),
        method("run", cycles=100, until=0xC000),
        method("schedule", cycle=100, action=nothing),
        method("history", count=2),
        method("read", where=1),
        method("write", where=2, value=1),
        method("peek", where=1),
        method("peek_word", where=255),
        method("peek_bytes", where=0xFF00, size=256, bank="ram"),
        method("poke", where=2, value=255),
        method("poke_bytes", where=255, data=[1, 2]),
        method("breakpoint", where=255, action=nothing),
        method("watch", where=0xFF00, size=256, action=nothing),
        method("on_exit", action=nothing),
        method("replace", where=255, function=nothing),
        method("restore", saved="a.snap"),
        method("joystick", port=1),
        method("stick", port=1),
        method("set_input", keys=255, joy1=1, joy2=2),
        method("sound.paddles", port=1, x=1, y=2),
        method("screen.png", scale=2),
        method("screen.image", scale=2),
        call(lambda key: machine().press(key), key="A"),
        call(lambda text: text in machine().screen, text="A"),
        call(m.Snapshot.load, path="a.snap"),
        call(machine().snapshot().save, path="b.snap"),
        call(m.Disk.open, path="a.d64"),
        call(m.Disk.blank, name="a", suffix=".d64"),
        call(m.Disk.from_bytes, data=Path("a.d64").read_bytes()),
        call(disk.put, name="b", data=b"abc", kind="seq"),
        call(disk.first_program, address=0xFFFD),
        call(disk.save, path="b.d64"),
        call(m.type_text, c64=machine(), text="a"),
        call(m.wait_for_text, c64=machine(), text="a", cycles=200),
        call(memory.measure, c64=machine(), run=nothing, description="x", budget=200),
        call(
            memory.program_report, c64=machine(), script=(), entry="start", cycles=200, budget=200
        ),
        call(memory.rom_report, name="demux", cpu="fast", budget=200),
        call(joystick.Comparison, ports=1, cpu="fast", arena_rows=5),
        call(joystick.Comparison(cpu="fast").run, jiffies=1),
        call(joystick.Comparison(cpu="fast").hold, held=joystick.Switches()),
        call(joystick.Reader, program=program, entry=0xC000, results={"joy1": 2}, name="x"),
        call(joystick.Switches.named, joy1=["up"], joy2=[]),
        call(joystick.unsure_switches, held=joystick.Switches(), ports=3),
        call(m.find_mixups, c64=running, frames=1, allow=[], play=False),
        call(m.Nim, piles=[200, 200], take=3),
        call(partial(m.perft, position=NOUGHTS.start), game=NOUGHTS, depth=2),
        call(m.player, name="mcts", game=GAME, seed=1),
        *[call(g.parse, text=g.format(g.start)) for g in games],
        *[
            call(partial(g.parse_move, g.start), text=g.format_move(g.start, g.moves(g.start)[0]))
            for g in games
        ],
        call(antichess.Engine, weights=weights, nodes=200),
        call(lambda nodes: antichess.Engine(nodes=nodes).think(ANTICHESS.start), nodes=200),
        call(antichess.Engine(nodes=10).think, position=ANTICHESS.start),
        call(antichess.ClockedEngine, weights=weights, seconds=1, increment=1, now=lambda: 0),
        call(antichess.Weights, pawn=100),
        call(antichess.load_pgn, path="a.pgn"),
        call(antichess.read_pgn, text="1. e3 *"),
        call(antichess.write_pgn, moves=["e2e3"], start=ANTICHESS.start, tags={"a": "b"}),
        call(antichess.load_weights, path=Path(antichess.__file__).with_name("weights.json")),
        call(m.evaluate, game=GAME, player=brain, sides=[0]),
        call(m.load, path="a.json", game=GAME),
        call(m.loads, data=Path("a.json").read_text(), game=GAME, name="x"),
        call(brain.save, path="b.json"),
        call(m.Brain.blank, game=GAME, settings=m.Settings(), seed=1),
        call(partial(m.analyse, position=GAME.start), game=GAME, player=brain),
        call(search.MCTS, game=GAME, seed=1, playouts=200, exploration=1),
        call(search.AlphaBeta, game=GAME),
        call(search.Minimax, game=GAME),
        call(search.Averaging10, game=GAME),
        call(search.Averaging11, game=GAME),
        call(search.Memoised, game=NOUGHTS, depth=2),
        call(search.memoize, function=nothing, key=nothing),
        call(
            train,
            game=GAME,
            learner="menace",
            opponent="random",
            side="both",
            beads=[4],
            rewards=[3, 1, -1],
            games=200,
            seed=1,
            on="host",
            cpu="fast",
            budget=16384,
            ram=None,
            resume=None,
            out=None,
            progress=nothing,
            stop=nothing,
            preset=None,
        ),
        call(train, game=GAME, learner="q", alpha=1, epsilon=0, gamma=1, parameters={}, games=2),
        call(
            m.Settings,
            learner="menace",
            opponent="random",
            side="both",
            beads=(4,),
            rewards=(3, 1, -1),
        ),
        call(m.Learner, game=GAME, settings=m.Settings(), seed=1, budget=16384),
        call(lambda games: m.Learner(GAME).play(games), games=200),
        call(m.Learner(GAME).odds, side=0),
        call(on6502.MachineLearner, game=GAME, settings=m.Settings(), seed=1, budget=16384),
        call(on6502.program, game=GAME, settings=m.Settings()),
        call(
            m.play_match,
            game=GAME,
            players={"a": brain, "b": m.player("random", GAME)},
            games=4,
            seed=1,
            opening=1,
            executor=None,
            progress=nothing,
        ),
        call(m.export, source=noughts_brain),
        call(m.brain_report, brain=brain, cpu="fast", ram=16384, budget=16384),
        call(
            m.sweep,
            game=GAME,
            grid={"games": [2]},
            seeds=[1],
            on="host",
            cpu="fast",
            budget=16384,
            checkpoint=None,
            executor=None,
            progress=nothing,
        ),
        call(opened, jobs=1),
        call(m.C64UnderTest, cpu="fast", ram=16384, folder="."),
        call(m.C64UnderTest("fast").load, program="a.bin", address=0xFF00),
        call(m.C64UnderTest("fast").cycle_budget, cycles=200),
        call(m.C64UnderTest("fast").type, text="a"),
        call(partial(m.prove, quick=True), ports=1),
    ]


def narrowest(value):
    if type(value) in (list, tuple):
        return type(value)(map(narrowest, value))
    if type(value) is dict:
        return {key: narrowest(item) for key, item in value.items()}
    return np.min_scalar_type(value).type(value) if type(value) is int else value


def described(result):
    return re.sub(r"0x\w+|seconds=[\d.e-]+", "", repr(result))


@pytest.mark.slow
def test_numpy_integers_give_what_plain_ones_do():
    for function, arguments in good_calls():
        if repr(narrow := narrowest(arguments)) != repr(arguments):
            assert described(function(**narrow)) == described(function(**arguments)), arguments
