import { expect, type TestContext } from "vitest";
import { MB } from "../../grader/core/units.ts";
import type { Engine } from "../../grader/engine/engine.ts";
import type { Invocation } from "../../grader/languages/run/execution.ts";
import type { RunSpec } from "../../grader/sandbox/sandbox.ts";
import { ownEngine, sourceOf } from "../support/judge.ts";
import { needs } from "../support/needs.ts";
import { javaMain } from "../support/programs.ts";
import { sandboxBehind, type WallChoice } from "../support/sandboxes.ts";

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
 * Builds a program with and without the fast paths. Each run is made just once: the runner would repeat a fast
 * start that fails with the plain command, and so hide what the fast one did.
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
  const fastSpecFor = (changes: Partial<Invocation> = {}) => {
    const invocation = { ...usual, ...changes };
    return fast.quickSpecFor(invocation) ?? fast.specFor(invocation);
  };
  return {
    fastSpecFor,
    async runFast(wall: WallChoice, changes: Partial<Invocation> = {}) {
      const spec = fastSpecFor(changes);
      // Unless it is told so, a JVM silently does without an archive that it cannot use.
      const argv = spec.argv.map((word) => (word === "-Xshare:auto" ? "-Xshare:on" : word));
      const facts = await (await sandboxBehind(context, wall)).run({ ...spec, argv });
      expect(facts.isForked || sharedFileOf(spec), `the fast start behind ${wall}`).toBeTruthy();
      return fast.executionOf(facts);
    },
    async runPlain(wall: WallChoice, changes: Partial<Invocation> = {}) {
      const spec = plain.specFor({ ...usual, ...changes });
      const facts = await (await sandboxBehind(context, wall)).run(spec);
      expect(facts.isForked || sharedFileOf(spec)).toBeFalsy();
      return plain.executionOf(facts);
    },
  };
}
