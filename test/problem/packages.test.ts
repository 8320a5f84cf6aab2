import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bytesOf } from "../../grader/core/data.ts";
import { loadProblem } from "../../grader/problem/load-problem.ts";
import { parseIni } from "../../grader/problem/metadata/domjudge.ts";
import { compareOptions, flagsOfOptions, splitFlags } from "../../grader/problem/metadata/validator-flags.ts";
import type { Tree } from "../support/folders.ts";
import { CURRENT, doubling, LIMITS, loadFiles, problemFolder } from "../support/packages.ts";
import { LEGACY, load, outcomes, RIGHT, TESTS, wrongOn } from "./doubling-package.ts";

test.each<[string, Tree, string]>([
  [`${LIMITS}license: cc0`, {}, "native"],
  [`${LIMITS}validator_flags:`, { "problem_statement/problem.tex": "" }, "legacy"],
  [LIMITS, { "data/secret/testdata.yaml": "" }, "legacy"],
  ["limits: { time_limit: 1, time_multiplier: 3 }", {}, "legacy"],
  ["", { ".timelimit": "1" }, "legacy"],
  [`${LIMITS}problem_format_version: legacy-icpc`, {}, "legacy"],
  [`${LIMITS}problem_format_version: 2023-07-draft\noj_tags: [a]\nkeywords:`, {}, "2025-09"],
])("format %# is told", async (yaml, more, format) => {
  expect((await load(yaml, more)).format).toBe(format);
});

test.each<[string, Tree, string]>([
  [`${LIMITS}problem_format_version: 2031-01`, {}, 'version "2031-01" is not supported'],
  [`${CURRENT}type: submit-answer`, {}, "submit-answer problems are not supported"],
  [`${CURRENT}type: interactve`, {}, 'Did you mean "interactive"?'],
  [`${CURRENT}type: interactive`, {}, '"interactive" needs a validator'],
  [`${CURRENT}constant: { a: 1 }`, {}, 'problem.yaml:4: unknown key "constant". Did you mean "constants"?'],
  [
    CURRENT,
    { "data/secret/test_group.yaml": "static_validation_score: 5" },
    "static validators are not supported",
  ],
  [
    CURRENT,
    { "data/secret/1.yaml": "output_validator_args: [float_tolerence, 1]" },
    '1.yaml:1: the default output validator has no flag "float_tolerence"',
  ],
  [
    `${CURRENT}type: scoring`,
    { ...doubling("secret/a/1"), "data/secret/a/test_group.yaml": "max_score: 100" },
    "lies beside groups",
  ],
  [
    `${CURRENT}type: scoring`,
    { ...doubling("secret/a/1"), "data/secret/a/test_group.yaml": "" },
    "this group is unbounded",
  ],
  [`${LEGACY}validation: custom`, {}, '"custom" needs a validator'],
  [`${LEGACY}grading: { objective: min }`, {}, '"objective: min" is not supported'],
  [LEGACY, { "data/testdata.yaml": "grading: custom" }, "custom graders"],
  [
    LEGACY,
    { "data/testdata.yaml": "grader_flags: always_accept" },
    "always_accept is not supported in a pass-fail problem",
  ],
  [`${LEGACY}type: scoring`, { "data/testdata.yaml": "range: 100" }, "range must be"],
  [LEGACY, { "domjudge-problem.ini": "special_compare = mine" }, "names a script on a DOMjudge server"],
  [LEGACY, { ".timelimit": "3\n" }, ".timelimit: the time limit is 3000 ms here, but 1000 ms in"],
  [`${LIMITS}checker: ../other.py`, { "../other.py": "" }, "is not in the problem's folder"],
  [
    `${LIMITS}checker: check.cpp`,
    { "check.cpp": '#include "testlib.h"' },
    "testlib.h, which the package lacks",
  ],
])("unsupported or faulty package %# is refused by name", async (yaml, more, message) => {
  await expect(load(yaml, more)).rejects.toThrow(message);
});

