import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { TempSpace } from "../../grader/core/temp-space.ts";
import { loadProblems } from "../../grader/problem/find-problems.ts";
import { loadProblem } from "../../grader/problem/load-problem.ts";
import { folderWith, type Tree } from "../support/folders.ts";
import { CURRENT } from "../support/packages.ts";
import { type RawEntry, rawZip } from "../support/zips.ts";
import { outcomes, RIGHT, TESTS, wrongOn } from "./doubling-package.ts";

describe("a zip", () => {
  const temp = new TempSpace(folderWith());
  const entriesOf = (files: Tree, prefix = "") =>
    Object.entries(files).map(([name, content]) => ({ name: prefix + name, content: Buffer.from(content) }));
  const link = (name: string, content: string) => ({ name, content, mode: 0o120777 });
  const PLAIN = { "problem.yaml": CURRENT, ...TESTS };

  function zipped(entries: RawEntry[]) {
    const path = join(folderWith(), "double.zip");
    writeFileSync(path, rawZip(entries));
    return path;
  }

  test("from DOMjudge is named after the file and judged", async () => {
    const ini =
      "name = 'Twice; again'\r\ntimelimit=\"2.5\"\r\nshort-name = B ; on the scoreboard\r\nspecial_run = ''";
    const problem = await loadProblem(
      zipped(entriesOf({ "domjudge-problem.ini": ini, "problem.pdf": "", ...TESTS })),
      { temp },
    );
    expect(problem).toMatchObject({
      name: "double",
      title: "Twice; again",
      aliases: ["B"],
      limits: { timeMs: 2500 },
    });
    expect(await outcomes(problem, RIGHT, wrongOn(2))).toEqual(["AC 100", "WA 0"]);
  });

  test("from DOMjudge with no time limit gets ten seconds", async () => {
    const problem = await loadProblem(zipped(entriesOf({ "problem.yaml": "name: Twice", ...TESTS })), {
      temp,
    });
    expect([problem.limits.timeMs, problem.warnings]).toEqual([
      10_000,
      [expect.stringContaining("as on DOMjudge")],
    ]);
  });

  test("may wrap one problem, with litter and links, or a contest", async () => {
    const links = [link("a/data/secret/2.in", "../sample/1.in"), link("a/data/secret/2.ans", "1.ans")];
    const one = await loadProblem(
      zipped([...entriesOf(PLAIN, "a/"), ...entriesOf(PLAIN, "__MACOSX/a/"), ...links]),
      { temp },
    );
    expect([one.name, one.tests.length]).toEqual(["a", 3]);
    const contest = await loadProblems(
      zipped([...entriesOf(PLAIN, "2026/a/"), ...entriesOf(PLAIN, "2026/b/")]),
      { temp },
    );
    expect(contest.map(({ name }) => name)).toEqual(["a", "b"]);
  });

  test.each<[RawEntry[], string]>([
    [[{ name: "../x" }], "leads outside the zip"],
    [[link("x", "../y")], "link that leads outside"],
    [[link("here", "."), link("x", "here/../y")], "link that leads outside"],
    [[link("x", "data"), { name: "x/y" }], "is in the way"],
    [[{ name: "problem.yaml", content: "nmae: x" }], "double.zip/problem.yaml:1: unknown key"],
  ])("with fault %# is refused", async (entries, message) => {
    await expect(loadProblem(zipped([...entriesOf(PLAIN), ...entries]), { temp })).rejects.toThrow(message);
  });
});
