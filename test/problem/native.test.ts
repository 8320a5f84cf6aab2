import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { findProblems, loadProblems, siblingProblemNames } from "../../grader/problem/find-problems.ts";
import { loadProblem } from "../../grader/problem/load-problem.ts";
import { problemYamlSchema } from "../../grader/problem/metadata/problem-yaml.ts";
import { summarize } from "../../grader/problem/summary.ts";
import { grader } from "../support/cli.ts";
import { folderWith } from "../support/folders.ts";
import { doubling, LIMITS, problemFolder, withYaml } from "../support/packages.ts";

test("every key of problem.yaml reaches the problem", async () => {
  const problem = await withYaml(`name: 2048
limits: { time_limit: 2, time_factors: { Python3: 3 } }
compare: { case_sensitive: true, float_tolerance: 1e-6 }
cases: { header: count, lines: 2 }
languages: [c++, python]
aliases: [double, 01]
`);
  expect(problem).toMatchObject({
    name: "twice",
    title: "2048",
    format: "native",
    scored: false,
    maxScore: 100,
    limits: { timeFactors: { python: 3 } },
    cases: { header: "count", lines: 2 },
    languages: ["cpp", "python"],
    aliases: ["double", "01"],
    tests: [{ compare: { caseSensitive: true, floatAbsoluteTolerance: 1e-6, floatRelativeTolerance: 1e-6 } }],
  });
});

test("the JSON Schema describes every key", () => {
  const { properties = {} } = z.toJSONSchema(problemYamlSchema, { io: "input" });
  expect(Object.keys(properties)).toContain("limits");
  expect(Object.entries(properties).filter(([, key]) => !Object(key).description)).toEqual([]);
});

test.each([
  ["limits: { time_limit: 1,5 }", "Write numbers without commas."],
  ["author: A\nlimits: { time_limit: 1, memory:64 }", "Put a space after the colon."],
])("a slip in %s is not passed over", async (yaml, message) => {
  await expect(withYaml(yaml)).rejects.toThrow(message);
});

describe("a folder of problems", () => {
  const folder = problemFolder({
    "problem.yaml": LIMITS,
    ...doubling("1"),
    "../thrice/data/1.in": "",
    "../notes/a.txt": "",
    "../twice.zip": "",
  });

  test("is searched one level down", () => {
    expect(findProblems(dirname(folder))).toEqual([join(folder, "../thrice"), folder]);
    expect(findProblems(folder)).toEqual([folder]);
    expect(siblingProblemNames(folder)).toEqual(["thrice"]);
  });

  test("does not pass over one that lacks its problem.yaml", async () => {
    await expect(loadProblems(dirname(folder))).rejects.toThrow("thrice: there is no problem.yaml");
  });

  test("is not one problem, and an empty folder is none", async () => {
    await expect(loadProblem(dirname(folder))).rejects.toThrow("this is a set of problems");
    expect(() => findProblems(folderWith())).toThrow("there is no problem.yaml here");
  });
});

test("the summary has the statement with its pictures, and the samples as they are to be shown", async () => {
  const problem = await withYaml(`${LIMITS}constants: { max: 1_000 }`, {
    "statement.md": "Up to {{max}}. ![](a.png) ![](../secret.png){{nextsample}}",
    "a.png": "png",
    "../secret.png": "png",
    ...doubling("sample/1"),
    "data/sample/1.ans.statement": "two\n",
  });
  const { statement, samples } = summarize(problem, { withStatement: true });
  expect(statement).toEqual({
    format: "markdown",
    text: "Up to 1000. ![](a.png) ![](../secret.png)",
    images: { "a.png": "data:image/png;base64,cG5n" },
  });
  expect(samples).toEqual([{ name: "sample/1", input: "1\n", answer: "two\n" }]);
});

test.each([
  ["a missing folder", undefined, "no such file or folder"],
  ["broken YAML", { "problem.yaml": "limits: [\nname: x" }, "not valid YAML"],
  [
    "an unknown key",
    { "problem.yaml": `${LIMITS}difficulty: 3` },
    'problem.yaml:2: unknown key "difficulty"',
  ],
  [
    "a test without an answer",
    { "problem.yaml": LIMITS, "data/a/1.in": "" },
    "data/a/1.in: this test has no answer",
  ],
  ["no tests", { "problem.yaml": LIMITS }, "there are no tests"],
])("%s gets one line and exit status 2", async (_, files, message) => {
  const folder = files ? problemFolder(files) : join(folderWith(), "gone");
  const { exitCode, stderr } = await grader(["grade", folder, folderWith({ "ada.py": "print(2)" })]);
  expect([exitCode, stderr.split("\n")]).toEqual([2, [expect.stringContaining(message)]]);
});
