"""The plugin, through pytest run on a user's project in a process of its own."""

import re

import pytest

SIGN = """\
* = $c000
sign    cmp #$80
        bcs .negative
        lda #1
        rts
.negative
        lda #$ff    ; a comment between two missed lines
        rts
"""
CALLS_SIGN = """
def test_sign(c64):
    c64.load("sign.asm")
    assert c64.call("sign", a=5).a == 1
"""


@pytest.fixture
def project(pytester):
    pytester.makefile(".asm", sign=SIGN)
    return pytester


def run(project, *options):
    return project.runpytest_subprocess("-p", "no:hypothesispytest", *options)


@pytest.mark.slow
def test_nothing_of_the_library_is_loaded_until_the_fixture_is_used(project):
    project.makepyfile("""
        import sys
        def loaded():
            return {"asm", "roms", "emulator", "learner", "numpy", "py65"} & set(sys.modules)
        def test_before():
            assert not loaded()
        def test_after(c64):
            assert "emulator" in loaded() and "learner" not in loaded()
    """)
    run(project).assert_outcomes(passed=2)


@pytest.mark.parametrize("module", ["asm.py", "roms/__init__.py", "emulator.py"])
@pytest.mark.slow
def test_a_users_module_of_the_same_name_is_left_alone_and_the_clash_is_named(project, module):
    (project.path / module).parent.mkdir(exist_ok=True)
    (project.path / module).write_text("MINE = True")
    name = module.split("/")[0].removesuffix(".py")
    project.makepyfile(f"def test_own():\n    import {name}\n    assert {name}.MINE\n{CALLS_SIGN}")
    result = run(project)
    result.assert_outcomes(passed=1, errors=1)
    result.stdout.fnmatch_lines([f"*package `{name}`, but {project.path / name}* clashes*"])


@pytest.mark.slow
def test_plain_folders_and_a_learner_module_are_no_clash(project):
    project.mkdir("roms")
    project.mkdir("asm")
    project.makepyfile(CALLS_SIGN, learner="raise SystemExit")
    run(project).assert_outcomes(passed=1)


def test_a_failure_shows_registers_instructions_with_their_source_and_the_screen(project):
    project.makepyfile("""
        def test_sign(c64):
            c64.load("sign.asm")
            c64.call("CHROUT", a=ord("Q"))
            c64.press("W")
            assert c64.call("sign", a=200, x=7).a == 1
    """)
    run(project).stdout.fnmatch_lines(
        [
            "*- C64 -*",
            "registers: A=$FF X=$07 Y=$00 negative carry, from sign after 13 cycles",
            "*$C000  sign * cmp #$80 * sign.asm:2",
            "* rts * sign.asm:8",
            "keys held: W; stick 1: centred; stick 2: centred",
            "  |Q *|",
        ]
    )


@pytest.mark.slow
def test_a_fault_or_bad_input_points_at_the_users_line_and_none_of_ours(project):
    project.makepyfile(
        test_mine="""
        def test_fault(c64):
            c64.call(0x5000)
        import pytest
        @pytest.fixture
        def game(c64):
            c64.load("absent.prg")
        def test_missing(game):
            pass
        @pytest.mark.c64(roms="absent")
        def test_no_roms(c64):
            pass
        def test_budget(c64):
            with c64.cycle_budget(1):
                c64.run(frames=1)
    """
    )
    places = [line for line in run(project).outlines if re.match(r"\S+\.py:\d+:", line)]
    assert places == [
        "test_mine.py:6: FileError",
        "test_mine.py:2: WildJumpError",
        "test_mine.py:13: AssertionError",
    ]


@pytest.mark.slow
def test_the_nearest_marker_and_then_the_options_choose_the_machine(project):
    project.makepyfile("""
        import pytest
        pytestmark = pytest.mark.c64(ram="32K")
        def test_module(c64):
            assert (c64.cpu, c64.ram_size) == ("py65", 32768)
            assert (c64.model, c64.strict) == ("ntsc", False)
        @pytest.mark.c64(cpu="fast", ram="16K", model="pal", strict=True)
        def test_own(c64):
            assert (c64.cpu, c64.ram_size) == ("fast", 16384)
            assert (c64.model, c64.strict) == ("pal", True)
        @pytest.mark.c64(memory="16K")
        def test_misspelt(c64):
            pass
    """)
    result = run(
        project, "--c64-cpu=py65", "--c64-model=ntsc", "--c64-no-strict", "--strict-markers"
    )
    result.assert_outcomes(passed=2, errors=1)
    result.stdout.fnmatch_lines(["*takes only cpu=, ram=, roms=, model=, strict=*"])


