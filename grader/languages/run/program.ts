import { existsSync } from "node:fs";
import { join } from "node:path";
import { type NamedData, NO_DATA } from "../../core/data.ts";
import { removeTree } from "../../core/temp-space.ts";
import { KB, MB } from "../../core/units.ts";
import type { Confinement, ForkServer, RunFacts, RunSpec } from "../../sandbox/sandbox.ts";
import { RANDOM_DEVICES, SYSTEM_LIBRARIES } from "../../sandbox/system-files.ts";
import type { CauseFinder, FailedRun } from "../arrangement.ts";
import { OUTPUT_FOLDER, warningsBeside } from "../build/compile.ts";
import type { PrebuiltUse } from "../build/prebuilts.ts";
import type { CallSetup } from "../functions/function-driver.ts";
import type { Language, QuickBounds } from "../language.ts";
import { expand, placeholdersIn, type Values } from "../template.ts";
import { environmentOf, type Toolchain } from "../toolchains/toolchain.ts";
import { crashCause } from "./crash-cause.ts";
import { type Execution, type Invocation, wallLimitMs } from "./execution.ts";
import { memoryValues, stackBytesFor } from "./memory-values.ts";

const LEAST_SCRATCH_BYTES = 8 * MB;

/** A program that is leaner than the sample still uses something. */
const LEAST_REPORTED_BYTES = 4 * KB;

/** What belongs to a program besides the files in its folder. */
export interface ProgramParts {
  readonly calls?: CallSetup;
  readonly values: Values;
  readonly dataFiles?: readonly NamedData[];
  readonly causes?: readonly CauseFinder[];
  readonly prebuilt?: PrebuiltUse;
}

/** A program's commands under one memory limit. */
interface Start {
  readonly memoryBytes: number;
  readonly argv: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly quick?: ForkServer;
}

export function binaryIn(folder: string): string {
  return join(folder, OUTPUT_FOLDER, "program");
}

export function folderValues(folder: string): Values {
  return { folder, binary: binaryIn(folder) };
}

export function environmentFor({ language, toolFolders }: Toolchain, values: Values): Record<string, string> {
  const own = Object.entries(language.env ?? {}).map(([name, value]) => [
    name,
    expand([value], values).join(" "),
  ]);
  return environmentOf(toolFolders, Object.fromEntries(own));
}

function quickStartOf({ quickStart }: Language, values: Values): ForkServer | undefined {
  if (!quickStart) return undefined;
  const lacksPrebuilt = placeholdersIn(quickStart.command).includes("prebuilt") && !values.prebuilt?.length;
  return lacksPrebuilt ? undefined : { argv: expand(quickStart.command, values) };
}

/** A compiled program in its folder: how to start it, and how to read the facts of a run. */
export class Program {
  /** A language id, or `script`. */
  readonly language: string;
  /** Changes with the source, the toolchain and its flags. */
  readonly digest: string;
  /** The student's own files, for its working folder. */
  readonly dataFiles: readonly NamedData[];
  /** Present if it is a function or class that a driver calls. */
  readonly calls: CallSetup | undefined;
  readonly quickBounds: QuickBounds;
  readonly #causes: readonly CauseFinder[];
  readonly #folder: string;
  readonly #toolchain: Toolchain;
  #values: Values;
  #prebuiltFolders: readonly string[];
  readonly #confinement: Confinement;
  #start: Start | undefined;
  #largeRuns = 0;
  #smallRunsToWaitFor = 0;

