"""Faults that lie where short plays from the first states would not come."""

import pytest

from emulator import EmulationError
from emulator.input.switches import Switches
from emulator.playtest.moves import NOTHING, Move, after_frames, frames_in
from emulator.playtest.player import Player, Rules, State
from emulator.playtest.run import playtest
from emulator.playtest.shrinking import Starts
from tests.support.small_games import game, loaded, packed

# It counts frames of play, through every game, and no count of lives gets that far.
AFTER_MANY_GAMES = """
        inc ticks : bne + : inc ticks + 1 : lda ticks + 1 : cmp #20 : bne +
bug     !byte 2
+
"""
# One frame in 256 is fatal, by the stick's luck, but the scene goes on for 200 more.
SURVIVAL = """
        lda #3 : sta lives
        lda dying : beq + : dec dying : bne ++ : lda #0 : sta ticks + 1 : jmp over
+       lda luck : asl : asl : sec : adc luck : eor stick : adc ticks + 1 : sta luck
        bne + : lda #200 : sta dying
+       inc ticks : bne ++ : inc ticks + 1 : lda ticks + 1 : cmp #10 : bne ++
bug     !byte 2
++
"""
MORE = "ticks !word 0\nluck !byte 1\ndying !byte 0"


def faults_in(extra, **options):
    found = playtest(loaded(game(extra=extra, more=MORE)), **options)
    return [(fault.location.name, fault.repeats) for fault in found.faults]


@pytest.mark.slow
def test_one_sitting_goes_on_from_game_to_game_and_its_script_is_short():
    program = game(extra=AFTER_MANY_GAMES, more=MORE)
    [fault] = playtest(loaded(program), minutes=8).faults
    assert (fault.location.name, fault.repeats) == ("bug", True)
    assert fault.script.count("wait") < 10
    with pytest.raises(EmulationError, match="JAM"):
        loaded(program).do(fault.script)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_deaths_are_taken_back_until_a_game_outlasts_luck(seed):
    """Random play survives these 2,560 frames in about one game of 10,000."""
    assert faults_in(SURVIVAL, seed=seed) == [("bug", True)]


@pytest.mark.parametrize(("goal", "frames"), [("level", 20), ("ticks+1", 1_305)])
def test_a_way_leaves_out_earlier_games_unless_they_are_needed(goal, frames):
    """The high byte of `ticks` is set after 1,024 frames of play, in the second game."""
    counting = "inc ticks : lda ticks : bne + : dec luck : bpl + : inc ticks + 1\n+"
    c64 = loaded(game(extra=counting, more=MORE.replace("byte 1", "byte 3")))
    c64.do(())
    player = Player(Rules.of(c64))
    start, fire = State.of(c64), Switches(joy2=0x10)
    moves = (Move(NOTHING, 5), Move(fire, 1_300))

    def trial(moves):
        player.play(*moves)
        return player.c64.peek(goal) == 1

    guess = moves[:1] + after_frames(moves, 1_290)
    kept = Starts(start, start).shrink(player, trial, [guess, moves], frames=0)
    assert frames_in(kept) == frames


def test_moves_that_did_nothing_become_waits_even_with_no_time_to_try_each():
    """It unpacks for about 220 frames, and then its title heeds only fire."""
    c64 = loaded(packed(game()))
    c64.do(())
    player, start = Player(Rules.of(c64)), State.of(c64)
    wobble = tuple(Move(Switches(joy2=1 << way), 5) for way in range(4))
    moves = (*wobble * 20, Move(Switches(joy2=0x10), 5), Move(NOTHING, 5), *wobble * 5)

    def trial(moves):
        player.play(*moves)
        return player.c64.peek(game().labels["level"]) == 1

    kept = Starts(start, start).shrink(player, trial, [moves], frames=1)
    assert len(kept) < 10 and frames_in(kept) == frames_in(moves)
    player.resume(start)
    assert trial(kept)
