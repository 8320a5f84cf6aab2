import { totalmem } from "node:os";
import { JudgeError } from "../../core/errors.ts";
import { findPrograms, type HostEnv } from "../../core/host.ts";
import { buildId } from "../../core/installation.ts";
import type { ProgramSource } from "../../core/program-source.ts";
import type { TempSpace } from "../../core/temp-space.ts";
import { oneLine } from "../../core/text.ts";
import { discardOutput } from "../../sandbox/discard-output.ts";
import { lowHostLimits } from "../../sandbox/host-limits.ts";
import { outOfMemoryKills } from "../../sandbox/machine.ts";
import type { RunSpec, Sandbox } from "../../sandbox/sandbox.ts";
import type { SandboxPool } from "../../sandbox/sandbox-pool.ts";
import type { Store } from "../../store/store.ts";
import {
  type Build,
  type BuildContext,
  type BuildOptions,
  type PendingBuild,
  pendingBuildOf,
} from "../build/builder.ts";
import { Prebuilts } from "../build/prebuilts.ts";
import { PrecompiledHeaders } from "../build/precompiled-headers.ts";
import { neutralName, type Staged, stage } from "../build/staging.ts";
import { WarmCompilers } from "../build/warm-compilers.ts";
import type { LanguageCatalog } from "../catalog.ts";
import { hasScripts, languagesUsedBy, scripted } from "../definitions/scripted.ts";
import type { Language } from "../language.ts";
import { languageOfSource } from "../source-language.ts";
import { toolRunner } from "../toolchains/run-tool.ts";
import type { Toolchain } from "../toolchains/toolchain.ts";
import { Toolchains } from "../toolchains/toolchains.ts";
import { type Execution, type Interaction, type Invocation, wallLimitMs } from "./execution.ts";
import { measureFootprint } from "./footprint.ts";
import type { Party, Program } from "./program.ts";
import { type RerunTerms, type RunOutcome, type RunPlan, runUntilSettled } from "./reruns.ts";

export interface RunnerOptions {
  readonly jobs: number;
  readonly temp: TempSpace;
  readonly store: Store;
  readonly languages: LanguageCatalog;
  readonly env: HostEnv;
  readonly sandboxes: SandboxPool;
  /** The walls that were asked for; none under `--no-sandbox`. */
  readonly walls: readonly string[];
  readonly fresh: boolean;
  readonly probeAgain: boolean;
  /** Hears of the CPU time of each program that `run` runs. */
  readonly onRun?: (cpuMs: number) => void;
}

export interface ConversationOptions {
  readonly judgeAcceptsWith: number;
  readonly record?: boolean;
  /** The time that the judge may spend thinking. A program that it kept waiting gets this much more. */
  readonly judgeThinkingMs: number;
}

/** Gives a lone file its own name back in what the compiler said. */
function withOwnName(build: Build, neutral: string, own: string): Build {
  if (build.ok) return build;
  const rename = (text: string): string => text.replaceAll(neutral, () => oneLine(own));
  return { ...build, message: rename(build.message), output: rename(build.output) };
}

function withMoreWallTime(party: Party, extraMs: number): Party {
  return { ...party, limits: { ...party.limits, wallMs: wallLimitMs(party.limits) + extraMs } };
}

function specUnder({ frugal, quick, cpuGrace }: RunPlan, party: Party, quickSpec?: RunSpec): RunSpec {
  const { program, limits } = party;
  const spec = (frugal && program.frugalSpecFor(party)) || (quick && quickSpec) || program.specFor(party);
  const graceMs = limits.cpuMs * (limits.isRough ? 1 : cpuGrace);
  const cpuMs = quick ? Math.min(graceMs, program.quickBounds.cpuMs) : graceMs;
  return { ...spec, limits: { ...spec.limits, cpuMs } };
}

function discardOutputs({ program, judge }: RunOutcome): void {
  discardOutput(program);
  if (judge) discardOutput(judge);
}

/**
 * Compiles and runs programs in any language, in the sandbox. Calls may be made all at once: they wait
 * for one of `jobs` sandboxes. A missing toolchain or a broken sandbox is a `JudgeError`.
 */
