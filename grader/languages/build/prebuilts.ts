import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bytesOf, NO_DATA } from "../../core/data.ts";
import { JudgeError } from "../../core/errors.ts";
import { listFiles } from "../../core/list-files.ts";
import { removeTree, type TempSpace } from "../../core/temp-space.ts";
import { oneLine } from "../../core/text.ts";
import { GB } from "../../core/units.ts";
import { discardOutput } from "../../sandbox/discard-output.ts";
import type { SandboxPool } from "../../sandbox/sandbox-pool.ts";
import type { Prebuilt, RunTool, SourceText } from "../language.ts";
import { retryIfLost } from "../run/reruns.ts";
import { environmentOf, type Toolchain } from "../toolchains/toolchain.ts";
import { compileLimits } from "./compile.ts";

export interface PrebuiltUse {
  readonly args: readonly string[];
  readonly readable: readonly string[];
}

const NONE: PrebuiltUse = { args: [], readable: [] };
const INVENTORY = "inventory";

/** These files are too large to hash in every run. Any write to one changes its time. */
function inventoryOf(folder: string): string {
  const names = listFiles(folder, { links: "follow" }).filter((name) => name !== INVENTORY);
  const states = names.map((name) => {
    const { size, mtimeMs } = statSync(join(folder, name));
    return `${name} ${size} ${mtimeMs}`;
  });
  return states.join("\n");
}

function isWhole(folder: string): boolean {
  try {
    return readFileSync(join(folder, INVENTORY), "utf8") === inventoryOf(folder);
  } catch {
    return false;
  }
}

/** A prebuilt part, without the rule for when it is made. */
export type PrebuiltPart = Omit<Prebuilt, "paysAfter" | "isWantedBy">;

function folderOf(toolchain: Toolchain, { name }: PrebuiltPart): string {
  return join(toolchain.folder, `${name}-${toolchain.digest.slice(0, 8)}`);
}

function useOf(part: PrebuiltPart, folder: string): PrebuiltUse {
  return { args: part.argumentsFor(folder), readable: [folder] };
}

/** Makes a toolchain's prebuilt parts when they will pay, and hands them to the compiles that want them. */
export class Prebuilts {
  readonly #temp: TempSpace;
  readonly #runTool: RunTool;
  readonly #sandboxes: SandboxPool;
  /** The folders that have been seen whole. */
  readonly #ready = new Set<string>();
  /** How often each folder has been wanted and missed since it was last made. */
  readonly #misses = new Map<string, number>();
  readonly #making = new Map<string, Promise<void>>();

  constructor(temp: TempSpace, runTool: RunTool, sandboxes: SandboxPool) {
    this.#temp = temp;
    this.#runTool = runTool;
    this.#sandboxes = sandboxes;
  }

  /** What a program of this toolchain starts with. */
  useForRuns(toolchain: Toolchain, sources: readonly SourceText[]): Promise<PrebuiltUse> {
    const { runPrebuilt } = toolchain.language;
    return this.useFor(toolchain, sources, runPrebuilt ? [runPrebuilt] : []);
  }

  async useFor(
    toolchain: Toolchain,
    sources: readonly SourceText[],
    candidates = toolchain.language.prebuilt,
  ): Promise<PrebuiltUse> {
    const prebuilt = candidates?.find((candidate) => candidate.isWantedBy(sources, toolchain.values));
    if (!prebuilt) return NONE;
    const found = this.find(toolchain, prebuilt);
    if (found) return found;
    if (prebuilt.paysAfter === 1) return this.make(toolchain, prebuilt);

    // Where it only saves time, one compile waits for it and the others go on without.
    const folder = folderOf(toolchain, prebuilt);
    if (this.#making.has(folder)) return NONE;
    const misses = ((this.#misses.get(folder) ?? 0) + 1) % prebuilt.paysAfter;
    this.#misses.set(folder, misses);
    // The cause of a failure may pass, as a full disk does, so it is tried again when it is due again.
    return misses > 0 ? NONE : this.make(toolchain, prebuilt).catch(() => NONE);
  }

  find(toolchain: Toolchain, part: PrebuiltPart): PrebuiltUse | undefined {
    const folder = folderOf(toolchain, part);
    // The cache may have been cleared or trimmed since it was seen.
    const isReady = this.#ready.delete(folder) ? existsSync(join(folder, INVENTORY)) : isWhole(folder);
    if (!isReady) return undefined;
    this.#ready.add(folder);
    return useOf(part, folder);
  }

  async make(toolchain: Toolchain, part: PrebuiltPart): Promise<PrebuiltUse> {
    const folder = folderOf(toolchain, part);
    const making =
      this.#making.get(folder) ??
      this.#makeInto(folder, part, toolchain).finally(() => this.#making.delete(folder));
    this.#making.set(folder, making);
    await making;
    return useOf(part, folder);
  }

  /** In a job slot it counts against --jobs, and ends with the grader however that ends. */
  #confinedToolRunner({ readable, toolFolders }: Toolchain, workFolder: string): RunTool {
    const limits = compileLimits({ compileMs: 300_000, compileMemoryBytes: 2 * GB });
    const confinement = { readable, workFolder, mayFork: true, isCompiler: true };
    return async (argv, env = {}): ReturnType<RunTool> => {
      const spec = { argv, env: environmentOf(toolFolders, env), stdin: NO_DATA, confinement, limits };
      const facts = await retryIfLost(() =>
        this.#sandboxes.use({ memoryBytes: GB }, (sandbox) => sandbox.run(spec)),
      );
      const [stdout, stderr] = [bytesOf(facts.stdout).toString(), bytesOf(facts.stderr).toString()];
      discardOutput(facts);
      if (facts.exitCode !== 0) throw new JudgeError(`${argv[0]} failed: ${oneLine(stderr)}`);
      return { stdout, stderr };
    };
  }

  async #makeInto(folder: string, part: PrebuiltPart, toolchain: Toolchain): Promise<void> {
    const draft = this.#temp.folder("prebuilt");
    try {
      const runTool = part.needsHost ? this.#runTool : this.#confinedToolRunner(toolchain, draft);
      await part.make(draft, toolchain.values, runTool, folder);
      writeFileSync(join(draft, INVENTORY), inventoryOf(draft));
      if (isWhole(folder)) return; // Another grader was quicker, and may be using it.
      removeTree(folder);
      mkdirSync(toolchain.folder, { recursive: true });
      renameSync(draft, folder);
    } finally {
      removeTree(draft);
    }
  }
}
