import { join } from "node:path";
import { execa } from "execa";
import type { TestContext } from "vitest";
import { bytesOf, type Data, NO_DATA } from "../../grader/core/data.ts";
import { reasonOf } from "../../grader/core/errors.ts";
import { TempSpace } from "../../grader/core/temp-space.ts";
import { MB } from "../../grader/core/units.ts";
import type { FileWall } from "../../grader/sandbox/confined-sandbox.ts";
import { openSandboxes } from "../../grader/sandbox/open-sandboxes.ts";
import type { Confinement, RunLimits, RunSpec, Sandbox } from "../../grader/sandbox/sandbox.ts";
import { SYSTEM_LIBRARIES } from "../../grader/sandbox/system-files.ts";
import { FILE_WALLS } from "../../grader/sandbox/walls.ts";
import { folderWith } from "./folders.ts";
import { needs, needsThat } from "./needs.ts";
import { afterThisFile } from "./setup-hooks.ts";

export type WallChoice = FileWall | "all walls" | "no sandbox";

export const WALL_CHOICES = [...FILE_WALLS, "all walls"] as const;

export const wallsOf = (wall: WallChoice) =>
  wall === "no sandbox" ? [] : wall === "all walls" ? FILE_WALLS : [wall];

const opened = new Map<WallChoice, Promise<Sandbox | string>>();

async function open(wall: WallChoice) {
  const cacheFolder = process.env.GRADER_CACHE_DIR as string;
  const temp = new TempSpace(folderWith());
  const walls = wallsOf(wall);
  const [sandbox] = await openSandboxes(1, { walls, cacheFolder, temp, env: process.env, hidden: () => [] });
  afterThisFile(() => sandbox?.close());
  return sandbox as Sandbox;
}

/** A sandbox with only this wall, open until the test file ends. Skips where the machine lacks the wall. */
export async function sandboxBehind(context: TestContext, wall: WallChoice) {
  needs(context, "gcc");
  if (!opened.has(wall)) opened.set(wall, open(wall).catch(reasonOf));
  const sandbox = await opened.get(wall);
  if (typeof sandbox !== "string") return sandbox as Sandbox;
  needsThat(context, !sandbox.startsWith("No sandbox works"), sandbox);
  throw new Error(sandbox);
}

/** Skips a test that names a wall, where the machine lacks it. */
export async function needsWall(context: TestContext, wall: FileWall) {
  await sandboxBehind(context, wall);
}

const binaries = new Map<string, Promise<string>>();

/** Compiles a C program outside the sandbox, once for each test file. */
export function compileC(source: string, flags: string[] = []) {
  const key = [source, ...flags].join(" ");
  if (!binaries.has(key)) {
    const cwd = folderWith({ "program.c": source });
    const compiled = execa("gcc", ["-w", "-pthread", ...flags, "-o", "program", "program.c"], { cwd });
    binaries.set(
      key,
      compiled.then(() => join(cwd, "program")),
    );
  }
  return binaries.get(key) as Promise<string>;
}

type Changes = Partial<Omit<RunSpec, "limits" | "confinement">> & {
  limits?: Partial<RunLimits>;
  confinement?: Partial<Confinement>;
};

export function specOf(binary: string, { limits, confinement, ...rest }: Changes = {}): RunSpec {
  const sizes = { memoryBytes: 256 * MB, stackBytes: 64 * MB, outputBytes: MB, fileBytes: 8 * MB };
  return {
    argv: [binary],
    env: {},
    stdin: NO_DATA,
    confinement: { readable: [binary, ...SYSTEM_LIBRARIES], ...confinement },
    limits: { cpuMs: 20_000, wallMs: 40_000, ...sizes, ...limits },
    ...rest,
  };
}

export const textIn = (data: Data | undefined) => data && bytesOf(data).toString();
