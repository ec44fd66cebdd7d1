"""Reading and writing text: files as people save them, JSON as they paste it, output that drives nothing."""
