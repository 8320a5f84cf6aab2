import type { NamedData } from "../core/data.ts";
import type { Arrangement, SourceLayout, SourceText } from "./arrangement.ts";
import type { Values } from "./template.ts";

export type { SourceText };

/** Runs one of the user's own tools, and returns what it printed. */
export type RunTool = (
  argv: readonly string[],
  env?: Readonly<Record<string, string>>,
) => Promise<{ readonly stdout: string; readonly stderr: string }>;

/** Where a toolchain really is, behind any shim. */
export interface ToolLocation {
  /** Real programs, in place of those found on PATH, and any further ones. */
  readonly tools?: Readonly<Record<string, string>>;
  /** Values for the commands. `flags` replaces the language's own. */
  readonly values?: Values;
  readonly readable?: readonly string[];
  /** Further files that decide what its programs do. */
  readonly dependsOn?: readonly string[];
}

/** Something made once from a toolchain, for many compiles: a precompiled header, a standard library. */
export interface Prebuilt {
  readonly name: string;
  /** It is made when this many compiles of one run have wanted it. Unless that is 1, they can do without. */
  readonly paysAfter: number;
  /** Making it takes more of the machine than the toolchain's own folders, so it is not confined. */
  readonly needsHost?: boolean;
  isWantedBy(sources: readonly SourceText[], values: Values): boolean;
  /** Fills `folder`, which is then moved to `finalFolder`. */
  make(folder: string, values: Values, runTool: RunTool, finalFolder: string): Promise<void>;
  /** The arguments that use it, which are the `{prebuilt}` of the compile commands. */
  argumentsFor(folder: string): readonly string[];
}

/** What a `QuickCheck` is given. */
export interface SyntaxJob {
  /** The sources that `compile` would check, the entry first. */
  readonly checked: readonly SourceText[];
  readonly all: readonly SourceText[];
  /** Runs a command in the sandbox, as a copy of the fork server, and returns what it printed if it succeeded. */
  run(commands: CheckCommands, input: string): Promise<string | undefined>;
}

export interface CheckCommands {
  readonly plain: readonly string[];
  readonly forkServer: readonly string[];
}

/**
 * Takes the place of a `compile` that only checks syntax. If the sources pass, it returns what `compile` would
 * write to `binary`. If not, `compile` decides, and gives the message.
 */
export type QuickCheck = (job: SyntaxJob) => Promise<string | undefined>;

/** The most that a run may use. */
export interface QuickBounds {
  readonly cpuMs: number;
  readonly memoryBytes: number;
}

/** Does what `run` does, and starts sooner. A run that crashes or comes near a limit is made again with `run`. */
interface QuickStart {
  /** If it has `{prebuilt}`, it serves only a program that has the `runPrebuilt`. */
  readonly command: readonly string[];
  /** `ForkServer` has the rules for such a command. */
  readonly isForkServer?: boolean;
  /** For a command that suits only small runs. One that uses more is made again with `run`. */
  readonly bounds?: Partial<QuickBounds>;
}

/** How to keep a compiler running for many programs. `command` is the compile command that it stands in for. */
export interface WarmCompilerRules {
  /** Whether it is sure to compile files of these names as the command would, and to run no code of theirs. */
  takes(names: readonly string[], values: Values): boolean;
  /** The program that answers requests (see build/warm-compiler.ts), and the further files that it needs. */
  start(command: readonly string[], values: Values): { argv: readonly string[]; readable: readonly string[] };
  argumentsOf(command: readonly string[]): readonly string[];
}

/** How to precompile standard headers. The arguments that use one are the `{prebuilt}` of the compile commands. */
export interface HeaderRules {
  /** The headers that could be read in advance for a program, with no change to what it means. Sorted. */
  wantedBy(compiled: readonly SourceText[], files: readonly NamedData[]): string[];
  /** Whether these sources show that many more such compiles will follow, in this run or in later ones. */
  paysAtOnce(sources: readonly SourceText[]): boolean;
  precompile(
    headers: readonly string[],
    folder: string,
    values: Values,
    version: string,
    runTool: RunTool,
  ): Promise<void>;
  argumentsFor(folder: string, values: Values, version: string): readonly string[];
  /** Whether a program's file of one of these names might be included in place of one that was precompiled. */
  isHiddenBy(names: readonly string[], folder: string): boolean;
  /** Marks a compiler's message that is worded differently because of the precompiled header. */
  readonly trace: RegExp;
}

