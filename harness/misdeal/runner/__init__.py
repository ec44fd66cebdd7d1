"""The parts of a run that follow its findings."""
