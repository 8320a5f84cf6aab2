import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MB } from "../../grader/core/units.ts";
import { memoryLimitBytes, timeLimitMs } from "../../grader/problem/metadata/quantities.ts";
import { LIMITS, withYaml } from "../support/packages.ts";

describe("limits", () => {
  test.each([
    ["1000 ms", "32 MB"],
    ["1s", "32768 kB"],
    ["1.0", "32m"],
    ['"1"', "32"],
    ["1 Second", "32MiB"],
  ])("%s and %s are one second and 32 MB", async (time, memory) => {
    const { limits } = await withYaml(`limits:\n  time_limit: ${time}\n  memory: ${memory}\n`);
    expect(limits).toMatchObject({ timeMs: 1000, memoryBytes: 32 * MB, outputBytes: 8 * MB });
  });

  test.each([
    [
      "time_limit: 1000",
      'problem.yaml:2: time_limit 1000 would mean 1000 seconds. Write "1000 ms" or "1000 s".',
    ],
    ["time_limit: 1,5 s", 'time_limit cannot be "1,5 s"'],
    ["time_limit: 1m", 'time_limit cannot be "1m"'],
    ["time_limit: 0", "above zero"],
    ["memory: 32768", 'Did you mean "32768 kB"?'],
    ["memory: 256 GB", 'Did you mean "256 MB"?'],
    ["memory: 268435456", 'Did you mean "268435456 B"?'],
    ["memory: 256 kB", 'Write "256 MB"'],
    ["timelimit: 1", 'problem.yaml:2: unknown key "timelimit". Did you mean "time_limit"?'],
    ["memory_limit: 64", 'Write it as "memory"'],
    ["time_factors: { pyhton: 3 }", 'Did you mean "python"?'],
    ["memory: 64", "there is no time_limit"],
  ])("%s is refused", async (line, message) => {
    await expect(withYaml(`limits:\n  ${line}\n`)).rejects.toThrow(message);
  });

  test("any whole amount means the same in every unit", () => {
    const agrees = (n: number) => {
      expect([timeLimitMs(`${n}ms`), timeLimitMs(`${n / 1000} s`)]).toEqual([{ value: n }, { value: n }]);
      expect([memoryLimitBytes(n), memoryLimitBytes(`${n * 1024} kB`)]).toEqual([
        { value: n * MB },
        { value: n * MB },
      ]);
    };
    fc.assert(fc.property(fc.integer({ min: 1, max: 16_384 }), agrees));
  });

  test("the default output limit has room for the largest answer, and a stated one is checked", async () => {
    const large = { "data/1.ans": Buffer.alloc(9 * MB, "1\n") };
    expect((await withYaml(LIMITS, large)).limits.outputBytes).toBe(18 * MB);
    expect((await withYaml("limits: { time_limit: 1, output: 1 }", large)).warnings.join()).toContain(
      "gets OLE",
    );
  });
});
