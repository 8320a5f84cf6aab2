import { basename } from "node:path";
import type { ProgramSource } from "../../core/program-source.ts";
import type { Judgement, TestResult } from "../../core/results.ts";
import type { Verdict } from "../../core/verdicts.ts";
import { describeFailure } from "../../judging/scoring/scoreboard.ts";
import { exampleSubmissions } from "../../problem/examples/examples.ts";
import {
  type Expectation,
  isDecidedBy,
  mustBeSlow,
  unmetExpectations,
} from "../../problem/examples/expectations.ts";
import { programAt } from "../../problem/package/reference-folder.ts";
import type { Problem } from "../../problem/problem.ts";
import type { Reference } from "../reference/reference.ts";

/** A program that comes with a problem, and what its author says of it. */
export interface Solution {
  readonly name: string;
  /** As the user would write it. */
  readonly file: string;
  readonly source: ProgramSource;
  /** Why it cannot be run. */
  readonly skip?: string;
  /** Whether to pass over it where its language is not installed. */
  readonly optional: boolean;
  /** When to go on past a group's first failure: a later one may be forbidden, or be the one that is required. */
  readonly allTests: "always" | "if-unmet" | "never";
  /** Whether these results make the remaining tests needless. */
  readonly isDecidedBy?: (results: readonly TestResult[]) => boolean;
  /** Whether it must always be in time, must be too slow somewhere, or has a score that its speed may decide. */
  readonly pace?: "fast" | "slow" | "scored";
  /** Whether it may pass or break its limits alike, so that they need not be measured exactly. */
  readonly hasRoughLimits?: boolean;
  /** Whether its author has not said what result it should get. */
  readonly undeclared?: boolean;
  /** What is odd about a judgement, though allowed. */
  readonly doubts?: (judgement: Judgement) => string[];
  /** The ways in which a judgement differs from what the author declared. */
  unmet(judgement: Judgement): string[];
}

/** A brute force that outgrows its table or its stack may just crash, so a crash is only a warning. */
const RUNNING_OUT: readonly Verdict[] = ["TLE", "MLE", "RTE"];

function unmetBySolver({ verdict, message }: Judgement): string[] {
  return verdict === "AC" ? [] : [`the solver must be accepted, but it gets ${verdict}: ${message}`];
}

function unmetByBruteForce({ tests }: Judgement): string[] {
  const isWrong = ({ verdict }: TestResult): boolean => verdict !== "AC" && !RUNNING_OUT.includes(verdict);
  const wrong = tests.find(isWrong);
  if (wrong)
    return [
      `the brute force gets ${wrong.verdict}, so either it or the answer is wrong: ${describeFailure(wrong)}`,
    ];
  const [first] = tests;
  return first?.verdict === "RTE" && tests.every(({ verdict }) => verdict !== "AC")
    ? [`the brute force passes no test: ${describeFailure(first)}`]
    : [];
}

function doubtsOfBruteForce({ tests }: Judgement): string[] {
  const crash = tests.find(({ verdict }) => verdict === "RTE");
  return crash ? [`the brute force crashes, so this answer goes unchecked: ${describeFailure(crash)}`] : [];
}

function referenceSolutions(reference: Reference): Solution[] {
  const roles = [
    { role: "solver", allTests: "never", pace: "fast", unmet: unmetBySolver },
    {
      role: "brute-force",
      allTests: "always",
      hasRoughLimits: true,
      unmet: unmetByBruteForce,
      doubts: doubtsOfBruteForce,
    },
  ] as const;
  return roles.flatMap(({ role, ...claims }) => {
    const path = reference.pathOf(role);
    if (path === undefined) return [];
    return {
      name: basename(path),
      file: reference.shown(path),
      source: programAt(path),
      optional: false,
      ...claims,
    };
  });
}

function reachOf(rules: readonly Expectation[]): Solution["allTests"] {
  const forbidsSomeFailure = ({ permitted, scope }: Expectation): boolean =>
    permitted !== undefined && (scope !== undefined || permitted.some((verdict) => verdict !== "AC"));
  if (rules.some(forbidsSomeFailure)) return "always";
  return rules.some(({ required, message }) => required ?? message) ? "if-unmet" : "never";
}

function paceOf(rules: readonly Expectation[]): Solution["pace"] {
  const timed = rules.filter(({ useForTimeLimit }) => useForTimeLimit !== false);
  if (rules.some(mustBeSlow)) return "slow";
  if (timed.some(({ scope, permitted }) => scope === undefined && permitted?.join() === "AC")) return "fast";
  return timed.some(({ partial, score }) => partial ?? score) ? "scored" : undefined;
}

/** The solver, the brute force, and the examples in the reference folder and the package. */
export function solutionsOf(problem: Problem, reference: Reference | undefined): Solution[] {
  const examples = exampleSubmissions(problem);
  const own = new Set(examples.filter(({ origin }) => origin === "reference").map(({ name }) => name));
  return [
    ...(reference ? referenceSolutions(reference) : []),
    ...examples.map((example): Solution => {
      const { name, origin, path, source, skip, expectations } = example;
      return {
        name: origin === "package" && own.has(name) ? `submissions/${name}` : name,
        file: path,
        source,
        skip,
        optional: true,
        undeclared: expectations.length === 0,
        allTests: reachOf(expectations),
        isDecidedBy: (results: readonly TestResult[]): boolean => isDecidedBy(expectations, results),
        pace: paceOf(expectations),
        unmet: (judgement: Judgement): string[] => unmetExpectations(problem, example, judgement),
      };
    }),
  ];
}
