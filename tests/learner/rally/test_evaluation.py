"""The verdict on a brain, against the 6502's own play, and the targets that training must meet."""

import itertools
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from learner import Rally, evaluate, load, train
from learner.rally import evaluation, menace
from learner.rally.opponents import Chaser, Machine, Person
from learner.rally.referee import play_match
from learner.rally.rules import Shot, court_rules
from tests.learner.rally.test_library import MENACE_SAMPLE, SAMPLE
from tests.roms.rally.cabinet import loaded

GAME, SHOTS, OUT = Rally(), 21_760, 128
slow = pytest.mark.slow


def with_boxes(boxes):
    """Each is the beads of some colours. The last is the waiting box."""
    table = bytes(box.get(colour, OUT) for box in boxes for colour in range(25))
    return replace(GAME.blank_brain(), table=table)


def missed_on_the_6502(brain, start):
    court, missed = brain.court(), 0
    for shot in court_rules().all_shots():
        court.begin_match(start, 1)
        x = court.receive(*shot)
        assert x == court_rules().x_after(shot, court_rules().frames_up(shot.speed))
        missed += court.c64.call("bat_meets_ball", x=0).carry
    return missed


@slow
def test_the_exact_count_is_what_the_6502_misses_of_every_shot():
    chance = Random(0)
    near = [
        box.beads.index(max(box.beads)) + chance.randint(-3, 3) for box in load(MENACE_SAMPLE).boxes
    ]
    brain = with_boxes([*({min(max(colour, 0), 24): 1} for colour in near), {3: 1}])
    assert evaluation.shot_count() == SHOTS
    assert brain.shots_missed() == missed_on_the_6502(brain, start=18) > 1000


def test_each_pair_of_beads_counts_by_its_chance():
    def missed(colours, waits):
        return with_boxes([colours] * 172 + [waits]).shots_missed()

    colours, waits = {2: 3, 20: 1}, {0: 1, 12: 4}
    pairs = itertools.product(colours.items(), waits.items())
    assert 20 * missed(colours, waits) == sum(
        n * m * missed({colour: 1}, {wait: 1}) for (colour, n), (wait, m) in pairs
    )


def test_the_exact_share_lies_in_the_interval_of_the_6502s_own_draws():
    brain = train(GAME, games=3500, curve=False).brain
    low, high = evaluate(GAME, brain, games=4000).interval
    assert low < 1 - brain.shots_missed() / SHOTS < high


@pytest.mark.parametrize(("colour", "ready"), [(9, False), (10, True), (14, True), (15, False)])
def test_a_proof_needs_a_waiting_place_that_is_always_reached(colour, ready):
    brain = with_boxes([{0: 1}] * 172 + [{colour: 1}])
    court, reached = brain.court(), set()
    for wall in 0, 144:
        court.begin_match(wall, 1)
        court.wait(28)
        reached.add(court.bat)
    assert brain.is_always_ready() == (reached == {6 * colour}) == ready


def test_practice_can_empty_no_box_so_a_proof_lasts():
    """Each box has a place from which even the short bat meets all of its shots."""
    rules, trim = court_rules(), menace.BUILD.symbol("BAT_TRIM")
    number, goal, landing, _ = menace._shots()
    risky = np.zeros((172, 25), bool)
    np.logical_or.at(risky, number, abs(landing - goal - rules.centred) > rules.reach - trim)
    assert not risky.all(axis=1).any()
    walk = rules.frames_up(15) - menace.BUILD.symbol("FIRST_HESITATION")
    assert walk * rules.bat_speed >= rules.middle  # so the waiting box keeps the middle


def test_the_referees_rules_are_the_games():
    c64, rules = loaded(), court_rules()
    c64.poke("player_x", 60)
    for x in range(170):
        c64.poke("ball_x", x)
        c64.poke("ball_speed", speed := x % 16)
        met = c64.call("bat_meets_ball", x=1)
        assert rules.meets(x, 60) != met.carry
        if not met.carry:
            c64.call("return_ball", a=met.a)
            heading, *course = map(c64.peek, ["ball_heading", "ball_slope", "ball_speed"])
            shot = Shot(x, bool(heading), *course)
            assert rules.rebound(x, 60, speed) == shot
            c64.poke("ball_depth", 0)
            frames = next(n for n in itertools.count(1) if c64.call("move_ball_down").carry)
            assert frames == rules.frames_down(shot.speed)
            assert c64.peek("ball_x") == rules.x_after(shot, frames)


@pytest.mark.parametrize(
    ("side", "shot", "returns"),
    [
        (Chaser(0), Shot(85, False, 2, 0), True),
        (Chaser(12), Shot(85, False, 1, 8), False),
        (Chaser(0), Shot(0, False, 2, 15), False),  # it crosses faster than a bat
        (Person(12), Shot(0, False, 2, 15), True),
        (Person(12), Shot(130, False, 0, 15), False),  # the corner is too far after 12 frames
    ],
)
def test_each_scripted_player_has_its_weakness(side, shot, returns):
    side.begin_match(Random(0))
    assert court_rules().meets(side.receive(shot), side.bat) == returns


def test_two_players_who_cannot_miss_leave_the_match_unfinished(monkeypatch):
    monkeypatch.setattr("learner.rally.referee.LONGEST_RALLY", 30)
    sides = tuple(Machine(load(MENACE_SAMPLE).court()) for _ in range(2))
    assert play_match(sides, Random(0)) == [0, 0]


@slow
@pytest.mark.parametrize("seed", range(20))
def test_two_minutes_of_a_c64_make_a_winner(seed, monkeypatch):
    monkeypatch.setattr(evaluation, "MATCHES", 5)
    training = train(GAME, games=12_000, seed=seed, curve=False)
    verdict = evaluate(GAME, training, seed=seed)
    assert training.c64_seconds < 120
    assert verdict.rate > 0.9995
    assert [record.won for record in verdict.matches] == [5] * 4


@slow
def test_boxes_is_judged_on_the_6502_and_loses_to_a_person(monkeypatch):
    monkeypatch.setattr(evaluation, "MATCHES", 5)
    verdict = evaluate(GAME, SAMPLE)
    assert 0.85 < verdict.rate < 0.95 and not verdict.unbeatable
    assert [record.won for record in verdict.matches[1:3]] == [5, 0]


@slow
def test_the_manuals_best_fixed_tables():
    def by_side(*moves):
        """0 is stay, 1 ahead and 2 back."""
        table = bytes(255 * (moves[box % 8] == move) for move in range(3) for box in range(1024))
        return replace(load(SAMPLE), table=table)

    assert by_side(2, 2, 0, 1, 1, 1, 1, 0).shots_missed() == 4061
    low, high = evaluate(GAME, by_side(2, 2, 0, 0, 1, 1, 1, 1), games=10_000).interval
    assert low < 0.974 < high

    rules, hits = court_rules(), np.zeros((43, 4, 25), int)
    for shot in rules.all_shots():
        x = rules.x_after(shot, rules.frames_up(shot.speed))
        met = [rules.meets(x, place) for place in range(0, 145, 6)]
        box = (169 - shot.x if shot.leftward else shot.x) // 4, shot.slope
        hits[box] += met[::-1] if shot.leftward else met
    best = [hits.sum(unseen).max(-1).sum() / SHOTS for unseen in (0, 1)]
    assert best == pytest.approx([0.428, 0.456], abs=5e-4)
