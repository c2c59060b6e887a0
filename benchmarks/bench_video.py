"""32 multiplexed sprites with their collisions read, beside VICE's two C64s.

VICE runs the same program on our ROMs, with no sound, drive or window. Its time is the difference
between a long run and a short one, which leaves out its start-up.
"""

import operator
import shutil
import statistics
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import roms
from asm import Program, assemble_file
from benchmarks.measure import Figure, paired, peak_bytes, seconds_by_round
from emulator import C64, CYCLES_PER_FRAME, CYCLES_PER_SECOND

WORKLOAD = Path(__file__).parent / "workloads" / "multiplexer.asm"
FRAMES, SHORT_FRAMES = 2_000, 10
IMAGES = {"kernal": (0xE000, 0x2000), "basic": (0xA000, 0x2000), "chargen": (0xD000, 0x1000)}


def figures() -> Iterator[Figure]:
    if not (shutil.which("x64sc") and shutil.which("x64")):
        raise SystemExit("the video benchmark needs VICE's x64sc and x64")
    program = assemble_file(WORKLOAD, include_paths=[roms.path("kernal").parent])
    c64 = C64("fast")
    c64.load(program)
    c64.start()

    def draw(frames: int = FRAMES) -> None:
        for _ in range(frames):
            c64.frame()

    with TemporaryDirectory() as name:
        peers = [
            _vice(emulator, program, frames, Path(name))
            for emulator in ("x64sc", "x64")
            for frames in (FRAMES + SHORT_FRAMES, SHORT_FRAMES)
        ]
        drawn, undrawn, *times = seconds_by_round(draw, lambda: c64.run(FRAMES), *peers)
    x64sc, x64 = (list(map(operator.sub, *times[at : at + 2])) for at in (0, 2))
    for title, ours, theirs, least in (
        ("every frame drawn, against x64sc", drawn, x64sc, 10),
        ("every frame drawn, against x64", drawn, x64, 2.5),
        ("nothing drawn, against x64sc", undrawn, x64sc, 25),
    ):
        detail = f"{_real_time(ours):,.0f} times real time against {_real_time(theirs):,.1f}"
        yield paired(title, ours, theirs, least, detail)
    few, many = peak_bytes(lambda: draw(200)), peak_bytes(draw)
    yield Figure("peak memory at ten times the frames", many / few, at_most=1.05)


def _vice(emulator: str, program: Program, frames: int, folder: Path) -> Callable[[], None]:
    c64 = C64()
    command = [emulator, "-console", "-default", "-warp", "+sound", "-drive8type", "0"]
    for name, span in IMAGES.items():
        (folder / name).write_bytes(c64.peek_bytes(*span, bank="rom"))
        command += [f"-{name}", str(folder / name)]
    (folder / "program.prg").write_bytes(program.to_prg())
    (folder / "start.txt").write_text(
        f"trace exec {c64.address_of('kernal_idle'):x}\n"
        f'command 1 "load \\"program.prg\\" 0; r pc={program.start:x}; disable 1"\n'
    )
    command += ["-moncommands", "start.txt", "-limitcycles", str(frames * CYCLES_PER_FRAME)]

    def job() -> None:
        # The cycle limit gives exit 1.
        ran = subprocess.run(command, cwd=folder, input=b"", capture_output=True, check=False)
        if b"cycle limit" not in ran.stdout or b"program.prg" not in ran.stdout:
            raise SystemExit(f"{emulator} did not run the program:\n{ran.stdout.decode()}")

    return job


def _real_time(seconds: list[float]) -> float:
    return FRAMES * CYCLES_PER_FRAME / CYCLES_PER_SECOND / statistics.median(seconds)
