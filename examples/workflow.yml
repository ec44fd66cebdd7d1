# Copy to .github/workflows/misdeal.yml, and put the owner of your misdeal repository in place of OWNER.
name: misdeal

on:
  pull_request:
  schedule:
    - cron: "17 3 * * *"

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"

      # Build or start the parser here.

      - name: A short run, the same every time
        if: github.event_name == 'pull_request'
        uses: OWNER/misdeal@main
        with:
          seed: 1
          cases: 20000

      - name: A long run on a fresh seed
        if: github.event_name == 'schedule'
        uses: OWNER/misdeal@main
        with:
          time: 1800
          args: --workers 2
