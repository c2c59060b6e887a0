; A program that only trains, around a learner that a user has written.

        !source "learners/standalone.asm"
        !source "learners/own.asm"
