import contextvars
import errno
import os
import threading
from pathlib import Path

import pytest

from matchbox64_common import keeping
from matchbox64_common.files import FileError, read_bytes, remove, write_atomically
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
        for name in "link", "setxattr", "getxattr":
            monkeypatch.setattr(os, name, unsupported, raising=False)


def command(name, text, build=""):
    told = []
    with keeping_files(told.append):
        write_atomically(name, text, build=build)
    return told


def files():
    return {path.name: path.read_text() for path in Path().iterdir() if path.is_file()}


def test_a_build_leaves_one_file_however_often_it_runs():
    assert [command("a.prg", text, "asm") for text in "123"] == [[], [], []]
    assert files() == {"a.prg": "3"}


def test_each_record_is_kept_once():
    for text in "121233":
        command("a.pgn", text)
    assert files() == {"a.pgn": "3", "a.kept-1.pgn": "1", "a.kept-2.pgn": "2"}


def test_an_edit_of_the_same_size_and_date_is_seen():
    command("a", "ours", "asm")
    dates = Path("a").stat()
    Path("a").write_text("mine")
    os.utime("a", ns=(dates.st_atime_ns, dates.st_mtime_ns))
    told = command("a", "next", "asm")
    assert told == ["the old a is kept as a.kept-1, since it may be your own work"]
    assert Path("a.kept-1").read_text() == "mine"
    assert Path("a.kept-1").stat().st_mtime_ns == dates.st_mtime_ns


def test_a_command_replaces_its_own_checkpoints_but_not_anothers():
    with keeping_files(lambda _: None):
        for text in "12":
            write_atomically("a", text)
        Path("a").write_text("other")
        for text in "34":
            write_atomically("a", text)
    assert files() == {"a": "4", "a.kept-1": "other"}


def long_command():
    """Gives a function by which it saves to "a", whatever else is running."""
    context, span = contextvars.Context(), keeping_files(lambda _: None)
    context.run(span.__enter__)
    yield lambda text: context.run(write_atomically, "a", text)
    context.run(span.__exit__, None, None, None)


one, other = (pytest.fixture(long_command, name=name) for name in ("one", "other"))


def test_two_commands_that_save_by_turns_keep_only_each_others_latest(one, other):
    for number in range(5):
        one(f"one {number}")
        other(f"other {number}")
    assert files() == {"a": "other 4", "a.kept-1": "one 4", "a.kept-2": "other 3"}


def test_a_kept_version_is_not_renewed_once_edited_nor_by_a_third_command(one, other):
    one("one 1")
    other("other 1")
    Path("a.kept-1").write_text("edited")
    one("one 2")
    other("other 2")
    command("a", "third")
    other("other 3")
    assert {"edited", "one 2", "third", "other 3"} <= {*files().values()}


def test_a_command_cannot_write_between_anothers_look_and_its_write(monkeypatch):
    monkeypatch.setattr(keeping, "_MOST_SECONDS_WAITED", 60)
    rival = threading.Thread(target=command, args=("a", "rival"))
    with keeping_files(lambda _: None), keeping.making_way(Path("a"), b"first", ""):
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
    command("a", "ours", "asm")
    Path("link").symlink_to("a")
    with keeping_files(lambda _: None):
        read_bytes("a", limit=9, kind="source")
        write_atomically("link", "new", build="asm")
    assert files() == {"a": "new", "link": "new", "a.kept-1": "ours"}


def test_removing_keeps_only_what_is_not_ours():
    command("ours", "1", "drive")
    Path("mine").write_text("2")
    with keeping_files(lambda _: None):
        for name in "ours", "mine", "missing":
            remove(Path(name), build="drive")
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


def test_outside_a_command_a_file_is_simply_replaced():
    Path("a").write_text("mine")
    write_atomically("a", "new")
    assert files() == {"a": "new"}
