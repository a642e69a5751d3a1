"""A model and its documents as one HTML page that needs no network."""
