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
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      # Build or start the parser here. The config's build command does the same for the base.

      - name: A short run that fails only on what is worse than in the base
        if: github.event_name == 'pull_request'
        uses: OWNER/misdeal@main
        with:
          cases: 20000
          against: git:${{ github.event.pull_request.base.sha }}

      - name: A long run on a fresh seed
        if: github.event_name == 'schedule'
        uses: OWNER/misdeal@main
        with:
          time: 1800
          args: --workers 2
