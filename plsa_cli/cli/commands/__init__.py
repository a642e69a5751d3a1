"""A module a command. Each parses, calls the library and prints."""
