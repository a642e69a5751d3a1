"""The largest things that plsa takes."""

MAX_TOPICS = 10_000
MAX_WORDS = 20_000_000
MAX_COUNT = 1e15
MAX_NAME_LENGTH = 2_000  # characters in an id, a label or a word of a vocabulary file
