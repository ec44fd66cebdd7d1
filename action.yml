name: misdeal
description: Fuzz a poker request parser against the betting rules.

inputs:
  seed:
    description: With cases, makes the run repeatable. Empty for a fresh seed.
    default: ""
  cases:
    description: How many cases to generate.
    default: ""
  time:
    description: How many seconds to generate for.
    default: ""
  against:
    description: An old build as KIND:VALUE. For a pull request, "git:" and its base's commit, which is fetched.
    default: ""
  args:
    description: More flags for misdeal fuzz, quoted as in a shell. The target comes from the config unless it is here.
    default: ""
  working-directory:
    description: Where the config is.
    default: "."
  artifact:
    description: The name under which the reports and new cases are uploaded. Give each job of a matrix its own.
    default: misdeal

runs:
  using: composite
  steps:
    - name: A Python for misdeal, apart from the job's
      id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false

    - name: Install misdeal
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: '"$PYTHON" -m venv "$RUNNER_TEMP/misdeal" && "$RUNNER_TEMP/misdeal/bin/pip" install -q "$GITHUB_ACTION_PATH"'

    - name: Fuzz
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs go through the environment, and are split without a shell, so that they stay text.
      env:
        SEED: ${{ inputs.seed }}
        CASES: ${{ inputs.cases }}
        TIME: ${{ inputs.time }}
        AGAINST: ${{ inputs.against }}
        ARGS: ${{ inputs.args }}
      run: |
        out=misdeal-reports
        mkdir -p "$out"
        rm -f "$out"/{report.json,junit.xml,report.html,summary.md}
        own=$RUNNER_TEMP/misdeal/bin/python
        # Unless the config names another, a --py target runs in the job's Python, where its dependencies are.
        MISDEAL_PYTHON=$(command -v python || command -v python3 || true)
        export MISDEAL_PYTHON
        # A checkout has only the commit under test. If the fetch fails, misdeal says what is missing.
        revision=${AGAINST:+${AGAINST#git:}}
        if [ "$revision" != "${AGAINST:-}" ] && ! git cat-file -e --end-of-options "$revision" 2>/dev/null; then
          git fetch --quiet --no-tags --depth=1 --end-of-options origin "$revision" || true
        fi
        "$own" -P -c 'import os, shlex; print(*shlex.split(os.environ["ARGS"]), sep="\n")' > "$out/.args"
        flags=()
        while IFS= read -r flag; do [ -z "$flag" ] || flags+=("$flag"); done < "$out/.args"
        status=0
        "$own" -P -m misdeal fuzz ${SEED:+--seed "$SEED"} ${CASES:+--cases "$CASES"} ${TIME:+--time "$TIME"} \
          ${AGAINST:+--against "$AGAINST"} \
          --report "$out/report.json" --junit "$out/junit.xml" --html "$out/report.html" \
          --markdown "$out/summary.md" ${flags[@]+"${flags[@]}"} || status=$?
        [ ! -f "$out/summary.md" ] || cat "$out/summary.md" >> "$GITHUB_STEP_SUMMARY"
        exit "$status"

    # The upload takes no path with "..", and the corpus may be anywhere.
    - name: Gather the reports and the cases found
      if: always()
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: |
        kept=$RUNNER_TEMP/misdeal-artifact
        rm -rf "$kept"
        mkdir -p "$kept/corpus/regressions"
        [ -f misdeal-reports/report.json ] || exit 0
        cp -R misdeal-reports "$kept"
        "$RUNNER_TEMP/misdeal/bin/python" -P - "$kept/corpus/regressions" <<'PYTHON'
        import json, pathlib, shutil, sys
        for finding in json.loads(pathlib.Path("misdeal-reports/report.json").read_bytes())["findings"]:
            if finding["file"]:
                shutil.copy(finding["file"], sys.argv[1])
        PYTHON

    - name: Keep them
      if: always()
      uses: actions/upload-artifact@v6
      with:
        name: ${{ inputs.artifact }}
        path: ${{ runner.temp }}/misdeal-artifact
        if-no-files-found: ignore
