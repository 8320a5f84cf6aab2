import { describe, expect, test } from "vitest";
import { MB } from "../../grader/core/units.ts";
import { ownEngine, sourceOf, testJudge } from "../support/judge.ts";
import { needs } from "../support/needs.ts";
import { cMain, judgeSource, oneTestProblem } from "../support/programs.ts";
import { CONFINED, EVERYWHERE, SPIN } from "./verdict-programs.ts";

test.for([...EVERYWHERE, ...CONFINED])(
  "a program that %s",
  async ([, extension, source, verdict, message, terms], context) => {
    expect(await judgeSource(context, extension, source, terms)).toMatchObject({
      verdict,
      message: expect.stringMatching(message),
    });
  },
);

describe("with no sandbox", () => {
  const judge = ownEngine({ walls: [] });
  test.for(EVERYWHERE)(
    "a program that %s",
    async ([, extension, source, verdict, message, terms], context) => {
      const judged = await judgeSource(context, extension, source, {
        ...terms,
        judge,
      });
      expect(judged).toMatchObject({ verdict, message: expect.stringMatching(message) });
    },
  );
});

test("of a flood on standard error, the end is kept", async (context) => {
  const flood = cMain('for (int i = 0; i < 100000; i++) fprintf(stderr, "line %d\\n", i); return 1;');
  const [result] = (await judgeSource(context, "c", flood)).tests;
  expect(result?.stderr).toMatch(/line 99998\nline 99999\s*$/);
  expect(result?.stderr?.length).toBeLessThan(10_000);
});

test("with many more jobs than cores, 60% of the limit passes and 150% does not", async (context) => {
  needs(context, "gcc");
  const judge = ownEngine({ jobs: 24 });
  const problem = await oneTestProblem({ time: "100 ms" });
  const needing = (ms: number) => sourceOf({ "a.c": cMain(`spin((void *)${ms}); puts("3");`, SPIN) });
  const needsMs = Array.from({ length: 24 }, (_, index) => (index % 6 === 0 ? 150 : 60));
  const judged = await Promise.all(needsMs.map((ms) => judge.judge(problem, needing(ms), { fresh: true })));
  expect(judged.map(({ verdict }) => verdict)).toEqual(needsMs.map((ms) => (ms === 60 ? "AC" : "TLE")));
});

test.for([
  ["too much memory", { compileMemoryBytes: 64 * MB }, /the compiler needed more than 64 MB/],
  ["too much time", { compileMs: 100 }, /the compiler took more than 100 ms/],
] as const)("a compiler that takes %s is stopped", async ([, limits, message], context) => {
  needs(context, "gcc");
  const doublings = Array.from({ length: 21 }, (_, level) => `#define A${level + 1} A${level} A${level}`);
  const bomb = sourceOf({
    "a.c": `#define A0 1,\n${doublings.join("\n")}\nint a[] = {A21};\nint main(void) {}`,
  });
  expect(await (await testJudge()).runner.build(bomb, limits)).toMatchObject({
    ok: false,
    message: expect.stringMatching(message),
  });
});

test("Rust cannot include a file from outside", async (context) => {
  const judged = await judgeSource(
    context,
    "rs",
    `fn main() { print!("{}", include_str!("${import.meta.filename}")); }`,
  );
  expect(judged.verdict).toBe("CE");
  expect(judged.compilerOutput).not.toContain("vitest");
});

test("a source over the limit is refused before it is compiled", async (context) => {
  const judged = await judgeSource(context, "py", "#".repeat(5 * MB));
  expect(judged).toMatchObject({ verdict: "CE", message: "the source is 5 MB, and the limit is 4 MB" });
});