  constructor(
    toolchain: Toolchain,
    digest: string,
    folder: string,
    { values, dataFiles = [], causes = [], calls, prebuilt }: ProgramParts,
  ) {
    const { language } = toolchain;
    this.dataFiles = dataFiles;
    this.calls = calls;
    this.quickBounds = { cpuMs: Infinity, memoryBytes: Infinity, ...language.quickStart?.bounds };
    this.#causes = causes;
    this.language = language.id;
    this.digest = digest;
    this.#folder = folder;
    this.#toolchain = toolchain;
    this.#prebuiltFolders = prebuilt?.readable ?? [];
    // It starts in its scratch folder, where relative names mean nothing.
    const absolute = (key: string): string[] => [values[key] ?? []].flat().map((name) => join(folder, name));
    this.#values = {
      ...toolchain.values,
      ...values,
      ...folderValues(folder),
      entry: absolute("entry"),
      sources: absolute("sources"),
      frugalFlags: [],
      prebuilt: prebuilt?.args ?? [],
    };
    const libraries = toolchain.readable.filter((path) => /\/lib(64)?$/.test(path));
    const runtime = language.isNative
      ? [...SYSTEM_LIBRARIES, ...libraries, ...(language.readable ?? [])]
      : toolchain.readable;
    this.#confinement = {
      readable: [...new Set([folder, ...runtime, ...this.#prebuiltFolders, ...RANDOM_DEVICES])],
      mayFork: language.mayFork,
      allowsShadowMemory: language.allowsShadowMemory,
    };
  }

  get hasFrugalFlags(): boolean {
    return this.#toolchain.language.frugalFlags !== undefined;
  }

  specFor(invocation: Invocation): RunSpec {
    const { limits, stdin = NO_DATA, args = [], readable = [], workFolder } = invocation;
    const { cpuMs, memoryBytes, outputBytes } = limits;
    // The cache may have been cleared. A JVM that is told of a missing archive does without its own one too.
    if (!this.#prebuiltFolders.every(existsSync)) {
      this.#prebuiltFolders = [];
      this.#values = { ...this.#values, prebuilt: [] };
      this.#start = undefined;
    }
    if (this.#start?.memoryBytes !== memoryBytes) {
      const values = { ...this.#values, ...memoryValues(memoryBytes) };
      const { language } = this.#toolchain;
      this.#start = {
        memoryBytes,
        argv: expand(language.run, values),
        quick: quickStartOf(language, values),
        env: environmentFor(this.#toolchain, values),
      };
    }
    const usual = this.#confinement;
    const isUsual = readable.length === 0 && workFolder === undefined;
    return {
      argv: [...this.#start.argv, ...args],
      env: this.#start.env,
      stdin,
      confinement: isUsual ? usual : { ...usual, readable: [...usual.readable, ...readable], workFolder },
      channel: invocation.channel,
      limits: {
        cpuMs,
        wallMs: wallLimitMs(limits),
        memoryBytes: memoryBytes + this.#toolchain.footprintBytes,
        stackBytes: stackBytesFor(memoryBytes),
        outputBytes,
        fileBytes: Math.max(outputBytes, LEAST_SCRATCH_BYTES),
      },
    };
  }

  /** The same run with the language's quick start, if it has one that serves. */
  quickSpecFor(invocation: Invocation): RunSpec | undefined {
    const { quickStart } = this.#toolchain.language;
    if (!quickStart || this.#smallRunsToWaitFor > 0) return undefined;
    const [spec, quick, args] = [this.specFor(invocation), this.#start?.quick, invocation.args ?? []];
    if (!quick) return undefined;
    if (!quickStart.isForkServer) return { ...spec, argv: [...quick.argv, ...args] };
    // A server lasts as long as its box, and its arguments are fixed.
    const isUsual = spec.confinement === this.#confinement && args.length === 0;
    return isUsual ? { ...spec, forkServer: quick } : undefined;
  }

  /** The same run with the language's frugal flags, if it has any. */
  frugalSpecFor(invocation: Invocation): RunSpec | undefined {
    const { frugalFlags, run } = this.#toolchain.language;
    if (!frugalFlags) return undefined;
    const sizes = memoryValues(invocation.limits.memoryBytes);
    const argv = expand(run, { ...this.#values, ...sizes, frugalFlags: expand(frugalFlags, sizes) });
    return { ...this.specFor(invocation), argv: [...argv, ...(invocation.args ?? [])] };
  }

  /** A habit or a lack in the program that may be why a run failed. */
  likelyCause(run: FailedRun): string | undefined {
    return this.#causes.map((find) => find(run)).find((cause) => cause !== undefined);
  }

  executionOf(facts: RunFacts): Execution {
    const { language, footprintBytes } = this.#toolchain;
    const memoryBytes = Math.min(
      facts.peakBytes,
      Math.max(facts.peakBytes - footprintBytes, LEAST_REPORTED_BYTES),
    );
    this.#noteSize(facts.cpuMs, memoryBytes);
    // Latin-1 takes any bytes there and back.
    const said = Buffer.from(facts.stderr).toString("latin1");
    // Warnings and traces name the program's files, whose folder differs in every run.
    const trace = said.replaceAll(Buffer.from(`${this.#folder}/`).toString("latin1"), "");
    const hasCrashedThread = language.threadCrash?.test(said) ?? false;
    if (facts.exitCode === 0 && !hasCrashedThread)
      return { ...facts, memoryBytes, stderr: Buffer.from(trace, "latin1") };
    const stderr = Buffer.from(language.ownTrace ? trace.replace(language.ownTrace, "") : trace, "latin1");
    const run = { ...facts, memoryBytes, stderr, cause: crashCause(stderr, language) };
    if (facts.exitCode === 0) return { ...run, hasCrashedThread };
    if (language.outOfHeap?.test(said)) return { ...run, exhausted: "heap" };
    return language.outOfStack?.test(said) ? { ...run, exhausted: "stack" } : run;
  }

  compilerWarnings(): string {
    return warningsBeside(binaryIn(this.#folder));
  }

  /** Removes its files. Those of the rest go when the engine closes. */
  release(): void {
    removeTree(this.#folder);
  }

  /** A large run after a quick start is made twice. So each one puts the next quick start off for longer. */
  #noteSize(cpuMs: number, memoryBytes: number): void {
    const isSmall = cpuMs <= this.quickBounds.cpuMs / 2 && memoryBytes <= this.quickBounds.memoryBytes;
    this.#smallRunsToWaitFor = isSmall ? this.#smallRunsToWaitFor - 1 : ++this.#largeRuns;
  }
}

/** A program, and how it is to be run. */
export interface Party extends Invocation {
  readonly program: Program;
}
