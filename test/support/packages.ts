import { join } from "node:path";
import { loadProblem } from "../../grader/problem/load-problem.ts";
import { folderWith, type Tree } from "./folders.ts";

export const LIMITS = "limits: { time_limit: 1 }\n";
export const CURRENT = `problem_format_version: 2025-09\nname: Twice\n${LIMITS}`;

/** Tests of a problem that doubles a number: the first is 1, the next 2, and so on. */
export function doubling(...names: string[]): Tree {
  return Object.fromEntries(
    names.flatMap((name, i) => [
      [`data/${name}.in`, `${i + 1}\n`],
      [`data/${name}.ans`, `${2 * (i + 1)}\n`],
    ]),
  );
}

/** A problem folder, `problems/twice`. Names that start with `../` lie beside it. */
export function problemFolder(files: Tree) {
  const inside = Object.entries(files).map(([name, content]) => [`problems/twice/${name}`, content]);
  return join(folderWith(Object.fromEntries(inside)), "problems/twice");
}

export const loadFiles = (files: Tree) => loadProblem(problemFolder(files));

/** A problem with this problem.yaml and one test. */
export const withYaml = (yaml: string, more: Tree = {}) =>
  loadFiles({ "problem.yaml": yaml, ...doubling("1"), ...more });
