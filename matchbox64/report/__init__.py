"""A playtest as one HTML page that stands alone."""
