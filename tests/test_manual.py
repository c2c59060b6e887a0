"""Runs the manual: each page's examples, in order, in a folder of their own.

```python and ```pycon blocks share a namespace. In a ```console block each `$ ` line must exit 0
(or as its `# exit N` says) and print the lines shown under it, where `...` stands for any text.
A block with title="NAME" is saved under that name. Other blocks are not run.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import matchbox64
from matchbox64.cli.app import COMMANDS

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(
    r'^(?P<indent> *)```(?P<language>\w*)(?: title="(?P<title>.+?)")?\n'
    r"(?P<body>.*?)^(?P=indent)```$",
    re.MULTILINE | re.DOTALL,
)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def assert_shown(shown, output, command):
    lines = iter(" ".join(line.split()) for line in output.splitlines())
    for wanted in filter(str.strip, shown):
        pattern = ".*".join(re.escape(part) for part in " ".join(wanted.split()).split("..."))
        if pattern != ".*":
            found = any(re.fullmatch(pattern, line) for line in lines)
            assert found, f"`{command}` did not print\n{wanted}\nin its place, but\n{output}"


def run_console(block):
    for example in re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
        command, *shown = example.splitlines()
        meant = re.search(r"# exit (\d+)$", command)
        finished = subprocess.run(
            ["bash", "-c", command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=600,
        )
        assert finished.returncode == (int(meant[1]) if meant else 0), (command, finished.stdout)
        assert_shown(shown, finished.stdout, command)


def run_doctest(block, namespace, name):
    test = doctest.DocTestParser().get_doctest(block, namespace, name, name, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    report = []
    results = runner.run(test, out=report.append, clear_globs=False)
    assert not results.failed, "".join(report)
    namespace.update(test.globs)


@pytest.mark.slow
@each_page
def test_examples_do_what_the_page_shows(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    monkeypatch.delenv("CI", raising=False)  # under it, pytest words its reports differently
    namespace = {"__name__": "__main__"}
    for block in BLOCK.finditer(page.read_text(encoding="utf-8")):
        body = textwrap.dedent(block["body"])
        if block["title"]:
            Path(block["title"]).parent.mkdir(parents=True, exist_ok=True)
            Path(block["title"]).write_text(body, encoding="utf-8")
        elif block["language"] == "python":
            exec(compile(body, page.name, "exec"), namespace)
        elif block["language"] == "pycon":
            run_doctest(body, namespace, page.name)
        elif block["language"] == "console":
            run_console(body)


def test_output_that_the_command_did_not_print_is_noticed():
    run_console("$ printf 'one 1\\ntwo\\n'; exit 2  # exit 2\none ...\n...\ntwo\n")
    for wrong in ("$ echo one\ntwo\n", "$ printf 'a\\nb'\nb\na\n", "$ false\n"):
        with pytest.raises(AssertionError):
            run_console(wrong)


def links(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    return re.findall(r"\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)", prose)


@each_page
def test_links_lead_somewhere(page):
    for target, heading in links(page):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.+)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
            assert heading in anchors, f"{target}#{heading}"


def test_the_python_reference_lists_exactly_the_public_names():
    page = (ROOT / "docs/reference/python.md").read_text(encoding="utf-8")
    tables = page[page.index("## The names") : page.index("## The ROMs")]
    rows = "".join(line for line in tables.splitlines() if line.startswith("|"))
    assert sorted(re.findall(r"`(\w+)`", rows)) == sorted(matchbox64.__all__)


@pytest.mark.parametrize(
    "page", [*PAGES, *sorted(ROOT.glob("examples/**/*.py"))], ids=lambda page: page.name
)
def test_examples_import_through_the_front_door(page):
    deep = r'(?:^|>>> |")(?:from|import) (?:asm|roms|emulator|learner)\b.*'
    assert re.findall(deep, page.read_text(encoding="utf-8"), re.MULTILINE) == []


def test_every_command_is_listed():
    commands = (ROOT / "docs/reference/commands.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `(\w+)", commands, re.MULTILINE) == list(COMMANDS)


def linked_from(*pages):
    return {(page.parent / target).resolve() for page in pages for target, _ in links(page)}


def test_the_readme_lists_every_guide_and_the_index_every_reference_page():
    index = ROOT / "docs/reference/README.md"
    assert {index, *ROOT.glob("docs/*.md")} - linked_from(ROOT / "README.md") == set()
    assert set(index.parent.glob("*.md")) - linked_from(index) == {index}


def test_every_picture_is_shown():
    assert set(ROOT.glob("docs/images/*")) - linked_from(*PAGES) == set()
