; Every learner that a finished game can show, a line for each. The define LEARNER picks one.

LEARNER_MENACE     = 0 : !if LEARNER = LEARNER_MENACE     { !source "games/brains/menace.asm" }
LEARNER_JOY        = 1 : !if LEARNER = LEARNER_JOY        { !source "games/brains/joy.asm" }
LEARNER_AFTERSTATE = 2 : !if LEARNER = LEARNER_AFTERSTATE { !source "games/brains/afterstate.asm" }
LEARNER_TINY       = 3 : !if LEARNER = LEARNER_TINY       { !source "games/brains/tiny.asm" }
LEARNER_OWN        = 4 : !if LEARNER = LEARNER_OWN        { !source "games/brains/own.asm" }