export class Runner {
  readonly jobs: number;
  readonly temp: TempSpace;
  readonly languages: LanguageCatalog;
  readonly #options: RunnerOptions;
  readonly #outOfMemoryKillsAtStart = outOfMemoryKills();
  readonly #context: BuildContext;
  readonly #toolchains: Toolchains;

  /** With a `parent`, it shares that one's toolchains and prebuilt parts. */
  constructor(options: RunnerOptions, parent?: Runner) {
    const { jobs, temp, store, languages, env, sandboxes, walls, probeAgain } = options;
    this.#options = options;
    this.jobs = jobs;
    this.temp = temp;
    this.languages = languages;
    if (parent) {
      this.#context = parent.#context;
      this.#toolchains = parent.#toolchains;
      return;
    }
    const runTool = toolRunner(env, temp.root);
    const prebuilts = new Prebuilts(temp, runTool, sandboxes);
    this.#context = {
      temp,
      store,
      sandboxes,
      warmCompilers: new WarmCompilers(temp, sandboxes),
      prebuilts,
      headers: new PrecompiledHeaders(prebuilts),
      identity: [buildId(), ...walls, ...lowHostLimits()].join(" "),
    };
    this.#toolchains = new Toolchains({
      cacheFolder: store.folder,
      env,
      runTool,
      isConfined: walls.length > 0,
      distrustCache: probeAgain,
      prove: (toolchain): Promise<number> =>
        measureFootprint(toolchain, languages, this.#context, (program, how) => this.run(program, how)),
    });
  }

  /** A runner for which this language takes the place of the one with its id. */
  withLanguage(language: Language): Runner {
    const get = (id: string): Language | undefined =>
      id === language.id ? language : this.languages.get(id);
    return new Runner({ ...this.#options, languages: { ...this.languages, get } }, this);
  }

  /** A runner that tells `onRun` of its runs. */
  metered(onRun: (cpuMs: number) => void): Runner {
    return new Runner({ ...this.#options, onRun }, this);
  }

  /** Where those of these programs are that are on PATH. */
  findPrograms(names: readonly string[]): string[] {
    return names.flatMap((name) => findPrograms(name, this.#options.env));
  }

  async toolchainOf(id: string): Promise<Toolchain> {
    const language = this.languages.get(id);
    if (language) return this.#toolchains.get(language);
    throw new JudgeError(`"${id}" is not a known language. Add it under languages in grader.yaml.`);
  }

  /** The toolchain of a variant of a language, such as Python with pytest. */
  toolchainFor(language: Language): Promise<Toolchain> {
    return this.#toolchains.get(language);
  }

  /** As `prepareBuild`, for files that the caller has laid out. */
  prepareStaged(toolchain: Toolchain, staged: Staged, options: BuildOptions): PendingBuild {
    return pendingBuildOf(toolchain, staged, options, this.#context);
  }

  /** The version of a language's toolchain; undefined where it is not installed. */
  async versionOf(id: string): Promise<string | undefined> {
    return (await this.#installed(id))[0]?.version;
  }

  /** The first half of `build`, for a caller who may have the results already. */
  async prepareBuild(source: ProgramSource, given: BuildOptions = {}): Promise<PendingBuild> {
    const options = { ...given, fresh: given.fresh ?? this.#options.fresh };
    if (options.allowScripts && hasScripts(source)) {
      const toolchains = await Promise.all(
        languagesUsedBy(source, this.languages).map((id) => this.#installed(id)),
      );
      const { toolchain, staged } = scripted(source, toolchains.flat());
      return pendingBuildOf(toolchain, staged, options, this.#context);
    }
    const id = languageOfSource(source, this.languages);
    if (!id) {
      const names = source.files.slice(0, 3).map(({ name }) => name);
      throw new JudgeError(
        `no known language has files like ${names.join(", ")}. Add it under languages in grader.yaml.`,
      );
    }
    const toolchain = await this.toolchainOf(id);
    const staged = stage(source, toolchain.language, this.languages, options.likelyNames ?? []);
    const pending = pendingBuildOf(toolchain, staged, options, this.#context);
    const [lone, second] = source.files;
    if (!lone || second) return pending;
    const neutral = neutralName(lone.name, toolchain.language);
    return {
      ...pending,
      build: async (signal): Promise<Build> => withOwnName(await pending.build(signal), neutral, lone.name),
    };
  }

  async build(source: ProgramSource, options?: BuildOptions): Promise<Build> {
    return (await this.prepareBuild(source, options)).build();
  }

  /** A run whose outcome is doubtful is repeated, as reruns.ts decides. */
  async run(program: Program, invocation: Invocation): Promise<Execution> {
    const party = { ...invocation, program };
    const quickSpec = program.quickSpecFor(party);
    const outcome = await this.#settle(party, { hasQuickStart: quickSpec !== undefined }, (plan) => {
      const spec = specUnder(plan, party, quickSpec);
      return { spec, start: async (sandbox) => ({ program: program.executionOf(await sandbox.run(spec)) }) };
    });
    this.#options.onRun?.(outcome.program.cpuMs);
    return outcome.program;
  }

  /** As `run`, for two programs in one sandbox. The first one's `reset` must undo what both write. */
  converse(program: Party, judge: Party, options: ConversationOptions): Promise<Interaction> {
    const { judgeAcceptsWith, record, judgeThinkingMs } = options;
    return this.#settle(program, { judgeAcceptsWith }, (plan) => {
      const extraMs = plan.patient ? judgeThinkingMs : 0;
      const spec = specUnder(plan, withMoreWallTime(program, extraMs));
      const judgeLimits = { ...judge.limits, cpuMs: Math.max(judge.limits.cpuMs, extraMs) };
      const judgeSpec = judge.program.specFor(withMoreWallTime({ ...judge, limits: judgeLimits }, extraMs));
      const start = async (sandbox: Sandbox): Promise<Interaction> => {
        const facts = await sandbox.converse({ program: spec, judge: judgeSpec, judgeAcceptsWith, record });
        return {
          ...facts,
          program: program.program.executionOf(facts.program),
          judge: judge.program.executionOf(facts.judge),
        };
      };
      return { spec, start };
    });
  }

  async #settle<Outcome extends RunOutcome>(
    { program, limits, reset, signal, isNearMiss }: Party,
    kind: Pick<RerunTerms, "judgeAcceptsWith" | "hasQuickStart">,
    prepare: (plan: RunPlan) => { spec: RunSpec; start: (sandbox: Sandbox) => Promise<Outcome> },
  ): Promise<Outcome> {
    let hasRun = false;
    const runOnce = (plan: RunPlan): Promise<Outcome> => {
      const { spec, start } = prepare(plan);
      const { confinement } = spec;
      const request = { memoryBytes: spec.limits.memoryBytes, confinement, alone: plan.alone, signal };
      return this.#context.sandboxes.use(request, (sandbox) => {
        if (hasRun) reset?.();
        hasRun = true;
        return start(sandbox);
      });
    };
    const { hasFrugalFlags, quickBounds } = program;
    const terms = { ...kind, limits, hasFrugalFlags, mostQuickBytes: quickBounds.memoryBytes, isNearMiss };
    const outcome = await runUntilSettled(terms, runOnce, discardOutputs);
    const fault = this.#lackOfMemory(outcome.program, limits);
    if (!fault) return outcome;
    discardOutputs(outcome);
    throw new JudgeError(fault);
  }

  /** Says so if a run failed because the machine has less memory than the run was allowed. */
  #lackOfMemory(
    { stoppedFor, killedUnasked }: Execution,
    { memoryBytes }: Invocation["limits"],
  ): string | undefined {
    if (stoppedFor === "allocation" && memoryBytes > totalmem())
      return "the memory limit is more than this machine has. Lower it, or grade on a larger machine.";
    if (killedUnasked && outOfMemoryKills() > this.#outOfMemoryKillsAtStart)
      return "this machine ran out of memory, and killed the program. Close other programs, or grade on a larger machine.";
    return undefined;
  }

  async #installed(id: string): Promise<Toolchain[]> {
    try {
      return [await this.toolchainOf(id)];
    } catch (error) {
      if (error instanceof JudgeError) return [];
      throw error;
    }
  }
}
