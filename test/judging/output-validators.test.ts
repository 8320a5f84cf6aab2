import { describe, expect, test, vi } from "vitest";
import { loadProblem } from "../../grader/problem/load-problem.ts";
import type { TestCase } from "../../grader/problem/problem.ts";
import { folderWith } from "../support/folders.ts";
import { ownEngine } from "../support/judge.ts";
import { LIMITS, MODERN, packageWith, TEN, VALIDATOR } from "./made-up-packages.ts";

describe.concurrent("an ICPC validator", () => {
  const SUM = `${VALIDATOR}
if sum(map(int, sys.stdin.read().split())) == int(given[0]) and sys.argv[4:] == ["strict"]: sys.exit(42)
write("judgemessage.txt", "the sum is not " + given[0])
write("teammessage.txt", "Check the sum.")
sys.exit(43)
`;
  const legacy = {
    "problem.yaml": "validation: custom\nvalidator_flags: strict\n",
    ".timelimit": "2\n",
    ...TEN,
  };

  test("accepts any right output, and says why another is wrong", async () => {
    const judged = await packageWith({ ...legacy, "output_validators/sum.py": SUM });
    expect(await judged("print(3, 7)")).toMatchObject({ verdict: "AC", score: 100 });
    expect(await judged("print(3, 8)")).toMatchObject({
      verdict: "WA",
      message: "secret/1: the sum is not 10",
      tests: [{ teamMessage: "Check the sum.", input: "10\n" }],
    });
    expect((await judged("print(3, 7); exit(1)")).verdict).toBe("RTE");
  });

  test("that crashes on one program's output still judges the next", async () => {
    const judged = await packageWith({ ...legacy, "output_validators/sum.py": SUM });
    expect(await judged("print('three')")).toMatchObject({
      verdict: "JE",
      score: null,
      message: expect.stringMatching(/output_validators\/sum.py exited with 1.*ValueError/),
    });
    expect((await judged("print(1, 9)")).verdict).toBe("AC");
  });

  test("must agree with the others", async () => {
    const judged = await packageWith({
      ...legacy,
      "output_validators/a.py": SUM,
      "output_validators/b.py": "import sys; sys.exit(42 if len(input().split()) == 2 else 43)",
    });
    expect((await judged("print(2, 8)")).verdict).toBe("AC");
    expect((await judged("print(10)")).verdict).toBe("WA");
  });

  test("may be built and run by scripts", async () => {
    const judged = await packageWith({
      ...legacy,
      "output_validators/v/build": "#!/bin/sh\ncc -o sum sum.c\n",
      "output_validators/v/run": '#!/bin/sh\n"$(dirname "$0")/sum" < /dev/stdin > "$3/judgemessage.txt"\n',
      "output_validators/v/sum.c":
        '#include <stdio.h>\nint main(void) { int a = 0, b = 0; scanf("%d %d", &a, &b); printf("sum %d", a + b); return a + b == 10 ? 42 : 43; }',
    });
    expect((await judged("print(4, 6)")).verdict).toBe("AC");
    expect((await judged("print(4, 7)")).message).toBe("secret/1: sum 11");
  });

  test("that does not compile is a judge error", async () => {
    const judged = await packageWith({ ...legacy, "output_validators/v.c": "int main(void) { oops }" });
    expect(await judged("print(5, 5)")).toMatchObject({
      verdict: "JE",
      message: expect.stringContaining("output_validators/v.c cannot be built"),
    });
  });

  test("is confined, and cannot have us read a file for it", async () => {
    const secret = `${folderWith({ secret: "classified" })}/secret`;
    const judged = await packageWith({
      ...legacy,
      "output_validators/v.py": `${VALIDATOR}
try: write("teammessage.txt", open(${JSON.stringify(secret)}).read())
except OSError: pass
try: os.symlink(${JSON.stringify(secret)}, sys.argv[3] + "judgemessage.txt")
except OSError: pass
sys.exit(43)`,
    });
    const judgement = await judged("print(1)");
    expect(judgement.verdict).toBe("WA");
    expect(JSON.stringify(judgement)).not.toContain("classified");
  });
});

describe.concurrent("a validator that hangs", () => {
  async function checkerWith(condition: string) {
    const problem = await loadProblem(
      folderWith({
        "problem.yaml": "limits: { time_limit: 1, validation_time: 0.2 }\n",
        "output_validator/v.c": `#include <stdio.h>\nint main(void) { volatile int c = getchar(); while (${condition}) {} return 42; }`,
        ...TEN,
      }),
    );
    const engine = ownEngine({ jobs: 1 });
    const open = await engine.openProblem(problem);
    await engine.runner.toolchainOf("c");
    const run = vi.spyOn(engine.runner, "run");
    const check = async (output: string) =>
      (await engine.checkOutput(open, open.tests[0] as TestCase, Buffer.from(output))).verdict;
    return { check, run };
  }

  test("on everything is waited for on one output and on the answer, and never again", async () => {
    const { check, run } = await checkerWith("c");
    expect(await Promise.all(["1", "2", "3", "4"].map(check))).toEqual(["JE", "JE", "JE", "JE"]);
    expect(run).toHaveBeenCalledTimes(2);
  });

  test("on one output still judges the others", async () => {
    const { check } = await checkerWith("c == 'x'");
    expect(await Promise.all(["x", "1", "x"].map(check))).toEqual(["JE", "AC", "JE"]);
  });
});

describe.concurrent("scores from a validator", () => {
  const two = (folder: string) => ({
    [`${folder}/1.in`]: "10\n",
    [`${folder}/1.ans`]: "10\n",
    [`${folder}/2.in`]: "40\n",
    [`${folder}/2.ans`]: "40\n",
  });
  const scoring = (file: string, value: string) =>
    `${VALIDATOR}\ngot = int(input())\nif got > int(answer[0]): sys.exit(43)\nwrite("${file}", ${value})\nsys.exit(42)`;

  test("under the 2025-09 rules", async () => {
    const judged = await packageWith({
      "problem.yaml": `${MODERN}${LIMITS}type: scoring\n`,
      "output_validator/v.py": scoring("score_multiplier.txt", "got / int(answer[0])"),
      "data/secret/a/test_group.yaml": "max_score: 60\nscore_aggregation: sum\n",
      "data/secret/b/test_group.yaml": "max_score: 40\nscore_aggregation: min\n",
      ...two("data/secret/a"),
      ...two("data/secret/b"),
    });
    expect(await judged("print(10)")).toMatchObject({ verdict: "AC", score: 30 + 7.5 + 10 });
    expect(await judged("print(40)")).toMatchObject({ verdict: "WA", score: 30 });
  });

  test("under the legacy rules", async () => {
    const judged = await packageWith({
      "problem.yaml": "type: scoring\nvalidation: custom score\n",
      ".timelimit": "2\n",
      "output_validators/v.py": scoring("score.txt", "got"),
      "data/testdata.yaml": "on_reject: continue\nrange: 0 50\n",
      ...two("data/secret"),
    });
    expect(await judged("print(input())")).toMatchObject({ verdict: "AC", score: 50, maxScore: 50 });
    expect(await judged("print(25)")).toMatchObject({ verdict: "WA", score: 25 });
  });
});
