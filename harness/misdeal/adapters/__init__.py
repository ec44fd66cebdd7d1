"""Adapters for the solver's other request parsers. They use only public names, so they can be copied."""
