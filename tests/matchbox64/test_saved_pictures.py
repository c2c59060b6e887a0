import numpy as np
import pytest
from PIL import Image

from asm import assemble
from emulator.screen.picture import as_image
from matchbox64 import C64UnderTest
from matchbox64.testing.pictures import compare
from matchbox64_common.errors import InputError
from tests.support.vice import run_in_vice

# A character of each colour and a solid sprite, with no use of a font.
SCENE = """* = $0801
        !byte 11, 8, 0, 0, $9e, '2', '0', '6', '1', 0, 0, 0
        sei : ldx #0
-       lda #0 : sta $0400,x : sta $0500,x : sta $0600,x : sta $0700,x
        txa : sta $d800,x : sta $d900,x : sta $da00,x : sta $db00,x
        lda #$ff : sta $2000,x
        inx : bne -
        lda #$18 : sta $d018 : lda #$80 : sta $07f8
        lda #0 : sta $d020 : lda #1 : sta $d015 : sta $d027
        lda #100 : sta $d000 : sta $d001
        jmp *
"""


def showing_the_scene(folder, **settings):
    c64 = C64UnderTest(folder=folder, **settings)
    c64.load(assemble(SCENE))
    c64.start()
    c64.run(frames=1)
    return c64


@pytest.fixture
def c64(tmp_path):
    return showing_the_scene(tmp_path)


def test_a_missing_picture_fails_and_is_not_made(c64, tmp_path):
    with pytest.raises(AssertionError, match=r"no saved picture .*--c64-save-frames"):
        c64.assert_frame("a.png")
    assert not any(tmp_path.iterdir())


def test_a_difference_is_counted_placed_and_drawn(c64, tmp_path):
    showing_the_scene(tmp_path, save_frames=True).assert_frame("new/a.png")
    c64.poke(0xD027, 2)
    with pytest.raises(AssertionError) as failure:
        c64.assert_frame("new/a.png")
    failure.match(r"504 of 104,448 pixels .* x 108-131 and y 85-105\n.*colour 2 and not 1")
    sheet = np.array(Image.open(tmp_path / "new/a.diff.png").convert("L"))
    assert np.count_nonzero(sheet[:, 768:]) == np.count_nonzero(sheet[85:106, 876:900]) == 24 * 21
    c64.poke(0xD027, 1)
    c64.assert_frame("new/a.png")
    assert not (tmp_path / "new/a.diff.png").exists()


def test_saving_renews_a_picture_once_in_a_test(tmp_path):
    (tmp_path / "a.png").write_text("spoilt")
    c64 = showing_the_scene(tmp_path, save_frames=True)
    c64.assert_frame("a.png")
    c64.poke(0xD020, 2)
    with pytest.raises(AssertionError, match="differ"):
        c64.assert_frame("a.png")


def test_an_unknown_palette_checks_shapes_and_rough_colours(c64, tmp_path):
    image = as_image(c64.frame())
    image.putpalette([abs(level - 12) for level in image.getpalette()])
    image.save(tmp_path / "a.png")
    c64.assert_frame("a.png")
    before = c64.snapshot()
    c64.poke(0xD027, 2)
    with pytest.raises(AssertionError, match=r"^504 "):
        c64.assert_frame("a.png")
    c64.restore(before)
    c64.poke(0xD020, 4)  # the same shapes
    with pytest.raises(AssertionError, match="4 and"):
        c64.assert_frame("a.png")


@pytest.mark.parametrize(("saved", "shown"), [((11, 0), (12, 0)), ((11, 12), (12, 11))])
def test_a_near_shade_does_not_pass_in_an_unknown_palette(tmp_path, saved, shown):
    halves = np.arange(384 * 272).reshape(272, 384) % 2
    image = as_image(np.array(saved, np.uint8)[halves])
    image.putpalette([0] * 33 + [0x70] * 3 + [0x80] * 3)
    image.save(tmp_path / "a.png")
    with pytest.raises(InputError, match=r"unknown palette.* may be colour 1[12] or 1[125]"):
        compare(np.array(shown, np.uint8)[halves], tmp_path / "a.png")


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [(), ("-VICIImodel", "6569")])
def test_a_screenshot_from_vice_is_read_by_colour_number(c64, tmp_path, options):
    picture = run_in_vice(assemble(SCENE).to_prg(), tmp_path, options=options).screenshot
    c64.assert_frame(picture)
    c64.poke(0xD020, 11)
    with pytest.raises(AssertionError, match="colour 11 and not 0"):
        c64.assert_frame(picture)


def test_what_cannot_be_a_frame_is_refused(c64, tmp_path):
    (tmp_path / "text.png").write_text("no")
    Image.new("RGB", (384, 247)).save(tmp_path / "ntsc.png")
    Image.linear_gradient("L").resize((384, 272)).save(tmp_path / "blurred.png")
    for name, message in ("text.png", "not a PNG"), ("blurred.png", "has 16"), ("a.asm", ".png"):
        with pytest.raises(InputError, match=message):
            c64.assert_frame(name)
    with pytest.raises(AssertionError, match=r"384 x 247.*check the model"):
        c64.assert_frame("ntsc.png")
