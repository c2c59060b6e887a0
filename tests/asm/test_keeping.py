import errno
import os
import threading
from pathlib import Path

import pytest

from matchbox64_common import keeping
from matchbox64_common.files import FileError, Saves, read_bytes, remove, write_atomically
from matchbox64_common.keeping import keeping_files
from matchbox64_common.locks import locked


@pytest.fixture(autouse=True, params=["ordinary", "like a memory card"])
def folder(request, tmp_path, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.ENOTSUP, "Operation not supported")

    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    if request.param != "ordinary":
        monkeypatch.setattr(os, "link", unsupported)


def command(name, text, build=False):
    told = []
    with keeping_files(told.append):
        write_atomically(name, text, build=build)
    return told


def files():
    return {path.name: path.read_text() for path in Path().iterdir() if path.is_file()}


def test_a_build_leaves_one_file_however_often_it_runs():
    assert [command("a.prg", text, True) for text in "123"] == [[], [], []]
    assert files() == {"a.prg": "3"}


def test_each_record_is_kept_once():
    for text in "121233":
        command("a.pgn", text)
    assert files() == {"a.pgn": "3", "a.kept-1.pgn": "1", "a.kept-2.pgn": "2"}


@pytest.mark.parametrize(
    ("name", "old", "new", "is_kept"),
    [
        ("a.prg", b"\1\x08packed later\n", b"\1\x08code", False),
        ("a.csv", b"edited,table\n", b"games,wins\n", False),
        ("a.txt", b"SF:old\n", b"SF:new\n", False),
        ("a.txt", b"my notes\n", b"SF:new\n", True),
        ("Makefile", b"all: game\n", b"\1\x08code", True),
        ("Makefile", b"all: game\n", b"al C:0801 .start\n", True),
        ("game.cpp", b"int main() {}\n", b"games,wins\n", True),
        ("lesson.ipynb", b'{\n "cells": []\n}\n', b"games,wins\n", True),
        ("labels", b"al C:0801 .old\n", b"al C:0801 .start\n", False),
        ("a.d64.gz", b"\x1f\x8b\x08\0", b"\1\x08code", True),
        ("a.x64", b"C\x15Ad", b"\1\x08code", True),
        ("a.ASM", b" rts\n", b" nop\n", True),
        ("a.d64", bytes(99), b"\1\x08code", True),
        ("a", b'{\n  "format": "matchbox64 brain"', b"games,wins\n", True),
        ("a", b'[Event "?"]\n', b"games,wins\n", True),
    ],
)
def test_a_build_replaces_all_but_work(name, old, new, is_kept):
    Path(name).write_bytes(old)
    assert len(command(name, new, True)) == is_kept
    assert sorted(path.read_bytes() for path in Path().iterdir()) == sorted([new] + [old] * is_kept)


def test_a_run_replaces_its_own_saves_but_not_anothers():
    saves = Saves()
    with keeping_files(lambda _: None):
        for text in "12":
            saves.write("a", text)
        Path("a").write_text("other")
        for text in "34":
            saves.write("a", text)
    assert files() == {"a": "4", "a.kept-1": "other"}


def test_a_command_cannot_write_between_anothers_look_and_its_write(monkeypatch):
    monkeypatch.setattr(keeping, "_MOST_SECONDS_WAITED", 60)
    rival = threading.Thread(target=command, args=("a", "rival"))
    with keeping_files(lambda _: None), keeping.making_way(Path("a"), b"first", False, None):
        rival.start()
        rival.join(0.1)
        Path("a").write_text("first")
    rival.join()
    assert files() == {"a": "rival", "a.kept-1": "first"}


def test_a_command_that_stalls_does_not_stop_another_writing(monkeypatch):
    monkeypatch.setattr(keeping, "_MOST_SECONDS_WAITED", 0.01)
    with locked("writing"):
        command("a", "new")
    assert files() == {"a": "new"}


def test_a_file_is_written_and_kept_even_with_no_cache(tmp_path):
    (tmp_path / "cache").write_text("not a folder")
    Path("a").write_text("mine")
    command("a", "new")
    assert files() == {"a": "new", "a.kept-1": "mine"}


def test_an_input_is_known_through_a_link_which_stays_a_link():
    command("a", "ours", True)
    Path("link").symlink_to("a")
    with keeping_files(lambda _: None):
        read_bytes("a", limit=9, kind="source")
        write_atomically("link", "new", build=True)
    assert files() == {"a": "new", "link": "new", "a.kept-1": "ours"}


def test_removing_keeps_only_what_is_not_ours():
    Path("ours").write_text("1")
    Path("mine").write_text("2")
    with keeping_files(lambda _: None):
        for name in "ours", "mine", "missing":
            remove(Path(name), continues=lambda old: old == b"1")
    assert files() == {"mine.kept-1": "2"}


def test_a_name_of_the_greatest_length_can_be_kept():
    name = "é" * 125 + ".asm"
    Path(name).write_text("mine")
    command(name, "new")
    assert sorted(files().values()) == ["mine", "new"]


def test_a_file_that_cannot_be_kept_is_not_replaced(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("a").write_text("mine")
    monkeypatch.setattr("os.link", full)
    monkeypatch.setattr("shutil.copyfileobj", full)
    with pytest.raises(FileError, match="no space left"):
        command("a", "new")
    assert files() == {"a": "mine"}


def test_outside_a_command_a_warning_tells_of_it():
    Path("a").write_text("mine")
    with pytest.warns(UserWarning, match="the old a is kept as a.kept-1"):
        write_atomically("a", "new")
    assert files() == {"a": "new", "a.kept-1": "mine"}
