"""An HTTP service as a target."""
