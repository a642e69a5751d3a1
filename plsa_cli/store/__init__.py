"""The files that plsa writes: versioned, written whole or not at all, checked on load."""
