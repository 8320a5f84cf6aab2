import type { Data } from "../../core/data.ts";
import type { ConversationFacts, RunFacts } from "../../sandbox/sandbox.ts";

export interface ProgramLimits {
  readonly cpuMs: number;
  /** Default: twice `cpuMs`, plus a second. */
  readonly wallMs?: number;
  /** Above the runtime's own footprint. */
  readonly memoryBytes: number;
  readonly outputBytes: number;
  /** It is stopped as soon as it passes the time limit, and a near miss is not measured again. */
  readonly isRough?: boolean;
}

/** How a program is to be run. */
export interface Invocation {
  readonly limits: ProgramLimits;
  readonly stdin?: Data;
  readonly args?: readonly string[];
  /** Further files that it may read, by these same absolute paths. They must lie in `Runner.temp`. */
  readonly readable?: readonly string[];
  /** A folder in `Runner.temp` where it starts and may write. Default: an empty one that is thrown away. */
  readonly workFolder?: string;
  /** Puts the files in `workFolder` back as they were, before a run is repeated. */
  readonly reset?: () => void;
  /** Opens descriptor 3 as a second output; see `RunSpec.channel`. */
  readonly channel?: boolean;
  /** Lets a sanitizer start; see `Confinement.allowsShadowMemory`. */
  readonly allowsShadowMemory?: boolean;
  /** For a run that times parts of itself: whether one of them finished just past its own limit. */
  readonly isNearMiss?: (run: Execution) => boolean;
  /** Aborting it kills the program, and the run rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

export interface Execution extends RunFacts {
  /** The peak above the runtime's own footprint. */
  readonly memoryBytes: number;
  /** Whether the runtime said that it died for lack of heap or of stack. */
  readonly exhausted?: "heap" | "stack";
  /** The line of standard error that says why it, or one of its threads, crashed. */
  readonly cause?: string;
  /** A thread died of an exception, and yet the program exited with 0. */
  readonly hasCrashedThread?: boolean;
}

export interface Interaction extends ConversationFacts {
  readonly program: Execution;
  readonly judge: Execution;
}

export function wallLimitMs({ cpuMs, wallMs }: ProgramLimits): number {
  return wallMs ?? 2 * cpuMs + 1000;
}

export function hasHung({ stoppedFor }: Execution): boolean {
  return stoppedFor === "cpu" || stoppedFor === "wall";
}
