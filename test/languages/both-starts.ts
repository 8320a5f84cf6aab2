import { expect, type TestContext } from "vitest";
import { MB } from "../../grader/core/units.ts";
import type { Engine } from "../../grader/engine/engine.ts";
import type { Invocation } from "../../grader/languages/run/execution.ts";
import type { RunSpec } from "../../grader/sandbox/sandbox.ts";
import { ownEngine, sourceOf } from "../support/judge.ts";
import { needs } from "../support/needs.ts";
import { javaMain } from "../support/programs.ts";
import { sandboxBehind, textIn, type WallChoice } from "../support/sandboxes.ts";

export const LIMITS = { cpuMs: 20_000, memoryBytes: 256 * MB, outputBytes: 8 * MB };

const fastEngine = ownEngine();
const plainEngine = ownEngine({ env: { ...process.env, GRADER_FAST_PATHS: "off" } });

async function build({ runner }: Engine, extension: string, source: string) {
  const built = await runner.build(sourceOf({ [`Main.${extension}`]: source }));
  if (!built.ok) throw new Error(built.output);
  return built.program;
}

/** The file that a fast start reads, and that all programs of the language share. */
export function sharedFileOf({ argv }: RunSpec) {
  return argv.find((word) => /(quick-start\.cjs|library\.jsa)$/.test(word))?.replace(/^-XX:\w+=/, "");
}

/** Java's archive is made only after a few programs. */
async function makeArchive() {
  for (let count = 0; count < 10; count++) {
    const program = await build(fastEngine, "java", javaMain(""));
    if (sharedFileOf(program.specFor({ limits: LIMITS }))) return;
  }
}

let archive: Promise<void> | undefined;

/**
 * Builds a program with and without the fast paths. `runFast` and `runPlain` go round the runner, which would
 * repeat a fast start that fails with the plain command, and so hide what the fast one did.
 */
export async function bothStarts(context: TestContext, extension: string, source: string) {
  needs(context, "javac", "python3");
  if (extension === "java") {
    archive ??= makeArchive();
    await archive;
  }
  const [fast, plain] = [
    await build(fastEngine, extension, source),
    await build(plainEngine, extension, source),
  ];
  const usual = { limits: LIMITS, stdin: Buffer.from("1 2\n") };
  return {
    fastSpec: fast.quickSpecFor(usual) ?? fast.specFor(usual),
    async runFast(wall: WallChoice, changes: Partial<Invocation> = {}) {
      // After a large run, a program no longer tries its quick start.
      const [program, invocation] = [await build(fastEngine, extension, source), { ...usual, ...changes }];
      const run = async (spec: RunSpec) => {
        // Unless it is told so, a JVM silently does without an archive that it cannot use.
        const argv = spec.argv.map((word) => (word === "-Xshare:auto" ? "-Xshare:on" : word));
        const facts = await (await sandboxBehind(context, wall)).run({ ...spec, argv });
        expect(facts.isForked || sharedFileOf(spec), `the fast start behind ${wall}`).toBeTruthy();
        return program.executionOf(facts);
      };
      const quick = await run(program.quickSpecFor(invocation) as RunSpec);
      // Java has a second fast start for what takes more memory: the archive under the usual flags.
      return quick.memoryBytes > program.quickBounds.memoryBytes ? run(program.specFor(invocation)) : quick;
    },
    /** What it prints in the run that the runner lets count. */
    async runSettled(input: string) {
      const program = await build(fastEngine, extension, source);
      return textIn((await fastEngine.runner.run(program, { ...usual, stdin: Buffer.from(input) })).stdout);
    },
    async runPlain(wall: WallChoice, changes: Partial<Invocation> = {}) {
      const spec = plain.specFor({ ...usual, ...changes });
      const facts = await (await sandboxBehind(context, wall)).run(spec);
      expect(facts.isForked || sharedFileOf(spec)).toBeFalsy();
      return plain.executionOf(facts);
    },
  };
}
