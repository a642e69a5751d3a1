"""Documents become words, and words become counts."""
