"""A run's report as files: JSON, JUnit XML, Markdown and HTML."""