@pytest.mark.slow
def test_frames_that_workers_save_are_listed_and_then_held_to(project):
    project.makepyfile("def test_blank(c64):\n    c64.assert_frame('a.png')")
    run(project, "-n1", "--c64-save-frames").stdout.fnmatch_lines(["saved the frame *a.png*"])
    again = run(project, "--c64-save-frames")
    again.assert_outcomes(passed=1)
    again.stdout.no_fnmatch_line("saved the frame*")
    run(project, "--c64-model=ntsc").assert_outcomes(failed=1)


def test_coverage_names_the_missed_lines_and_can_fail_the_run(project):
    project.makepyfile(CALLS_SIGN)
    result = run(project, "--c64-cov-fail-under=67", "--c64-cov-lcov=out.info")
    result.stdout.re_match_lines([r"sign.asm +6 +2 +66% +7-8", r".*66\.67%, under 67%"])
    assert result.ret == 1
    counts = ["DA:2,1", "DA:3,1", "DA:4,1", "DA:5,1", "DA:7,0", "DA:8,0"]
    written = (project.path / "out.info").read_text().split()
    assert written == ["SF:sign.asm", *counts, "LF:6", "LH:4", "end_of_record"]


@pytest.mark.slow
def test_coverage_outlasts_a_change_of_folder_and_a_name_adds_no_line(project):
    (project.path / "sign.asm").rename(project.path / "a\nDA:9,9.asm")
    test = CALLS_SIGN.replace("sign.asm", r"a\nDA:9,9.asm").replace("(c64)", "(c64, monkeypatch)")
    project.makepyfile(f"{test}    monkeypatch.chdir('..')")
    result = run(project, "--c64-cov-lcov=out.info")
    result.assert_outcomes(passed=1)
    result.stdout.re_match_lines([r"a\?DA:9,9.asm +6 "])
    written = (project.path / "out.info").read_text().splitlines()
    assert (written[0], written[-3:-1]) == ("SF:a?DA:9,9.asm", ["LF:6", "LH:4"])


@pytest.mark.slow
def test_coverage_adds_up_over_workers(project):
    project.makepyfile(test_a=CALLS_SIGN, test_b=CALLS_SIGN.replace("5).a == 1", "200).a == 255"))
    result = run(project, "-n2", "--c64-cov-fail-under=100")
    result.stdout.re_match_lines([r"sign.asm +6 +0 +100%"])
    assert result.ret == 0


@pytest.mark.slow
def test_lcov_refuses_a_test_file_and_keeps_any_other(project):
    test = project.makepyfile(test_game=CALLS_SIGN)
    mine = test.read_text()
    result = run(project, "--c64-cov-lcov", "test_game.py")
    result.stderr.fnmatch_lines(["*--c64-cov-lcov would write over test_game.py;*"])
    assert (result.ret, test.read_text()) == (pytest.ExitCode.USAGE_ERROR, mine)
    project.makefile(".txt", notes="mine")
    result = run(project, "--c64-cov-lcov", "notes.txt")
    assert result.ret == 0
    result.stdout.fnmatch_lines(["the old *notes.txt is kept as *notes.kept-1.txt, since *"])
    assert (project.path / "notes.kept-1.txt").read_text() == "mine"


@pytest.mark.slow
def test_lcov_and_saved_frames_replace_their_own_files_and_keep_others(project):
    (project.path / "title.png").write_text("mine")
    for colour in 1, 2:
        project.makepyfile(
            f"{CALLS_SIGN}    c64.poke(0xd020, {colour})\n    c64.assert_frame('title.png')"
        )
        project.makefile(".asm", sign="\n" * colour + ";\n" * colour + SIGN)
        result = run(
            project, "--c64-cov-lcov=lcov.info", "--c64-save-frames", "-p", "no:cacheprovider"
        )
        assert "saved the frame" in result.stdout.str()
        assert ("is kept as" in result.stdout.str()) == (colour == 1)
        picture = project.path / "title.png"
        checked_out = picture.read_bytes()
        picture.unlink()
        picture.write_bytes(checked_out)
    assert [path.read_text() for path in project.path.glob("*.kept-*")] == ["mine"]


def test_its_hooks_use_only_what_pluggy_1_0_has():
    from matchbox64.testing import plugin

    marked = [hook.pytest_impl for hook in vars(plugin).values() if hasattr(hook, "pytest_impl")]
    assert marked and not any(options["wrapper"] for options in marked)
