"""The calls that take any game or brain: train, evaluate, load and export."""
