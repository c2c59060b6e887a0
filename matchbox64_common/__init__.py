"""What every package shares: errors, numbers, safe files, and the envelope of stored formats."""

__version__ = "0.3.0"
