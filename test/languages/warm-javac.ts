import { readdirSync, readFileSync } from "node:fs";
import { expect, type TestContext } from "vitest";
import { TempSpace } from "../../grader/core/temp-space.ts";
import { type CompileLimits, compileLimits } from "../../grader/languages/build/compile.ts";
import { WarmCompilers, type WarmTimes } from "../../grader/languages/build/warm-compilers.ts";
import { binaryIn, environmentFor, folderValues } from "../../grader/languages/run/program.ts";
import { expand } from "../../grader/languages/template.ts";
import type { FileWall } from "../../grader/sandbox/confined-sandbox.ts";
import { SandboxPool } from "../../grader/sandbox/sandbox-pool.ts";
import { FILE_WALLS } from "../../grader/sandbox/walls.ts";
import { folderWith, type Tree } from "../support/folders.ts";
import { sourceOf, testJudge } from "../support/judge.ts";
import { needs } from "../support/needs.ts";
import { javaMain } from "../support/programs.ts";

export const SUM = javaMain(
  "Scanner in = new Scanner(System.in); System.out.println(in.nextInt() + in.nextInt());",
);
export const PLAIN = { "Main.java": SUM };

/** The warm compilers that work inside this folder. */
export function compilersIn(folder: string) {
  return readdirSync("/proc")
    .filter((pid) => {
      try {
        const command = readFileSync(`/proc/${pid}/cmdline`, "utf8");
        return command.includes("WarmJavac.java") && command.includes(`\0${folder}/`);
      } catch {
        return false;
      }
    })
    .map(Number);
}

interface Setting {
  walls?: readonly FileWall[];
  times?: Partial<WarmTimes>;
}

/** A warm compiler that has started and has compiled one program. */
export async function warmedUp(context: TestContext, { walls = FILE_WALLS, times }: Setting = {}) {
  needs(context, "javac");
  const { runner, cacheFolder } = await testJudge();
  const toolchain = await runner.toolchainOf("java");
  const temp = new TempSpace(folderWith());
  const pool = new SandboxPool(1, { walls, cacheFolder, temp, env: process.env, hidden: () => [] });
  context.onTestFinished(() => pool.close());
  const compilers = new WarmCompilers(temp, pool, { compileMs: 600_000, idleMs: 600_000, ...times });

  const compilationOf = (tree: Tree, flags: string[] = [], limits: CompileLimits = {}) => {
    const folder = temp.path("program");
    const sources = Object.keys(tree).flatMap((name) => (name.endsWith(".java") ? [`./${name}`] : []));
    const values = { ...toolchain.values, ...folderValues(folder), sources, flags, prebuilt: [] };
    return {
      folder,
      values,
      outputFolder: binaryIn(folder),
      files: sourceOf(tree).files,
      commands: toolchain.language.compile.map((command) => expand(command, values)),
      env: environmentFor(toolchain, values),
      readable: toolchain.readable,
      limits: compileLimits(limits),
    };
  };
  const attempt = (compilation: ReturnType<typeof compilationOf>, signal?: AbortSignal) =>
    compilers.compiles({ ...toolchain, values: compilation.values }, compilation, signal);
  const takes = (...given: Parameters<typeof compilationOf>) => attempt(compilationOf(...given));

  expect([await takes(PLAIN), await takes(PLAIN), compilersIn(temp.root)]).toEqual([false, false, []]);
  const isWarm = await takes(PLAIN);
  return { pool, compilationOf, attempt, takes, isWarm, running: () => compilersIn(temp.root) };
}