describe("a legacy package", () => {
  test("appends each group's inherited flags to the problem's", async () => {
    const problem = await load(`${LEGACY}validator_flags: float_tolerance 1E-2`, {
      "problem_statement/problem.en.tex": "\\problemname{Twice As Much}",
      "data/secret/testdata.yaml": "output_validator_flags: case_sensitive\ninput_validator_flags: n=5 -x",
      "data/secret/deep/testdata.yaml": "on_reject: continue",
      ...doubling("secret/deep/1", "secret/not legal", "fuzz/1"),
    });
    expect(problem.title).toBe("Twice As Much");
    expect(problem.tests).toMatchObject([
      { name: "sample/1", compare: { floatRelativeTolerance: 0.01 } },
      { name: "secret/1" },
      {
        name: "secret/deep/1",
        compare: { caseSensitive: true, floatAbsoluteTolerance: 0.01 },
        inputValidatorArgs: ["n=5", "-x"],
      },
    ]);
    expect(problem.warnings).toEqual([
      expect.stringContaining("not legal.in: ignored"),
      expect.stringContaining("fuzz: not judged"),
    ]);
    expect(await outcomes(problem, `${RIGHT.slice(0, -1)} + 0.001)`, `${RIGHT.slice(0, -1)} + 0.1)`)).toEqual(
      ["AC 100", "WA 0"],
    );
  });

  test.each([LEGACY, CURRENT])(
    "scores subtasks by the default grader, whatever version it declares",
    async (yaml) => {
      const problem = await loadFiles({
        "problem.yaml": `${yaml}type: scoring`,
        ...doubling("sample/1", "secret/a/1", "secret/a/2", "secret/b/1"),
        "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 +inf",
        "data/secret/testdata.yaml": "grader_flags: first_error accept_if_any_accepted",
        "data/secret/a/testdata.yaml": "on_reject: break\naccept_score: '40'\ngrader_flags: min",
        "data/secret/b/testdata.yaml": "accept_score: 60\ngrader_flags: min",
      });
      expect(problem.maxScore).toBe(100);
      expect(await outcomes(problem, RIGHT, wrongOn(3), wrongOn(1))).toEqual(["AC 100", "WA 60", "WA 100"]);
    },
  );

  test("passes a validator the problem's flags and then the group's, quotes held together", async () => {
    const more = { "output_validators/v.py": "", "data/secret/testdata.yaml": "output_validator_flags: 1.0" };
    const { tests } = await load(`${LEGACY}validation: custom\nvalidator_flags: --say "two words"`, more);
    expect(tests.map(({ outputValidatorArgs }) => outputValidatorArgs)).toEqual([
      ["--say", "two words"],
      ["--say", "two words", "1.0"],
    ]);
  });

  test("may have the oldest key for flags, and is warned of keys in the wrong place", async () => {
    const { tests, warnings } = await load(`${LIMITS}validator: float_tolerance 0.5\nmemory: 64`);
    expect(tests[0]?.compare.floatAbsoluteTolerance).toBe(0.5);
    expect(warnings).toEqual([expect.stringContaining('problem.yaml:3: "memory" is ignored here')]);
  });

  test("takes its best score from the range where the validator scores", async () => {
    const more = { "output_validators/v.py": "", "data/testdata.yaml": "range: 0 250" };
    expect(await load(`${LEGACY}type: scoring\nvalidation: custom score`, more)).toMatchObject({
      validatorScores: true,
      maxScore: 250,
    });
  });
});

test("a draft's groups share what is left", async () => {
  const problem = await loadFiles({
    "problem.yaml": `problem_format_version: 2023-07-draft\ntype: scoring\n${LIMITS}`,
    ...doubling("secret/a/1", "secret/b/1", "secret/c/1"),
    "data/secret/a/testdata.yaml": "scoring: { score: 30, aggregation: min }",
  });
  expect(await outcomes(problem, wrongOn(1), wrongOn(2))).toEqual(["WA 70", "WA 65"]);
});

test("a 2025-09 package gives tests their arguments and files, and programs their includes and constants", async () => {
  const problem = await loadFiles({
    "problem.yaml": `${CURRENT}constants: { factor: 2, pad: { value: 007 } }`,
    "include/python3/given.py": "FACTOR = {{factor}}; SETS = '{{other}}'",
    "data/secret/test_group.yaml": "args: [{{pad}}, 1.0]",
    "data/secret/1.in": "",
    "data/secret/1.ans": "2 007 1.0 one",
    "data/secret/1.files/extra.in": "one",
    "data/secret/2.in": "",
    "data/secret/2.ans": "2 own two",
    "data/secret/2.yaml": "args: [own]\nfull_feedback: true\nhint: Look.",
    "data/secret/2.files/extra.in": "two",
  });
  expect(problem.tests.map(({ fullFeedback }) => fullFeedback)).toEqual([false, true]);
  expect(bytesOf(problem.include.python?.[0]?.data ?? Buffer.alloc(0)).toString()).toContain("{{other}}");
  const program = "import sys, given; print(given.FACTOR, *sys.argv[1:], open('extra.in').read())";
  expect(await outcomes(problem, program, "print(2)")).toEqual(["AC 100", "WA 0"]);
});

test("a package's links may lead inside it, and outside only to headers", async () => {
  const folder = problemFolder({
    "problem.yaml": CURRENT,
    ...TESTS,
    "output_validator/a.cc": "",
    "../v.h": "",
    "../far.in": "",
  });
  symlinkSync("../../v.h", join(folder, "output_validator/v.h"));
  for (const ending of ["in", "ans"])
    symlinkSync(`../sample/1.${ending}`, join(folder, `data/secret/2.${ending}`));
  expect((await loadProblem(folder)).tests).toHaveLength(3);
  symlinkSync("../../../far.in", join(folder, "data/secret/3.in"));
  await expect(loadProblem(folder)).rejects.toThrow("3.in: this link leads outside the package");
});

test("flags, settings and options are read as they were written", () => {
  const words = fc.array(fc.stringMatching(/^[a-z =;-]*$/));
  fc.assert(
    fc.property(
      words,
      (all) => void expect(splitFlags(all.map((word) => `"${word}"`).join(" "))).toEqual(all),
    ),
  );
  const text = fc.stringMatching(/^[a-z][a-z;= ]*[a-z]$/);
  fc.assert(fc.property(text, (value) => parseIni(`; c\nname = "${value}"`).get("name")?.value === value));
  const tolerance = fc.double({ min: 0, max: 10, noNaN: true });
  const options = fc.record(
    {
      caseSensitive: fc.constant(true),
      floatAbsoluteTolerance: tolerance,
      floatRelativeTolerance: tolerance,
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(options, (stated) => void expect(compareOptions(flagsOfOptions(stated))).toEqual(stated)),
  );
});
