import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statfsSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { headOf, type NamedData, NO_DATA } from "../../core/data.ts";
import { JudgeError } from "../../core/errors.ts";
import { listFiles } from "../../core/list-files.ts";
import { removeTree } from "../../core/temp-space.ts";
import { oneLine, shorten, showBytes } from "../../core/text.ts";
import { formatBytes, formatMs, GB, KB, MB } from "../../core/units.ts";
import { writeTree } from "../../core/write-files.ts";
import { discardOutput } from "../../sandbox/discard-output.ts";
import type { Limit, RunFacts, RunLimits, Sandbox } from "../../sandbox/sandbox.ts";
import { SupervisorLost } from "../../sandbox/supervisor-link.ts";
import type { CompileFailure } from "../arrangement.ts";

export type { CompileFailure };

/** Where compilers put what they make. Intake drops dot folders, so no submission has one of this name. */
export const OUTPUT_FOLDER = ".built";

export interface Compilation {
  readonly folder: string;
  /** A folder inside the usual one for output, which is made too. */
  readonly outputFolder?: string;
  readonly files: readonly NamedData[];
  readonly commands: readonly (readonly string[])[];
  readonly env: Readonly<Record<string, string>>;
  readonly readable: readonly string[];
  readonly limits: RunLimits;
}

export interface CompileLimits {
  readonly compileMs?: number;
  readonly compileMemoryBytes?: number;
}

/** What the compiler said of a program that it took. It lies beside the binary, and is cached with it. */
const WARNINGS_FILE = "warnings";

export function warningsBeside(binary: string): string {
  const path = join(dirname(binary), WARNINGS_FILE);
  return existsSync(path) ? readFileSync(path, "utf8") : "";
}

const OUTPUT_KEPT = 16 * KB;

export function compileLimits({ compileMs = 30_000, compileMemoryBytes = GB }: CompileLimits): RunLimits {
  return {
    cpuMs: compileMs,
    wallMs: 2 * compileMs + 1000,
    memoryBytes: compileMemoryBytes,
    stackBytes: 64 * MB,
    outputBytes: 8 * MB,
    fileBytes: 512 * MB,
  };
}

function pastLimit(limit: Limit, limits: RunLimits): string {
  if (limit === "cpu" || limit === "wall") return `the compiler took more than ${formatMs(limits.cpuMs)}`;
  if (limit === "files") return `the compiler wrote more than ${formatBytes(limits.fileBytes)} of files`;
  if (limit === "output") return `the compiler printed more than ${formatBytes(limits.outputBytes)}`;
  if (limit === "tasks") return "the compiler started too many processes";
  return `the compiler needed more than ${formatBytes(limits.memoryBytes)} of memory`;
}

/** The first error. Interpreters put its place on a line above, and that is brought along. */
export function headlineOf(output: string): string {
  const lines = output.split("\n").filter((line) => line.trim() !== "");
  const thrown = lines.find((line) => /^\w*Error: /.test(line));
  const place = /^\s*File "(.+)", line (\d+)/m.exec(output) ?? /^(\S.*):(\d+)$/m.exec(output);
  if (thrown) return oneLine(place ? `${place[1]}:${place[2]}: ${thrown}` : thrown);
  const error =
    lines.find((line) => /\berror\b|undefined reference|multiple definition/i.test(line)) ?? lines[0];
  return oneLine(error?.replace(/^\S* ?\[ERROR\] /, "error: ") ?? "the compiler failed without a message");
}

function failureOf(facts: RunFacts, { folder, limits }: Compilation): CompileFailure {
  const printed = showBytes(Buffer.concat([facts.stderr, headOf(facts.stdout, OUTPUT_KEPT)]));
  const output = shorten(
    printed
      .replaceAll(`${folder}/`, "")
      .replace(/(?<=^|\s)\.\//gm, "")
      .trimEnd(),
    OUTPUT_KEPT,
  );
  const space = statfsSync(folder);
  // The compiler has removed its half-written files by now, so its words count even where there is room again.
  if (
    /No space left on device|Disk quota exceeded/i.test(output) &&
    space.bavail * space.bsize < limits.fileBytes
  ) {
    throw new JudgeError(`the disk that holds ${folder} is full. Free some space and grade again.`);
  }
  if (facts.stoppedFor) return { message: pastLimit(facts.stoppedFor, limits), output, isPastLimit: true };
  if (facts.killedUnasked || /^\S+: fatal error: Killed signal terminated program/m.test(output)) {
    throw new SupervisorLost("the compiler was killed from outside, perhaps for lack of memory");
  }
  const isOutside = /(fatal error|error): .*\/.*: (No such file or directory|Permission denied)/.test(output);
  return {
    message:
      headlineOf(output) + (isOutside ? " (a compiler sees only the submission and its toolchain)" : ""),
    output,
  };
}

export function layOut({
  folder,
  outputFolder,
  files,
}: Pick<Compilation, "folder" | "outputFolder" | "files">): void {
  mkdirSync(outputFolder ?? join(folder, OUTPUT_FOLDER), { recursive: true });
  writeTree(folder, files, 0o755);
}

/** Code that runs in the compiler can make a folder that its owner could neither list nor remove. */
function unlockFolders(folder: string): void {
  if ((statSync(folder).mode & 0o700) !== 0o700) chmodSync(folder, 0o755);
  for (const entry of readdirSync(folder, { withFileTypes: true }))
    if (entry.isDirectory()) unlockFolders(join(folder, entry.name));
}

/** The last step of a compile that succeeded. */
export function finishOutput(folder: string, warnings: readonly Uint8Array[]): void {
  const path = join(folder, OUTPUT_FOLDER, WARNINGS_FILE);
  // Code that runs in the compiler, as Template Haskell does, may have taken that name.
  if (warnings.some(({ length }) => length > 0) && existsSync(dirname(path)) && !existsSync(path))
    writeFileSync(path, Buffer.concat(warnings), { flag: "wx" });
  // Behind Landlock alone, a linker cannot set the mode itself.
  for (const name of listFiles(folder)) chmodSync(join(folder, name), 0o755);
}

/** Lays the files out afresh and runs the commands among them, confined. */
export async function compile(
  sandbox: Sandbox,
  compilation: Compilation,
): Promise<CompileFailure | undefined> {
  const { folder, commands, env, readable, limits } = compilation;
  removeTree(folder);
  layOut(compilation);
  const confinement = { readable, workFolder: folder, mayFork: true, isCompiler: true };
  const warnings: Uint8Array[] = [];
  for (const argv of commands) {
    const facts = await sandbox.run({ argv, env, stdin: NO_DATA, confinement, limits });
    try {
      if (facts.exitCode !== 0 || facts.stoppedFor) return failureOf(facts, compilation);
      warnings.push(facts.stderr);
    } finally {
      discardOutput(facts);
      unlockFolders(folder);
    }
  }
  finishOutput(folder, warnings);
  return undefined;
}
