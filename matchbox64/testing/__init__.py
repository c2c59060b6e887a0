"""The `c64` fixture and its machine. pytest loads this everywhere, so it imports no library."""
