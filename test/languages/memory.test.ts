import { describe, expect, test } from "vitest";
import { MB } from "../../grader/core/units.ts";
import { cMain, judgeSource } from "../support/programs.ts";
import { HOLDERS, RECURSERS, touch, UNDER_32_MB } from "./memory-programs.ts";

describe.for(HOLDERS)("in %s", ([, extension, source]) => {
  test.for([
    [16, 32, "AC"],
    [64, 32, "MLE"],
    [64, 128, "AC"],
  ] as const)("%i MB of live data under %i MB is %s", async ([live, limit, verdict], context) => {
    const judged = await judgeSource(context, extension, source, {
      memory: `${limit} MB`,
      time: "20 s",
      input: `${live}\n`,
    });
    expect(judged, judged.message).toMatchObject({ verdict });
  });
});

test.for(UNDER_32_MB)(
  "under 32 MB, a program that %s in .%s",
  async ([, extension, source, verdict], context) => {
    expect((await judgeSource(context, extension, source, { memory: "32 MB" })).verdict).toBe(verdict);
  },
);

test("input that is read in pieces is not the program's memory", async (context) => {
  const reader = cMain(
    'char b[4096]; long n = 0, got; while ((got = read(0, b, sizeof b)) > 0) n += got; printf("%ld", n >> 20);',
  );
  const judged = await judgeSource(context, "c", reader, {
    memory: "32 MB",
    input: Buffer.alloc(50 * MB, "1\n"),
    answer: "50",
  });
  expect(judged.verdict).toBe("AC");
});

test("a tiny program's peak is its own, however much the grader holds", async (context) => {
  const ballast = Buffer.alloc(400 * MB, 1);
  const judged = await judgeSource(context, "c", touch("2L << 20"));
  expect(judged.tests[0]?.memoryBytes).toBeGreaterThan(MB);
  expect(judged.tests[0]?.memoryBytes).toBeLessThan(4 * MB);
  expect(ballast.at(-1)).toBe(1);
});

describe.for(RECURSERS)("recursion in .%s", ([extension, source]) => {
  test("may go 500,000 deep", async (context) => {
    expect(await judgeSource(context, extension, source, { input: "500000\n" })).toMatchObject({
      verdict: "AC",
    });
  });

  test("that never ends is blamed on the stack", async (context) => {
    const judged = await judgeSource(context, extension, source, { input: "-1\n", memory: "64 MB" });
    expect(judged).toMatchObject({
      verdict: expect.stringMatching(/MLE|RTE/),
      message: expect.stringContaining("stack"),
    });
  });
});
