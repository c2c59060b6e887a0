"""What the build does to the source before Cython, and to the C after it."""

from pathlib import Path

import pytest

from compiling.cooling import cooled
from compiling.joining import join


def joined(folder, monkeypatch, **sources):
    monkeypatch.chdir(folder)
    for name, source in sources.items():
        Path(f"{name}.py").write_text(source)
        Path(f"{name}.pxd").write_text("cdef int SIZE\n")
    join([Path(f"{name}.py") for name in sources], Path("joined.py"))
    return Path("joined.py").read_text()


def test_joined_modules_keep_their_private_names_apart(tmp_path, monkeypatch):
    text = joined(
        tmp_path,
        monkeypatch,
        upper="from lower import SIZE, low\n_own = 2\ndef high(): return low() + _own * SIZE",
        lower="SIZE = 10\n_own = 1\ndef low(): return _own",
    )
    names = {}
    exec(text.rpartition("import sys")[0], names)
    assert names["high"]() == 21
    assert "* 10" in text


def test_a_public_name_with_two_meanings_is_refused(tmp_path, monkeypatch):
    with pytest.raises(SystemExit, match="SIZE means one thing in"):
        joined(tmp_path, monkeypatch, one="SIZE = 1", other="SIZE = 2")


@pytest.mark.parametrize(
    ("line", "is_cold"),
    [
        ("static int __pyx_f_3Bus_read(struct Bus *self, int address) {", False),
        ("static PyObject *__pyx_f_6Layout_load(struct Layout *self) {", False),
        ("static CYTHON_INLINE int __Pyx_PyLong_As_int(PyObject *x) {", False),
        ("static PyMappingMethods __pyx_tp_as_mapping_Bus = {", False),
        ("static int __pyx_pf_3Bus___init__(struct Bus *self) {", True),
        ("static void __Pyx_AddTraceback(const char *funcname, int c_line,", True),
    ],
)
def test_only_functions_that_seldom_run_go_unoptimised(line, is_cold):
    assert ("CYTHON_SMALL_CODE" in cooled(line).splitlines()[-1]) == is_cold
