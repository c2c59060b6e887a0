"""The lab runs no user's file."""

import pytest

from learner import Hexapawn, train
from learner.learners.textbook import TD
from matchbox64.lab.kept import KeptBrains
from matchbox64.lab.learn import LearnView
from matchbox64.lab.memory import MemoryView
from matchbox64.lab.trainers import Trainers
from matchbox64_common.errors import InputError


def test_a_files_name_is_not_a_learner_or_an_opponent(tmp_path):
    (tmp_path / "mine.py").write_text("1 / 0")
    name = f"{tmp_path / 'mine.py'}:Mine"
    with pytest.raises(InputError, match="there is no learner"):
        MemoryView(KeptBrains()).load("noughts", name)
    with pytest.raises(InputError, match="there is no opponent"):
        LearnView(Trainers(), KeptBrains(), bool).configure(name, "both", False, "4", "3,1,-1", 0)


def test_the_brain_of_a_users_learner_is_refused_with_the_reason():
    class Mine(TD):
        pass

    brain = train(Hexapawn(), learner=Mine, games=0).brain
    with pytest.raises(InputError, match="no code of yours, which Mine needs"):
        LearnView(Trainers(), KeptBrains(), bool).adopt(brain.dumps().encode(), "mine.json")
