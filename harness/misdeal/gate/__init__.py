"""Pass or fail, from evidence alone. How mismatches are grouped or shrunk has no say here."""
