"""A model set beside its documents: their mixtures, their passages and their columns."""
