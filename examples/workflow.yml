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

      - name: The build to compare with
        if: github.event_name == 'pull_request'
        uses: actions/checkout@v5
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base

      # Build or start the parser here, and the one in base/.

      - name: A short run that fails only on mistakes that the base does not make
        if: github.event_name == 'pull_request'
        uses: OWNER/misdeal@main
        with:
          cases: 20000
          against: "cmd:env -C base node parser.js"

      - name: A long run on a fresh seed
        if: github.event_name == 'schedule'
        uses: OWNER/misdeal@main
        with:
          time: 1800
          args: --workers 2
