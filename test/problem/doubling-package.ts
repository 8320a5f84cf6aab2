import type { Problem } from "../../grader/problem/problem.ts";
import type { Tree } from "../support/folders.ts";
import { sourceOf, testJudge } from "../support/judge.ts";
import { doubling, LIMITS, loadFiles } from "../support/packages.ts";

export const LEGACY = `author: A. Setter\n${LIMITS}`;
export const TESTS = doubling("sample/1", "secret/1");
export const load = (yaml: string, more: Tree = {}) => loadFiles({ "problem.yaml": yaml, ...TESTS, ...more });

export async function outcomes(problem: Problem, ...programs: string[]) {
  const judge = await testJudge();
  const judged = await Promise.all(programs.map((text) => judge.judge(problem, sourceOf({ "a.py": text }))));
  return judged.map(({ verdict, score }) => `${verdict} ${score}`);
}

export const RIGHT = "print(2 * int(input()))";
export const wrongOn = (n: number) => `n = int(input()); print(0 if n == ${n} else 2 * n)`;
