"""What KickAssembler, 64tass and Oscar64 say of a program. Each is a `Reader` in `asm.labels`."""
