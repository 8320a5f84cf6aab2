import type { Data } from "../core/data.ts";

/** What a program may see and do. Runs that share one object of this kind share its set-up. */
export interface Confinement {
  /** Files and folders that it may read and execute. */
  readonly readable: readonly string[];
  /** The only folder that it may write to, and where it starts. Default: one that is empty for each run. */
  readonly workFolder?: string;
  /** Whether it may start processes, as a compiler must. */
  readonly mayFork?: boolean;
  /** Its limits are checked less often. They are far above what it needs, and measuring many processes is slow. */
  readonly isCompiler?: boolean;
  /**
   * Whether it may reserve more memory than the machine has, as AddressSanitizer does. Only for runs that
   * give no verdict. LeakSanitizer needs ptrace, so `ASAN_OPTIONS` must hold `detect_leaks=0`.
   */
  readonly allowsShadowMemory?: boolean;
}

export interface RunLimits {
  readonly cpuMs: number;
  /** Time spent waiting for a core does not count. */
  readonly wallMs: number;
  /** Resident memory. */
  readonly memoryBytes: number;
  readonly stackBytes: number;
  readonly outputBytes: number;
  /** All files in the work folder together. */
  readonly fileBytes: number;
}

export interface RunSpec {
  /** The first is an absolute path. */
  readonly argv: readonly string[];
  /** `HOME` and `TMPDIR` are added, and name the work folder. Nothing is inherited. */
  readonly env: Readonly<Record<string, string>>;
  readonly stdin: Data;
  readonly confinement: Confinement;
  readonly limits: RunLimits;
  /** Opens descriptor 3 as a second output. The program may also open `/dev/fd/3` for appending. */
  readonly channel?: boolean;
  /** Lets the sandbox make the run a copy of a process that it keeps. Runs that share one such object share it. */
  readonly forkServer?: ForkServer;
}

/**
 * A command that does what `argv` does, but calls `fork` before it reads anything of the program's. That call
 * returns once for each run, in a confined copy, in which descriptor 4 is closed. If it returns in any other
 * way, the command must exit. It is started once, with the `env` and the stack limit of its first run.
 */
export interface ForkServer {
  readonly argv: readonly string[];
}

/** `allocation` is one request for more memory than the machine has; `tasks` is threads and processes. */
export type Limit = "cpu" | "wall" | "memory" | "allocation" | "output" | "files" | "tasks";

export interface RunFacts {
  readonly exitCode?: number;
  /** Its name: `SIGSEGV`. */
  readonly signal?: string;
  readonly stoppedFor?: Limit;
  /** By a SIGKILL that the sandbox did not send: its own, a person's, or the kernel's when short of memory. */
  readonly killedUnasked?: boolean;
  /** It was a copy of a fork server. Its time and memory include the server's start. */
  readonly isForked?: boolean;
  readonly cpuMs: number;
  readonly wallMs: number;
  readonly peakBytes: number;
  /** The most that the main thread's stack was seen to take. */
  readonly stackBytes: number;
  /** Large output is in a temporary file, which `discardOutput` removes. */
  readonly stdout: Data;
  readonly stdoutBytes: number;
  /**
   * What it wrote to descriptor 3, however it ended, if the run had a channel. The channel has an output
   * limit of its own, as large as that of `stdout`. `discardOutput` removes it.
   */
  readonly channel?: Data;
  /** Its start and its end, where it is long. */
  readonly stderr: Uint8Array;
}

/** Two programs, each reading what the other writes. Their `stdin` is unused and their `stdout` empty. */
export interface Conversation {
  readonly program: RunSpec;
  readonly judge: RunSpec;
  /** Where the judge ends first with any other status, the program is stopped. */
  readonly judgeAcceptsWith: number;
  /** Pass what they say through the supervisor and keep its start. That slows them down. */
  readonly record?: boolean;
}

export interface ConversationFacts {
  readonly program: RunFacts;
  readonly judge: RunFacts;
  /** Neither sees the end of its input before the other has ended, so this order is no accident. */
  readonly judgeEndedFirst: boolean;
  readonly transcript: readonly { readonly from: "judge" | "program"; readonly bytes: Uint8Array }[];
}

/** Runs programs and reports facts. A failure of its own is a `JudgeError`. */
export interface Sandbox {
  /** The walls in force, such as `seccomp`, `landlock` and `namespaces`; none under `--no-sandbox`. */
  readonly walls: readonly string[];
  run(spec: RunSpec): Promise<RunFacts>;
  converse(conversation: Conversation): Promise<ConversationFacts>;
  /** Whether a run so confined would need no setting up. */
  isReadyFor(confinement: Confinement): boolean;
  /** Kills whatever is running. That run fails or reports a kill, and the sandbox can be used again. */
  interrupt(): void;
  /** Whatever is running is stopped at once; the promise tells when it has gone. */
  close(): Promise<void>;
}
