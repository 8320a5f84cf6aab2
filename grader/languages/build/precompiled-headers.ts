import { readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unlessAborted } from "../../core/async/abort.ts";
import { digestOfValue } from "../../core/data.ts";
import { JudgeError } from "../../core/errors.ts";
import { removeTree } from "../../core/temp-space.ts";
import type { HeaderRules } from "../language.ts";
import { binaryIn } from "../run/program.ts";
import { placeholdersIn } from "../template.ts";
import type { Toolchain } from "../toolchains/toolchain.ts";
import { type CompileFailure, warningsBeside } from "./compile.ts";
import { type HeaderDemand, isPartOf, setThatPays } from "./header-choice.ts";
import type { PrebuiltPart, Prebuilts, PrebuiltUse } from "./prebuilts.ts";
import { compiledSources, type Staged } from "./staging.ts";

/** For each toolchain. One for C++ takes 40 to 130 MB. */
const MOST_KEPT = 6;
const DEMANDS_REMEMBERED = 100;

const FOLDER_PREFIX = "headers-";
/** The file in each folder that names its headers. */
const HEADER_LIST = "headers";

interface StoredHeader {
  readonly folder: string;
  readonly headers: readonly string[];
  readonly usedMs: number;
}

/** The one that was used last comes first. Other graders may add and remove them at any time. */
function storedFor(toolchain: Toolchain): StoredHeader[] {
  try {
    return readdirSync(toolchain.folder)
      .filter((name) => name.startsWith(FOLDER_PREFIX))
      .flatMap((name) => storedIn(join(toolchain.folder, name)))
      .sort((a, b) => b.usedMs - a.usedMs);
  } catch {
    return [];
  }
}

function storedIn(folder: string): StoredHeader[] {
  try {
    const headers = readFileSync(join(folder, HEADER_LIST), "utf8").split("\n");
    return [{ folder, headers, usedMs: statSync(folder).mtimeMs }];
  } catch {
    return [];
  }
}

function noteUse(folder: string): void {
  try {
    utimesSync(folder, new Date(), new Date());
  } catch {
    // At worst it is removed sooner than it deserves.
  }
}

function partFor(
  headers: readonly string[],
  { values, version }: Toolchain,
  rules: HeaderRules,
): PrebuiltPart {
  return {
    name: FOLDER_PREFIX + digestOfValue(headers).slice(0, 12),
    async make(folder, _, runTool): Promise<void> {
      await rules.precompile(headers, folder, values, version, runTool);
      writeFileSync(join(folder, HEADER_LIST), headers.join("\n"));
    },
    argumentsFor: (folder) => rules.argumentsFor(folder, values, version),
  };
}

/** Precompiles the sets of standard headers that many programs begin with, and gives each program the best one. */
export class PrecompiledHeaders {
  readonly #prebuilts: Prebuilts;
  readonly #recent = new Map<string, HeaderDemand[]>();
  /** The toolchains for which one is being made. */
  readonly #busy = new Set<string>();

  constructor(prebuilts: Prebuilts) {
    this.#prebuilts = prebuilts;
  }

  /**
   * Whether `compileWith` has left in the folder what the plain compile would. Only a success counts, so that every
   * error is the plain compiler's.
   */
  async compiles(
    folder: string,
    toolchain: Toolchain,
    staged: Staged,
    compileWith: (header: PrebuiltUse) => Promise<CompileFailure | undefined>,
    signal: AbortSignal | undefined,
  ): Promise<boolean> {
    const header = await unlessAborted(this.#headerFor(toolchain, staged), signal);
    try {
      if (!header || (await compileWith(header))) return false;
    } catch (error) {
      // Another grader may have removed the header.
      if (error instanceof JudgeError) return false;
      throw error;
    }
    return !toolchain.language.headers?.trace.test(warningsBeside(binaryIn(folder)));
  }

  async #headerFor(toolchain: Toolchain, staged: Staged): Promise<PrebuiltUse | undefined> {
    const { headers: rules, compile } = toolchain.language;
    if (!rules || !placeholdersIn(compile.flat()).includes("prebuilt")) return undefined;
    const wanted = rules.wantedBy(compiledSources(staged), staged.files);
    if (wanted.length === 0) return undefined;

    const [stored] = storedFor(toolchain)
      .filter(({ headers }) => isPartOf(headers, wanted))
      .sort((a, b) => b.headers.length - a.headers.length)
      .flatMap(({ headers }) => {
        const use = this.#prebuilts.find(toolchain, partFor(headers, toolchain, rules));
        return use ? [{ use, served: headers.length }] : [];
      });
    const demand = { wanted, served: stored?.served ?? 0 };
    const use = (await this.#makeIfItPays(toolchain, rules, staged, demand)) ?? stored?.use;
    const [folder] = use?.readable ?? [];
    if (!folder) return undefined;
    noteUse(folder);
    const names = staged.files.map(({ name }) => name);
    return rules.isHiddenBy(names, folder) ? undefined : use;
  }

  /** One compile waits for it, and the others go on with what there is. */
  async #makeIfItPays(
    toolchain: Toolchain,
    rules: HeaderRules,
    staged: Staged,
    demand: HeaderDemand,
  ): Promise<PrebuiltUse | undefined> {
    const recent = [...(this.#recent.get(toolchain.digest) ?? []), demand].slice(-DEMANDS_REMEMBERED);
    this.#recent.set(toolchain.digest, recent);
    if (this.#busy.has(toolchain.digest)) return undefined;
    const isUrgent = demand.served === 0 && rules.paysAtOnce(staged.sources);
    const headers = isUrgent ? demand.wanted : setThatPays(demand, recent);
    if (!headers) return undefined;

    this.#busy.add(toolchain.digest);
    try {
      const use = await this.#prebuilts
        .make(toolchain, partFor(headers, toolchain, rules))
        .catch(() => undefined);
      for (const { folder } of storedFor(toolchain).slice(MOST_KEPT)) removeTree(folder);
      return use;
    } finally {
      this.#busy.delete(toolchain.digest);
      // A compile pays for a header only once, so one that fails or is removed is not made again at once.
      for (const each of this.#recent.get(toolchain.digest) ?? [])
        if (isPartOf(headers, each.wanted)) each.served = Math.max(each.served, headers.length);
    }
  }
}
