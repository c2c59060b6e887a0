"""Playing a program that nobody has described, to find its scenes and its faults.

The method is Go-Explore's: keep the states that showed something new, and go on from them. From a
state, a rollout plays at random, and a search tries each input in turn. `run.py` is the way in.
"""
