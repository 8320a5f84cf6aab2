import type { Ruling } from "../../checking/ruling.ts";
import { formatBytes, formatMs, KB } from "../../core/units.ts";
import type { Execution, ProgramLimits } from "../../languages/run/execution.ts";
import type { Problem } from "../../problem/problem.ts";
import type { Limit } from "../../sandbox/sandbox.ts";

export function limitsFor({ limits }: Pick<Problem, "limits">, language: string): ProgramLimits {
  const { timeMs, timeFactors, memoryBytes, outputBytes, isRough } = limits;
  return { cpuMs: timeMs * (timeFactors[language] ?? 1), memoryBytes, outputBytes, isRough };
}

/** The limit that a run broke, if any. Being stopped for one outranks the crash that follows. */
export function brokenLimit(run: Execution, limits: ProgramLimits): Limit | undefined {
  if (run.stoppedFor) return run.stoppedFor;
  if (run.memoryBytes > limits.memoryBytes || run.exhausted === "heap") return "memory";
  if (run.cpuMs > limits.cpuMs) return "cpu";
  return undefined;
}

function pastLimit(limit: Limit, run: Execution, limits: ProgramLimits): Ruling {
  const memory = formatBytes(limits.memoryBytes);
  switch (limit) {
    case "memory": {
      const isStack = run.exhausted === "stack" || run.stackBytes > limits.memoryBytes / 2;
      const where = isStack
        ? ", mostly on the stack (endless recursion?)"
        : run.exhausted
          ? ""
          : ", heap and stack together";
      return { verdict: "MLE", message: `needed more than ${memory} of memory${where}` };
    }
    case "allocation":
      return {
        verdict: "MLE",
        message: `asked for more memory at once than the machine has; the limit is ${memory}`,
      };
    case "cpu": {
      const printed = run.stdoutBytes > 256 * KB ? `, and had printed ${formatBytes(run.stdoutBytes)}` : "";
      return { verdict: "TLE", message: `needed more than ${formatMs(limits.cpuMs)} of CPU time${printed}` };
    }
    case "wall":
      return {
        verdict: "TLE",
        message: `was idle (sleeping or waiting for input) until it was stopped after ${formatMs(run.wallMs)}`,
      };
    case "output":
      return { verdict: "OLE", message: `printed more than ${formatBytes(limits.outputBytes)}` };
    case "files":
      return { verdict: "OLE", message: "wrote more to files than its scratch folder may hold" };
    case "tasks":
      return { verdict: "RTE", message: "started too many threads" };
  }
}

const SIGNALS: Readonly<Record<string, string>> = {
  SIGABRT: "aborted",
  SIGBUS: "crashed on an invalid memory access",
  SIGFPE: "crashed on an arithmetic error, such as division by zero",
  SIGILL: "crashed on an illegal instruction, as when a function ends without its return",
  SIGSEGV: "crashed with a segmentation fault: an invalid memory access or a stack overflow",
  SIGTRAP: "crashed on a trap",
};

function crashOf(run: Execution): string {
  if (run.exhausted === "stack") return "overflowed its stack (recursion too deep, or endless)";
  const ending = run.signal
    ? `${SIGNALS[run.signal] ?? "was killed"} (${run.signal})`
    : `exited with status ${run.exitCode}`;
  return run.cause ? `${ending}: ${run.cause}` : ending;
}

/** Why a run fails whatever it printed, if it does. */
export function runFailure(run: Execution, limits: ProgramLimits): Ruling | undefined {
  const limit = brokenLimit(run, limits);
  if (limit) return pastLimit(limit, run, limits);
  return run.exitCode === 0 ? undefined : { verdict: "RTE", message: crashOf(run) };
}
