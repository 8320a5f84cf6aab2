import { symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bytesOf } from "../../grader/core/data.ts";
import { GB } from "../../grader/core/units.ts";
import { loadProblem } from "../../grader/problem/load-problem.ts";
import type { Tree } from "../support/folders.ts";
import { sourceOf, testJudge } from "../support/judge.ts";
import { doubling, LIMITS, loadFiles, problemFolder, withYaml } from "../support/packages.ts";

const SCORING = `type: scoring\n${LIMITS}`;

describe("tests", () => {
  test("lie anywhere under data/, named anyhow, samples first", async () => {
    const { tests } = await loadFiles({
      "problem.yaml": LIMITS,
      ...doubling("2", "10", "more/big one", "sample/1", "secret/第一", ".hidden/1", "invalid_input/1"),
      "data/._2.in": "",
      "data/UP.IN": "1",
      "data/UP.OUT": "2",
    });
    expect(tests.map(({ name }) => name)).toEqual([
      "sample/1",
      "10",
      "2",
      "UP",
      "more/big one",
      "secret/第一",
    ]);
    expect(tests.filter(({ fullFeedback }) => fullFeedback)).toHaveLength(1);
  });

  test("take .ans, or else .out", async () => {
    const { tests } = await withYaml(LIMITS, { "data/1.out": "no", "data/2.in": "2", "data/2.out": "4" });
    expect(tests.map(({ answer }) => bytesOf(answer).toString())).toEqual(["2\n", "4"]);
  });

  test("with a BOM, CRLF or UTF-16 reach the program clean", async () => {
    const problem = await loadFiles({
      "problem.yaml": "\ufefflimits:\r\n  time_limit: 2\r\ncompare: { space_change_sensitive: true }\r\n",
      "data/1.in": "\ufeff1\r\n",
      "data/1.ans": "\ufeff2\r\n",
      "data/2.in": Buffer.from("\ufeff22\r\n", "utf16le"),
      "data/2.ans": Buffer.from("\ufeff3\r\n", "utf16le"),
    });
    const countsBytes = sourceOf({ "a.py": "import sys; print(len(sys.stdin.buffer.read()))" });
    expect(await (await testJudge()).judge(problem, countsBytes)).toMatchObject({ verdict: "AC" });
  });

  test("may be missing or unanswered while they are being written", async () => {
    const folder = problemFolder({
      "problem.yaml": SCORING,
      "data/secret/a/1.in": "",
      "data/secret/a/test_group.yaml": "max_score: 100",
    });
    expect((await loadProblem(folder, { allowIncomplete: true })).tests).toEqual([]);
  });

  test("may not be more than the limit", async () => {
    const folder = problemFolder({
      "problem.yaml": LIMITS,
      ...doubling(...Array.from({ length: 320 }, (_, i) => `all/${i}`)),
    });
    for (let i = 0; i < 320; i++) symlinkSync("all", join(folder, `data/${i}`));
    await expect(loadProblem(folder)).rejects.toThrow("holds more than 100,000 tests");
  });

  test("may not be larger than the limit, or broken links", async () => {
    const folder = problemFolder({ "problem.yaml": LIMITS, ...doubling("1") });
    symlinkSync("gone", join(folder, "data/0.in"));
    symlinkSync("..", join(folder, "data/loop"));
    await expect(loadProblem(folder)).rejects.toThrow("data/0.in: this test has no answer");
    writeFileSync(join(folder, "data/0.ans"), "");
    await expect(loadProblem(folder)).rejects.toThrow("data/0.in: this is a broken link");
    writeFileSync(join(folder, "data/gone"), "");
    expect((await loadProblem(folder)).tests).toHaveLength(2);
    // Sparse, so it takes no room.
    truncateSync(join(folder, "data/1.in"), 2 * GB);
    await expect(loadProblem(folder)).rejects.toThrow(
      "data/1.in: is 2 GB, and a test's file may be at most 1 GB",
    );
  });
});

describe("groups", () => {
  const grouped = (a: string, b: string, more: Tree = {}) =>
    loadFiles({
      "problem.yaml": SCORING,
      ...doubling("sample/1", "secret/a/1", "secret/b/deep/1"),
      "data/secret/a/test_group.yaml": a,
      "data/secret/b/test_group.yaml": b,
      ...more,
    });

  test("get the 2025-09 defaults", async () => {
    const { root, warnings } = await grouped(
      "max_score: 30",
      "max_score: 70\nscore_aggregation: sum\nrequire_pass: [sample, a]",
    );
    expect(warnings).toEqual([]);
    expect(root.children[1]).toMatchObject({
      scoring: { maxScore: 100, aggregation: "sum" },
      children: [
        { name: "secret/a", scoring: { maxScore: 30, aggregation: "pass-fail" } },
        {
          name: "secret/b",
          scoring: { aggregation: "sum", requirePass: ["sample", "secret/a"] },
          children: [{ name: "secret/b/deep/1" }],
        },
      ],
    });
  });

  test.each([
    ["max_score: 30", "max_score: 30", {}, "nobody can get full marks"],
    ["max_score: 30", "", {}, "it is worth 70"],
    [
      "max_score: 30",
      "max_score: 70\nrequire_pass: 0",
      { "data/secret/0/test_group.yaml": "max_score: 5" },
      "secret/0: this group has no tests",
    ],
    ["max_score: 30", "max_score: 70", doubling("secret/mine"), "mine.in: this test is in no group"],
  ])("warn of oddity %#", async (a, b, more, warning) => {
    expect((await grouped(a, b, more)).warnings).toEqual([expect.stringContaining(warning)]);
  });

  test.each([
    ["max_score: 60", "max_score: 60", {}, "adds up to 120"],
    [
      "require_pass: secret/b",
      "",
      {},
      'a/test_group.yaml:1: require_pass names "secret/b", which is not an earlier group',
    ],
    ["points: 3", "", {}, 'Write it as "max_score"'],

    ["", "", { "data/secret/b/deep/test_group.yaml": "max_score: 5" }, "cannot be nested"],
    ["", "", { "data/secret/b/deep/test_group.yml": "" }, "must be named test_group.yaml"],
    ["max_score: 60", "", { "problem.yaml": LIMITS }, 'max_score needs "type: scoring"'],
  ])("refuse fault %#", async (a, b, more, message) => {
    await expect(grouped(a, b, more)).rejects.toThrow(message);
  });
});

test("a scored problem with only samples is judged on them, with a warning", async () => {
  const problem = await loadFiles({
    "problem.yaml": SCORING,
    ...doubling("sample/1"),
    "data/secret/a/test_group.yaml": "max_score: 100",
  });
  expect(problem).toMatchObject({
    scored: false,
    maxScore: 100,
    warnings: [expect.stringContaining("only samples")],
  });
});
