import { describe, expect, test } from "vitest";
import { LIMITS, packageWith, TEN } from "./made-up-packages.ts";

describe.concurrent("testlib's protocol", () => {
  /** As much of testlib's behaviour as these tests need. */
  const HEADER = `#include <stdio.h>
#include <stdlib.h>
static void quit(int status, const char *words) { fputs(words, stderr); exit(status); }
static int read_int(FILE *file) { int n; if (fscanf(file, "%d", &n) != 1) quit(2, "wrong output format no number"); return n; }
`;
  const CHECKER = `#include "testlib.h"
int main(int argc, char **argv) {
  FILE *input = fopen(argv[1], "r"), *output = fopen(argv[2], "r"), *answer = fopen(argv[3], "r");
  if (argc != 4 || read_int(input) != 10 || read_int(answer) != 5) quit(3, "FAIL files out of order");
  int got = read_int(output);
  if (got == 4) quit(7, "points 40 nearly");
  if (got < 0) quit(3, "FAIL better than the jury");
  quit(got != 5, got == 5 ? "ok" : "wrong answer not half");
}`;
  const files = { "testlib.h": HEADER, "check.c": CHECKER, ...TEN };

  test("for a checker", async () => {
    const judged = await packageWith({
      "problem.yaml": `${LIMITS}type: scoring\nchecker: check.c\n`,
      ...files,
    });
    expect(await judged("print(5)")).toMatchObject({ verdict: "AC", score: 100 });
    expect(await judged("print(4)")).toMatchObject({ verdict: "AC", score: 40 });
    expect(await judged("print(6)")).toMatchObject({ verdict: "WA", message: "secret/1: not half" });
    expect(await judged("print('x')")).toMatchObject({ verdict: "WA", score: 0 });
    expect(await judged("print(-1)")).toMatchObject({ verdict: "JE", score: null });
  });

  test("for an interactor whose notes a checker reads", async () => {
    const judged = await packageWith({
      "problem.yaml": `${LIMITS}type: interactive\nchecker: check.c\ninteractor: talk.c\n`,
      "talk.c": `#include "testlib.h"
int main(int argc, char **argv) {
  printf("%d\\n", read_int(fopen(argv[1], "r")));
  fflush(stdout);
  fprintf(fopen(argv[2], "w"), "%d", read_int(stdin));
  quit(0, "ok");
}`,
      ...files,
    });
    expect((await judged("print(int(input()) // 2)")).verdict).toBe("AC");
    expect((await judged("print(input())")).tests).toMatchObject([
      { verdict: "WA", message: "not half", transcript: "<10\n>10\n" },
    ]);
    expect((await judged("print('x')")).verdict).toBe("WA");
  });
});
