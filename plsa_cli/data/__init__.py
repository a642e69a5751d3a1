"""The values that everything passes around: counts, a corpus, a model, and checked settings."""
