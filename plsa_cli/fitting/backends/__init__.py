"""Where blocks of documents live and what works on them. No mathematics."""
