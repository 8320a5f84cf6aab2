import { describe, expect, test } from "vitest";
import { LIMITS, MODERN, packageWith, TEN } from "./made-up-packages.ts";

describe.concurrent("the default comparison", () => {
  test("takes a tolerance from the package", async () => {
    const judged = await packageWith({
      "problem.yaml": "validator_flags: float_tolerance 1e-3\n",
      ".timelimit": "2\n",
      "data/secret/1.in": "3\n",
      "data/secret/1.ans": "0.333333\n",
    });
    expect(await judged("print(round(1 / int(input()), 4))")).toMatchObject({ verdict: "AC", score: 100 });
    for (const wrong of ["0.34", "nan", "inf"])
      expect(await judged(`print("${wrong}")`)).toMatchObject({ verdict: "WA", score: 0 });
  });

  test("names the failing case, and the slips that beginners make", async () => {
    const judged = await packageWith({
      "problem.yaml": `${LIMITS}compare: { case_sensitive: true }\ncases: { header: count, lines: 1 }\n`,
      "data/secret/1.in": "2\n4\n7\n",
      "data/secret/1.ans": "YES\nNO\n",
    });
    const wrong = await judged("print('YES\\nYES')");
    expect(wrong.message).toBe("secret/1, case 2: expected NO, got YES");
    expect(wrong.tests[0]?.mismatch).toEqual({
      line: 2,
      expected: "NO",
      actual: "YES",
      case: 2,
      input: "7\n",
    });
    expect((await judged("pass")).message).toBe("secret/1: no output");
    expect((await judged("print('Yes\\nNo')")).message).toContain("case differ");
    expect((await judged("input('Enter T: '); print('YES\\nNO')")).message).toContain("prompt");
    expect((await judged("import os; os.write(1, b'\\xff\\x1b[2J')")).message).toContain("got \\xff\\x1b[2J");
    expect((await judged("print('YES  \\r\\nNO', end='')")).verdict).toBe("AC");
  });

  test("a test's own arguments and files reach the program", async () => {
    const judged = await packageWith({
      "problem.yaml": MODERN + LIMITS,
      ...TEN,
      "data/secret/1.yaml": "args: [halves.txt]\n",
      "data/secret/1.files/halves.txt": "5 5\n",
    });
    expect((await judged("import sys; print(open(sys.argv[1]).read())")).verdict).toBe("AC");
  });
});
