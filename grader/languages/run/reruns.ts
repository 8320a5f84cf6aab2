import { JudgeError } from "../../core/errors.ts";
import { MB } from "../../core/units.ts";
import type { Verdict } from "../../core/verdicts.ts";
import { SupervisorLost } from "../../sandbox/supervisor-link.ts";
import { type Execution, hasHung, type ProgramLimits, wallLimitMs } from "./execution.ts";

/** How one run of a test is made. */
export interface RunPlan {
  /** The run is stopped at this multiple of its time limit. */
  readonly cpuGrace: number;
  /** Nothing else runs meanwhile. */
  readonly alone: boolean;
  /** With the language's flags that trade speed for memory. */
  readonly frugal: boolean;
  /** With all the wall time that the interactor may take for its thinking. */
  readonly patient: boolean;
  /** With the language's quick start. */
  readonly quick: boolean;
}

/** What the policy knows of a run. A batch test has no judge. */
export interface RunOutcome {
  readonly program: Execution;
  readonly judge?: Execution;
  readonly judgeEndedFirst?: boolean;
}

export interface RerunTerms {
  readonly limits: ProgramLimits;
  readonly hasFrugalFlags: boolean;
  readonly hasQuickStart?: boolean;
  /** A quick start that uses more memory than this does not count. */
  readonly mostQuickBytes?: number;
  readonly judgeAcceptsWith?: number;
  readonly isNearMiss?: (run: Execution) => boolean;
}

interface PastRun<Outcome extends RunOutcome = RunOutcome> {
  readonly plan: RunPlan;
  readonly outcome: Outcome;
}

/**
 * Neighbours slow a program down through the caches and cores that they share, but not by half. One that
 * is still running then is too slow on any machine and is not measured again, so endless loops stay in parallel.
 */
const SHARED = { cpuGrace: 1.5, alone: false };
/** A run alone may go a little past the limit, which tells a near miss from a clear one. */
const ALONE = { cpuGrace: 1.1, alone: true, quick: false };
const MOST_RUNS_ALONE = 2;
const MOST_SUPERVISORS = 4;
const LONG_DIALOGUE_CPU_MS = 250;
/** A quick start may change a program's memory by a megabyte or so. */
const QUICK_MEMORY_MARGIN = 4 * MB;

const FIRST_PLAN: RunPlan = { ...SHARED, frugal: false, patient: false, quick: false };

/** Whether what failed a run may have been the machine: a near miss of the time limit, or a kill from outside. */
function isDoubtful({ program, judge }: RunOutcome, { limits, isNearMiss }: RerunTerms): boolean {
  if (program.killedUnasked || judge?.killedUnasked || isNearMiss?.(program)) return true;
  return !limits.isRough && program.stoppedFor === undefined && program.cpuMs > limits.cpuMs;
}

function isOverMemory({ program }: RunOutcome, { limits }: RerunTerms): boolean {
  return (
    program.stoppedFor === "memory" ||
    program.exhausted === "heap" ||
    program.memoryBytes > limits.memoryBytes
  );
}

/** A quick start is our idea, so it is never what makes a program crash, run out of time, or pass or fail on memory. */
function needsPlainStart(
  { program }: RunOutcome,
  { limits, mostQuickBytes = Infinity }: RerunTerms,
): boolean {
  // SIGPROF is a test runner's own time limit.
  const isKilled = program.signal !== undefined && program.signal !== "SIGPROF";
  // A checker or a validator gives its answer as an exit status, and then prints no error.
  const hasFailed = isKilled || (program.exitCode !== 0 && program.stderr.length > 0);
  const hasCrashed = program.stoppedFor === undefined && (hasFailed || program.hasCrashedThread === true);
  // A copy of a fork server runs as the plain command does. Any other quick start may be slower, or have more threads.
  const mayBeHindered = !program.isForked && (program.stoppedFor === "cpu" || program.stoppedFor === "tasks");
  const isLarge = program.memoryBytes > Math.min(limits.memoryBytes - QUICK_MEMORY_MARGIN, mostQuickBytes);
  return hasCrashed || mayBeHindered || isLarge;
}

