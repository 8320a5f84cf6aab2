import { unlessAborted } from "../../core/async/abort.ts";
import { digestOfFiles, digestOfValue } from "../../core/data.ts";
import { removeTree, type TempSpace } from "../../core/temp-space.ts";
import { MB } from "../../core/units.ts";
import type { SandboxPool } from "../../sandbox/sandbox-pool.ts";
import type { Store } from "../../store/store.ts";
import type { SourceText } from "../arrangement.ts";
import type { CallSetup } from "../functions/function-driver.ts";
import { memoryValues } from "../run/memory-values.ts";
import { binaryIn, environmentFor, folderValues, Program } from "../run/program.ts";
import { retryIfLost } from "../run/reruns.ts";
import { expand, placeholdersIn, type Values } from "../template.ts";
import type { Toolchain } from "../toolchains/toolchain.ts";
import { keepBuild, restoreBuild } from "./build-cache.ts";
import { type CompileFailure, type CompileLimits, compile, compileLimits } from "./compile.ts";
import type { Prebuilts, PrebuiltUse } from "./prebuilts.ts";
import type { PrecompiledHeaders } from "./precompiled-headers.ts";
import { passesQuickCheck } from "./quick-check.ts";
import { fileOf, type Staged } from "./staging.ts";
import type { WarmCompilers } from "./warm-compilers.ts";

export type Build =
  | { readonly ok: true; readonly program: Program }
  | { readonly ok: false; readonly language: string; readonly message: string; readonly output: string };

export interface BuildOptions extends CompileLimits {
  /** Honour `build` and `run` scripts. A problem's own programs may have them; submissions never. */
  readonly allowScripts?: boolean;
  /** Names that the file where it starts may have, where there are several. */
  readonly likelyNames?: readonly string[];
  /** Compile it even where the cache has it. */
  readonly fresh?: boolean;
  /** For a source that has a driver around it. */
  readonly calls?: CallSetup;
}

/** A program that is known by its digest, and not yet compiled. */
export interface PendingBuild {
  readonly language: string;
  readonly digest: string;
  build(signal?: AbortSignal): Promise<Build>;
}

export interface BuildContext {
  readonly temp: TempSpace;
  readonly store: Store;
  readonly prebuilts: Prebuilts;
  readonly warmCompilers: WarmCompilers;
  readonly headers: PrecompiledHeaders;
  readonly sandboxes: SandboxPool;
  /** The grader's build and the kind of sandbox, which a cached program depends on like its source. */
  readonly identity: string;
}

/** What a compiler usually takes, for sharing out memory. Its limit is far above. */
const USUAL_COMPILER_BYTES = 300 * MB;

function commandsOf({ language }: Toolchain, values: Values): string[][] {
  return language.compile.flatMap((command) =>
    placeholdersIn(command).includes("source")
      ? [values.sources ?? []].flat().map((source) => expand(command, { ...values, source }))
      : [expand(command, values)],
  );
}

async function compileInto(
  folder: string,
  toolchain: Toolchain,
  staged: Staged,
  options: BuildOptions,
  context: BuildContext,
  signal: AbortSignal | undefined,
): Promise<CompileFailure | undefined> {
  const usual = await unlessAborted(context.prebuilts.useFor(toolchain, staged.sources), signal);
  const limits = compileLimits(options);
  if (await passesQuickCheck(folder, toolchain, staged, { ...context, limits, signal })) return undefined;
  const compileWith = (
    changed: readonly SourceText[],
    changedValues: Values,
    header?: PrebuiltUse,
  ): Promise<CompileFailure | undefined> => {
    const values = {
      ...toolchain.values,
      ...staged.values,
      ...changedValues,
      ...folderValues(folder),
      ...memoryValues(limits.memoryBytes),
      prebuilt: [...usual.args, ...(header?.args ?? [])],
    };
    const kept = staged.files.filter((file) => !changed.some(({ name }) => name === file.name));
    const compilation = {
      folder,
      outputFolder: toolchain.language.compilesToFolder ? binaryIn(folder) : undefined,
      files: [...kept, ...changed.map(fileOf)],
      commands: commandsOf(toolchain, values),
      env: environmentFor(toolchain, values),
      readable: [...toolchain.readable, ...usual.readable, ...(header?.readable ?? [])],
      limits,
    };
    const request = { memoryBytes: USUAL_COMPILER_BYTES, signal };
    return retryIfLost(() =>
      context.sandboxes.use(request, async (sandbox) => {
        const isDone =
          sandbox.walls.length > 0 && (await context.warmCompilers.compiles(toolchain, compilation, signal));
        return isDone ? undefined : compile(sandbox, compilation);
      }),
    );
  };
  const withHeader = (header: PrebuiltUse): Promise<CompileFailure | undefined> =>
    compileWith([], {}, header);
  if (await context.headers.compiles(folder, toolchain, staged, withHeader, signal)) return undefined;
  const failure = await compileWith([], {});
  return failure && !failure.isPastLimit && staged.recover ? staged.recover(failure, compileWith) : failure;
}

export function pendingBuildOf(
  toolchain: Toolchain,
  staged: Staged,
  options: BuildOptions,
  context: BuildContext,
): PendingBuild {
  const { temp, store, identity } = context;
  const language = toolchain.language.id;
  const digest = digestOfValue([
    identity,
    toolchain.digest,
    digestOfFiles(staged.files),
    staged.values,
    digestOfFiles(staged.dataFiles ?? []),
    staged.lenient,
    compileLimits(options),
  ]);
  // What a script builds may name the folder that it was built in.
  const isMovable = language !== "script";

  const build = async (signal?: AbortSignal): Promise<Build> => {
    if (staged.refusal) return { ok: false, language, message: staged.refusal, output: staged.refusal };
    const folder = temp.path("program");
    try {
      const restored = options.fresh || !isMovable ? undefined : restoreBuild(store, digest, folder);
      const failure = restored
        ? restored.failure
        : await compileInto(folder, toolchain, staged, options, context, signal);
      if (!restored && isMovable) keepBuild(store, digest, folder, failure);
      const { values, refusal, causes } = (failure ? undefined : staged.inspect?.(binaryIn(folder))) ?? {};
      const message = failure?.message ?? refusal;
      if (message === undefined) {
        const parts = {
          values: { ...values, ...staged.values },
          causes,
          dataFiles: staged.dataFiles,
          calls: options.calls,
          prebuilt: await unlessAborted(context.prebuilts.useForRuns(toolchain, staged.sources), signal),
        };
        return { ok: true, program: new Program(toolchain, digest, folder, parts) };
      }
      removeTree(folder);
      return { ok: false, language, message, output: failure?.output ?? message };
    } catch (error) {
      removeTree(folder);
      throw error;
    }
  };
  return { language, digest, build };
}
