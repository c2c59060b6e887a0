import errno
import os

import pytest

from matchbox64_common.files import (
    FileError,
    check_writable,
    decode_text,
    read_bytes,
    read_text,
    write_atomically,
)
from tests.support import needs

TEXT = "café\nlda #1\n"


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("latin-1"),
        TEXT.encode("utf-16"),
        ("\ufeff" + TEXT).encode("utf-16-be"),
        b"\xef\xbb\xbf" + TEXT.encode("latin-1"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode("latin-1"),
    ],
)
def test_an_ordinary_file_reads_like_a_clean_one(tmp_path, saved):
    (tmp_path / "a").write_bytes(saved)
    assert read_text(tmp_path / "a", limit=100, kind="source") == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
def test_one_accented_letter_is_enough(encoding):
    for letter in map(chr, range(0x80, 0x100)):
        for text in (letter, f'"{letter}"'):
            assert decode_text(text.encode(encoding)) == text


@needs.unix
def test_the_limit_is_exact_and_an_endless_file_is_not_read_to_its_end(tmp_path):
    (tmp_path / "a").write_bytes(b"12345")
    assert read_bytes(tmp_path / "a", limit=5, kind="brain") == b"12345"
    for path in (tmp_path / "a", "/dev/zero"):
        with pytest.raises(FileError, match="limit of 4 bytes"):
            read_bytes(path, limit=4, kind="brain")


@pytest.mark.parametrize(("name", "reason"), [("x", "no such file"), (".", "dir"), ("\0", "null")])
def test_an_unreadable_file_says_why(tmp_path, name, reason):
    with pytest.raises(FileError, match=f"cannot read the brain .*{reason}"):
        read_bytes(tmp_path / name, limit=4, kind="brain")


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "a").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="no space left"):
        write_atomically(tmp_path / "a", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a", "old")]


def test_rewriting_keeps_a_link_and_the_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    write_atomically(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


@needs.unix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(tmp_path / "pipe", b"through")
    assert os.read(reader, 100) == b"through"
    os.close(reader)


def test_a_destination_is_checked_without_being_touched(tmp_path):
    check_writable(tmp_path / "new")
    assert not list(tmp_path.iterdir())
    with pytest.raises(FileError, match="there is no folder"):
        check_writable(tmp_path / "missing" / "new")
    with pytest.raises(FileError, match="it is a folder"):
        check_writable(tmp_path)


@needs.unix
def test_a_redirected_descriptor_keeps_what_was_already_printed(tmp_path):
    with (tmp_path / "log").open("w") as log:
        print("first", file=log, flush=True)
        write_atomically(f"/dev/fd/{log.fileno()}", "second\n")
    assert (tmp_path / "log").read_text() == "first\nsecond\n"
