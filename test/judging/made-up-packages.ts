import { loadProblem } from "../../grader/problem/load-problem.ts";
import { folderWith, type Tree } from "../support/folders.ts";
import { sourceOf, testJudge } from "../support/judge.ts";

export const MODERN =
  "problem_format_version: 2025-09\nname: Made up\nuuid: 7b2f6d1e-0000-4000-8000-000000000000\n";
export const LIMITS = "limits: { time_limit: 2 }\n";
export const TEN = { "data/secret/1.in": "10\n", "data/secret/1.ans": "5 5\n" };

/** Returns a function that judges a Python program on the package. */
export async function packageWith(files: Tree) {
  const problem = await loadProblem(folderWith(files));
  const judge = await testJudge();
  return (code: string) => judge.judge(problem, sourceOf({ "main.py": code }));
}

/** A Python validator's opening lines. */
export const VALIDATOR = `
import os, sys
given, answer = (open(path).read().split() for path in sys.argv[1:3])
def write(name, text):
    with open(sys.argv[3] + name, "a") as file: file.write(str(text))
`;
