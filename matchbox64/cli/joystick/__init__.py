"""The jobs of `matchbox64 joystick`, each of which loads only what it needs."""
