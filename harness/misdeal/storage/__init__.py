"""Files with a format number."""
