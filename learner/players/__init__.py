"""Any player at all: making one of what a user gives, and asking it for moves."""
