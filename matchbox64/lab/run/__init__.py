"""The Run view: any program, played at a C64's own speed."""
