"""Tables: their cells, their columns, and their rows as documents."""
