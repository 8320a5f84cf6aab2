import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { JudgeError } from "../core/errors.ts";
import { removeTree, type TempSpace } from "../core/temp-space.ts";
import { fileView } from "./file-view.ts";
import { unlessHostFault, unlessHostFaultInConversation } from "./host-faults.ts";
import type {
  Confinement,
  Conversation,
  ConversationFacts,
  ForkServer,
  RunFacts,
  RunSpec,
  Sandbox,
} from "./sandbox.ts";
import { type RequestWord, SupervisorLink } from "./supervisor-link.ts";
import { readConversationReply, readRunReply } from "./supervisor-reply.ts";

export type FileWall = "landlock" | "namespaces";

export interface ConfinedOptions {
  readonly binary: string;
  /** The library that fork servers load. Without it, every run starts afresh. */
  readonly forkLibrary?: () => Promise<string | undefined>;
  readonly fileWalls: readonly FileWall[];
  readonly temp: TempSpace;
  /** Real paths that no program may see, even inside a toolchain. The list only ever grows. */
  readonly hidden: () => readonly string[];
}

interface Box {
  readonly index: number;
  confinement?: Confinement;
  fileBytes?: number;
  /** How many paths were hidden when it was built. One that many programs share may outlive that list. */
  hiddenCount?: number;
  workFolder?: string;
  /** The one that the supervisor was last asked to start in it. */
  forkServer?: ForkServer;
  hasForked?: boolean;
  lastUse: number;
}

/** As many as the supervisor keeps. */
const BOX_COUNT = 4;

/** With namespaces the scratch folder has the same path in every run, and so `HOME` has the same value. */
const SCRATCH_PATH = "/grader-scratch";

/** The supervisor opens the library as this descriptor, since its path lies outside the box. */
const PRELOAD = { LD_PRELOAD: "/proc/self/fd/5" };

function list(words: readonly string[]): RequestWord[] {
  return [words.length, ...words];
}

function wordsOf({ index, workFolder }: Box, spec: RunSpec, spillPath: string): RequestWord[] {
  const { cpuMs, wallMs, memoryBytes, stackBytes, outputBytes } = spec.limits;
  const env = Object.entries(spec.env).map(([name, value]) => `${name}=${value}`);
  const limits = [cpuMs, wallMs, memoryBytes, stackBytes, outputBytes].map(Math.ceil);
  return [
    index,
    ...limits,
    Number(spec.channel ?? false),
    spillPath,
    ...list(spec.argv),
    ...list([...env, `HOME=${workFolder}`, `TMPDIR=${workFolder}`]),
  ];
}

function startForkServer(link: SupervisorLink, box: Box, spec: RunSpec, library: string): void {
  const start = { ...spec, ...spec.forkServer, env: { ...spec.env, ...PRELOAD }, channel: false };
  link.tell(["fork-server", ...wordsOf(box, start, ""), library]);
  Object.assign(box, { forkServer: spec.forkServer, hasForked: false });
}

/** One job slot's supervisor. If it dies, its runs fail with `SupervisorLost` and the next gets a new one. */
export class ConfinedSandbox implements Sandbox {
  readonly walls: readonly string[];
  readonly #options: ConfinedOptions;
  #link: SupervisorLink | undefined;
  #folder = "";
  #boxes: Box[] = [];
  #uses = 0;
  #isClosed = false;

  constructor(options: ConfinedOptions) {
    this.#options = options;
    this.walls = ["seccomp", ...options.fileWalls];
  }

  async run(spec: RunSpec): Promise<RunFacts> {
    const link = this.#connect();
    const spillPath = this.#options.temp.path("output");
    const [inputPath, input] =
      spec.stdin instanceof Uint8Array ? ["", spec.stdin] : [resolve(spec.stdin.path), undefined];
    const library = spec.forkServer && (await this.#options.forkLibrary?.());
    const box = this.#boxFor(link, spec);
    if (library && box.forkServer !== spec.forkServer) startForkServer(link, box, spec, library);
    const words = ["run", ...wordsOf(box, spec, spillPath), library ? 1 : 0, inputPath];
    const facts = readRunReply(await link.ask(words, input), spillPath);
    if (library) {
      // A server that has died is replaced. One that never worked is not tried again.
      if (box.hasForked && !facts.isForked) box.forkServer = undefined;
      box.hasForked = facts.isForked;
    }
    return unlessHostFault(facts, spec.limits);
  }

  async converse(conversation: Conversation): Promise<ConversationFacts> {
    const { program, judge, judgeAcceptsWith, record } = conversation;
    const link = this.#connect();
    const { temp } = this.#options;
    const spillPaths = { program: temp.path("output"), judge: temp.path("output") };
    const parties = [
      ...wordsOf(this.#boxFor(link, program), program, spillPaths.program),
      ...wordsOf(this.#boxFor(link, judge), judge, spillPaths.judge),
    ];
    const reply = await link.ask(["converse", ...parties, judgeAcceptsWith, Number(record ?? false)]);
    return unlessHostFaultInConversation(readConversationReply(reply, spillPaths), conversation);
  }

  isReadyFor(confinement: Confinement): boolean {
    return this.#boxes.some((box) => box.confinement === confinement);
  }

  interrupt(): void {
    this.#link?.hangUp();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#link?.hangUp();
    await this.#link?.ended;
  }

  #connect(): SupervisorLink {
    if (this.#isClosed) throw new JudgeError("the run has ended");
    if (this.#link && !this.#link.isLost) return this.#link;
    // One that was killed may have left a program's files in its scratch folders.
    if (this.#folder) removeTree(this.#folder);
    this.#folder = this.#options.temp.folder("slot");
    this.#boxes = Array.from({ length: BOX_COUNT }, (_, index) => ({ index, lastUse: -1 }));
    const rootFolder = join(this.#folder, "root");
    mkdirSync(rootFolder);
    this.#link = new SupervisorLink(this.#options.binary, [rootFolder, ...this.#options.fileWalls]);
    return this.#link;
  }

  #workFolderFor({ workFolder }: Confinement, box: Box): string {
    if (workFolder === undefined && this.walls.includes("namespaces")) return SCRATCH_PATH;
    const folder = workFolder ?? join(this.#folder, `scratch-${box.index}`);
    mkdirSync(folder, { recursive: true });
    return folder;
  }

  #boxFor(link: SupervisorLink, { confinement, limits: { fileBytes } }: RunSpec): Box {
    const hidden = this.#options.hidden();
    let box = this.#boxes.find(
      (open) =>
        open.confinement === confinement &&
        open.fileBytes === fileBytes &&
        open.hiddenCount === hidden.length,
    );
    if (!box) {
      box = this.#boxes.reduce((oldest, other) => (other.lastUse < oldest.lastUse ? other : oldest));
      const workFolder = this.#workFolderFor(confinement, box);
      const { paths, links } = fileView(confinement.readable, hidden);
      const { mayFork = false, isCompiler = false, allowsShadowMemory = false } = confinement;
      const flags = [confinement.workFolder === undefined, mayFork, isCompiler, allowsShadowMemory].map(
        Number,
      );
      link.tell([
        "box",
        box.index,
        workFolder,
        ...flags,
        Math.ceil(fileBytes),
        ...list(paths),
        ...list([...links].flat()),
      ]);
      Object.assign(box, {
        confinement,
        fileBytes,
        workFolder,
        hiddenCount: hidden.length,
        forkServer: undefined,
      });
    }
    box.lastUse = this.#uses++;
    return box;
  }
}
