"""The names for board games, grouped as in `matchbox64.names`."""

from matchbox64.clashes import refuse_clashes

refuse_clashes("asm", "roms", "learner")

from matchbox64.gym.board_games import BoardGameEnv as BoardGameEnv