function wasRejectedFirst({ judge, judgeEndedFirst }: RunOutcome, terms: RerunTerms): boolean {
  return judgeEndedFirst === true && judge?.exitCode !== terms.judgeAcceptsWith;
}

/**
 * Whether the program ran out of wall time while the interactor was thinking, which is not its fault.
 * Where the sandbox has already allowed for that thinking, the program has had its time.
 */
function wasKeptWaiting({ program, judge, judgeEndedFirst }: RunOutcome, { limits }: RerunTerms): boolean {
  if (!judge || judgeEndedFirst || hasHung(judge)) return false;
  return program.stoppedFor === "wall" && program.wallMs - judge.cpuMs < 0.75 * wallLimitMs(limits);
}

/** How to run a test again, if the runs so far leave its verdict in doubt. */
function nextPlan(runs: readonly PastRun[], terms: RerunTerms): RunPlan | undefined {
  const last = runs.at(-1);
  if (!last) return { ...FIRST_PLAN, quick: terms.hasQuickStart ?? false };
  const { plan, outcome } = last;
  const runsAlone = runs.length - 1 - runs.findLastIndex((run) => !run.plan.alone);
  if (isDoubtful(outcome, terms) && runsAlone < MOST_RUNS_ALONE) return { ...plan, ...ALONE };
  const isRoughlyOver = terms.limits.isRough && isOverMemory(outcome, terms);
  if (plan.quick && !isRoughlyOver && needsPlainStart(outcome, terms)) return { ...plan, quick: false };
  if (wasKeptWaiting(outcome, terms) && !plan.patient) return { ...plan, ...SHARED, patient: true };
  if (
    isOverMemory(outcome, terms) &&
    terms.hasFrugalFlags &&
    !plan.frugal &&
    !wasRejectedFirst(outcome, terms)
  )
    return { ...plan, ...SHARED, frugal: true, quick: false };
  return undefined;
}

/** The last run counts. But frugal flags are our idea, so a run with them counts only if it kept the limits. */
function runThatCounts<Run extends PastRun>(runs: readonly Run[], terms: RerunTerms): Run {
  const keptLimits = ({ outcome }: Run): boolean =>
    !isOverMemory(outcome, terms) &&
    !outcome.program.stoppedFor &&
    outcome.program.cpuMs <= terms.limits.cpuMs &&
    (outcome.program.exitCode === 0 || wasRejectedFirst(outcome, terms));
  return runs.findLast((run) => !run.plan.frugal || keptLimits(run)) as Run;
}

/**
 * Recording slows an interaction down, so a failed one is run once more for its transcript alone. One that kept
 * the interactor at work until time ran out is not: it would take as long again, and only its start is recorded.
 */
export function isReplayed(verdict: Verdict, judgeCpuMs: number): boolean {
  return verdict === "TLE" ? judgeCpuMs < LONG_DIALOGUE_CPU_MS : verdict !== "AC" && verdict !== "JE";
}

/** Where the supervisor dies, `work` is called again and gets a new one, so it must start from scratch. */
export async function retryIfLost<T>(work: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof SupervisorLost)) throw error;
      if (tries === MOST_SUPERVISORS)
        throw new JudgeError(`the sandbox failed ${tries} times running: ${error.message}`);
    }
  }
}

/** Runs a test as often as the policy asks. `discard` gets each outcome but the one that is returned. */
export async function runUntilSettled<Outcome extends RunOutcome>(
  terms: RerunTerms,
  run: (plan: RunPlan) => Promise<Outcome>,
  discard: (outcome: Outcome) => void,
): Promise<Outcome> {
  const runs: PastRun<Outcome>[] = [];
  let kept: PastRun<Outcome> | undefined;
  try {
    for (let next = nextPlan(runs, terms); next; next = nextPlan(runs, terms)) {
      const plan = next;
      runs.push({ plan, outcome: await retryIfLost(() => run(plan)) });
    }
    kept = runThatCounts(runs, terms);
    return kept.outcome;
  } finally {
    for (const past of runs) if (past !== kept) discard(past.outcome);
  }
}
