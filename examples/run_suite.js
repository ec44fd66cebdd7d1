// Holds a parser to a suite, with nothing but Node 20. The parser speaks one JSON object a line.
//
//     misdeal corpus suite > suite.jsonl
//     node examples/run_suite.js suite.jsonl node examples/node_parser.js

"use strict";

const { spawnSync } = require("node:child_process");
const { readFileSync } = require("node:fs");
const { isDeepStrictEqual: same } = require("node:util");

const stop = (problem) => (console.error(problem), process.exit(2));
const parsed = (text) => text.split("\n").filter((line) => line.trim()).map((line) => JSON.parse(line.trim()));
process.on("uncaughtException", (error) => stop(error.message));

const [file, program, ...args] = process.argv.slice(2);
if (!program) stop("usage: node run_suite.js SUITE PROGRAM [ARGUMENT ...]");
const [header, ...cases] = parsed(readFileSync(file, "utf8"));
if (header?.format !== 1 || header.count !== cases.length) stop(`${file} is not a whole suite of format 1`);

const input = cases.map(({ op, request }, id) => `${JSON.stringify({ id, op, request })}\n`).join("");
const options = { input, encoding: "utf8", stdio: ["pipe", "pipe", "inherit"], maxBuffer: 2 ** 28, timeout: 6e5 };
const run = spawnSync(program, args, options);
const answers = parsed(run.stdout ?? stop(`cannot run ${program}: ${run.error.code}`));

// Seats may come in any order, pots may be empty or cut needlessly, and a seat with nothing may be left out.
const sorted = (seats) => seats.toSorted((a, b) => a - b);
const nonzero = (chips) => Object.fromEntries(Object.entries(chips).filter(([, amount]) => amount !== 0));
const knockouts = (all) => Object.fromEntries(Object.entries(all).map(([seat, by]) => [seat, sorted(by)]));
const pots = (all) => all.filter((pot) => pot.amount !== 0).reduce((merged, { amount, seats }) => {
  const before = same(merged.at(-1)?.seats, sorted(seats)) ? merged.pop().amount : 0;
  return [...merged, { amount: before + amount, seats: sorted(seats) }];
}, []);
const forms = { stacks: nonzero, bets: nonzero, knockouts, pots };
const differs = (name, given, right) =>
  name in forms ? given != null && !same(forms[name](given), forms[name](right)) : given !== undefined && given !== right;

const count = { passed: 0, failed: 0, skipped: 0 };
for (const [place, { id, title, expected }] of cases.slice(0, answers.length + 1).entries()) {
  const answer = { status: "no answer", ...answers[place] };
  const wrong = Object.keys(expected).find((name) => differs(name, answer[name], expected[name]));
  const result = answer.status === "unsupported" ? "skipped" : wrong ? "failed" : "passed";
  count[result] += 1;
  if (result !== "failed") continue;
  console.log(`${id}: ${title}\n  ${wrong}: ${JSON.stringify(answer[wrong])}, not ${JSON.stringify(expected[wrong])}`);
}
console.log(`Of ${cases.length} cases, ${count.passed} passed, ${count.failed} failed and ${count.skipped} were skipped.`);
process.exitCode = count.failed ? 1 : count.passed ? 0 : 2;
