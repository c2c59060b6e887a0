"""Finding a game's score and lives by how its bytes behave. `likely.py` is the way in."""
