"""Folders, and the files in them that are one document each."""
