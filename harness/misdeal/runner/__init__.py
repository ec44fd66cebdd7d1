"""A run. The command line, the API and the pytest plugin all start one here, and hear its events."""
