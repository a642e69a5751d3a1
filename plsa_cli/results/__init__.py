"""A model, with or without its documents, as rows: words, mixtures, searches, trends and scores."""
