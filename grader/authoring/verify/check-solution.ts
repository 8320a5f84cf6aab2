import type { Judgement } from "../../core/results.ts";
import { shorten } from "../../core/text.ts";
import type { Verdict } from "../../core/verdicts.ts";
import type { Engine } from "../../engine/engine.ts";
import { limitsFor } from "../../judging/test/run-failure.ts";
import { PYTHON_2 } from "../../languages/definitions/python/compile-check.ts";
import { isGroup, type Problem, type TestGroup } from "../../problem/problem.ts";
import { checked, type Remark, type SolutionOutcome, skipped, type VerifyCheck } from "./findings.ts";
import { whyNotRunnable } from "./guarded.ts";
import type { Solution } from "./solutions.ts";
import { slowestOf, type TimeMargin, timingOf } from "./time-margins.ts";

export interface SolutionReport {
  readonly check: VerifyCheck;
  readonly outcome?: SolutionOutcome;
  readonly timing?: TimeMargin;
  readonly warnings?: readonly Remark[];
}

const MOST_COMPILER_OUTPUT = 2000;

/**
 * The table's columns: the samples and each group in `secret`. Secret tests that are in no group go under
 * `secret` itself.
 */
export function columnsOf({ root }: Problem): string[] {
  const within = (group: TestGroup): string[] => [
    ...(group.children.every(isGroup) ? [] : [group.name]),
    ...group.children
      .filter(isGroup)
      .flatMap((child) => (child.name === "secret" ? within(child) : child.name)),
  ];
  return within(root).map((name) => name || "tests");
}

function verdictsByColumn(columns: readonly string[], { tests, verdict }: Judgement): (Verdict | null)[] {
  if (tests.length === 0) return columns.map(() => (verdict === "CE" || verdict === "JE" ? verdict : null));
  const verdicts = new Map<string, Verdict>();
  for (const test of tests) {
    const column = columns.findLast((name) => test.name.startsWith(`${name}/`)) ?? "tests";
    if ((verdicts.get(column) ?? "AC") === "AC") verdicts.set(column, test.verdict);
  }
  return columns.map((name) => verdicts.get(name) ?? null);
}

function faultsOf(solution: Solution, judgement: Judgement): string[] {
  const { verdict, message, compilerOutput } = judgement;
  if (verdict === "JE") return [`it could not be judged: ${message}`];
  const unmet = solution.unmet(judgement);
  // Only an example can be meant not to compile.
  if (verdict === "CE" && (unmet.length > 0 || !solution.optional))
    return [`it does not compile (CE):\n${shorten(compilerOutput || message, MOST_COMPILER_OUTPUT)}`];
  return unmet;
}

async function judgeFarEnough(stated: Problem, engine: Engine, solution: Solution): Promise<Judgement> {
  const { source, allTests, isDecidedBy: until, hasRoughLimits } = solution;
  const problem = hasRoughLimits ? { ...stated, limits: { ...stated.limits, isRough: true } } : stated;
  const first = await engine.judge(problem, source, { allTests: allTests === "always", until });
  const stoppedEarly = first.tests.length > 0 && first.tests.length < problem.tests.length;
  return allTests === "if-unmet" && stoppedEarly && solution.unmet(first).length > 0
    ? engine.judge(problem, source, { allTests: true, until })
    : first;
}

/** Judges one of the problem's own programs, and holds the result against what it is meant to do. */
export async function checkSolution(
  problem: Problem,
  engine: Engine,
  solution: Solution,
): Promise<SolutionReport> {
  const { name, file, source } = solution;
  const reason =
    solution.skip ?? (solution.optional ? await whyNotRunnable(engine.runner, source) : undefined);
  if (reason) return { check: skipped(name, reason) };

  const judgement = await judgeFarEnough(problem, engine, solution);
  const { language, verdict, score, tests } = judgement;
  const faults = faultsOf(solution, judgement).map((fault) => ({ message: `${file}: ${fault}`, file }));
  if (solution.optional && faults.length > 0 && judgement.message.includes(PYTHON_2))
    return { check: skipped(name, "it is written in Python 2") };
  const outcome = {
    name,
    language,
    verdict,
    score,
    groups: verdictsByColumn(columnsOf(problem), judgement),
    cpuMs: slowestOf(tests)?.cpuMs ?? 0,
    timeLimitMs: limitsFor(problem, language).cpuMs,
    memoryBytes: tests.reduce((peak, { memoryBytes }) => Math.max(peak, memoryBytes), 0),
  };
  const timing = await timingOf({ problem, engine, solution, judgement }, faults.length === 0);
  const doubts = faults.length > 0 ? [] : (solution.doubts?.(judgement) ?? []);
  const warnings = [...doubts.map((doubt) => ({ message: `${file}: ${doubt}`, file })), ...timing.warnings];
  const check =
    solution.undeclared && faults.length === 0
      ? skipped(name, `it gets ${verdict}, but neither its folder nor a rule says what it should get`)
      : checked(name, `${verdict}, as declared`, faults);
  return { check, outcome, timing, warnings };
}