/** How to tell, without a compiler, which of a student's files make one program and where it starts. */
export interface OutlineRules {
  /** The text that the patterns below are tried on. Default: all but its lines of comment. */
  readonly codeOf?: (text: string) => string;
  /** Marks a start, in a language that needs one. */
  readonly main?: RegExp;
  /** In a language that runs any file: marks a file that does more than define things. */
  readonly statement?: RegExp;
  /** Marks code that reads standard input. */
  readonly input: RegExp;
  /** Matches each stretch of code that names other files, where the usual import lines would miss it. */
  readonly importing?: RegExp;
  /** Captures each name that other files can use without an import. */
  readonly definition?: RegExp;
  /** A file that has a start of its own can still be a part of another program. */
  readonly allowsSeveralMains?: boolean;
  /** The files of a folder see each other without an import. */
  readonly sharesFolder?: boolean;
}

/**
 * A language, as data. Commands are templates (see template.ts) over: each tool by its name; `flags`;
 * `sources`, `entry` and `source` (which repeats a command for every source); `folder`, where the
 * program lies; `binary`, a place there for the compiler's output; and the sizes of `memoryValues`.
 */
export interface Language {
  readonly id: string;
  readonly name: string;
  readonly extensions: readonly string[];
  /**
   * It has no function driver, and gives way: to a definition in grader.yaml, which replaces it whole, and to a
   * student's program in another language.
   */
  readonly wholeProgramsOnly?: boolean;
  /** Extensions of files that belong with its sources but are not compiled themselves. */
  readonly companions?: readonly string[];
  /** The language of a program that mixes this one's files with that one's. */
  readonly partOf?: string;
  /** The name, without its extension, of the file that stands for its folder in an import. */
  readonly packageFile?: string;
  /** A file that makes its folder a package, even if it is empty, and never starts a program. */
  readonly packageMarker?: string;
  readonly outline?: OutlineRules;
  /** How to install it. */
  readonly install: string;
  /** The programs that it needs, each with the names to look for on PATH. */
  readonly tools: Readonly<Record<string, readonly string[]>>;
  /** A command whose first line of output is the version. */
  readonly version?: readonly string[];
  /** The oldest version that is supported. An older one is still tried. */
  readonly oldest?: { readonly name: string; readonly numbers: readonly number[] };
  readonly flags: readonly string[];
  readonly compile: readonly (readonly string[])[];
  readonly quickCheck?: QuickCheck;
  /** The compiler fills `binary` as a folder, which must exist beforehand. */
  readonly compilesToFolder?: boolean;
  readonly run: readonly string[];
  readonly quickStart?: QuickStart;
  /**
   * Flags that trade speed for memory. A run that passes the memory limit is tried again with them, as the
   * `{frugalFlags}` of `run`.
   */
  readonly frugalFlags?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly readable?: readonly string[];
  /** The compiled program needs nothing of the toolchain but shared libraries. */
  readonly isNative?: boolean;
  /** Whether the runtime starts processes of its own. */
  readonly mayFork?: boolean;
  /** Choices of values, best first. The first with which `sample` works is used. */
  readonly variants?: readonly Values[];
  /** A program that copies a line. It proves the toolchain, and its peak memory is the footprint. */
  readonly sample?: string;
  /** Marks a source that can start a program, where there are several. */
  readonly entryMark?: RegExp;
  /** What the runtime writes to standard error when it dies for lack of heap, or of stack. */
  readonly outOfHeap?: RegExp;
  readonly outOfStack?: RegExp;
  /** What it writes there when a thread dies, though the program goes on. */
  readonly threadCrash?: RegExp;
  /** A line that it writes after every crash, and which says nothing of the cause. */
  readonly closingLine?: RegExp;
  /** What our own start-up code adds to a trace. It needs the `g` flag. */
  readonly ownTrace?: RegExp;
  /** These two are set only by an `Instrument`. `purpose` names it, in a warning that it does not work. */
  readonly purpose?: string;
  readonly allowsShadowMemory?: boolean;
  readonly locate?: (
    tools: Readonly<Record<string, string>>,
    runTool: RunTool,
    flags: readonly string[],
  ) => Promise<ToolLocation>;
  readonly headers?: HeaderRules;
  readonly arrange?: (layout: SourceLayout) => Arrangement;
  readonly prebuilt?: readonly Prebuilt[];
  /** One that makes its programs start sooner. Its arguments are the `{prebuilt}` of `run`. */
  readonly runPrebuilt?: Prebuilt;
  readonly warmCompiler?: WarmCompilerRules;
}
