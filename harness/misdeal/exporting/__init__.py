"""One case in forms that need no misdeal: a curl command, a pytest test, or a PHH hand history."""
