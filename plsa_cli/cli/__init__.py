"""The command line: the only package that knows Click and rich, or prints.

`--help` loads every command's module, so each imports NumPy and the library inside its body.
"""
