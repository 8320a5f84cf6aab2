import { writeFileSync } from "node:fs";
import { bytesOf } from "../../core/data.ts";
import { removeTree } from "../../core/temp-space.ts";
import { MB } from "../../core/units.ts";
import { discardOutput } from "../../sandbox/discard-output.ts";
import type { RunLimits, RunSpec } from "../../sandbox/sandbox.ts";
import type { SandboxPool } from "../../sandbox/sandbox-pool.ts";
import type { CheckCommands, SyntaxJob } from "../language.ts";
import { binaryIn, environmentFor } from "../run/program.ts";
import { retryIfLost } from "../run/reruns.ts";
import { expand } from "../template.ts";
import type { Toolchain } from "../toolchains/toolchain.ts";
import { layOut } from "./compile.ts";
import { compiledSources, type Staged } from "./staging.ts";

type CheckStart = Omit<RunSpec, "stdin" | "limits">;

/** The sources come as input, so one box that shows only the toolchain serves all of its checks. */
const starts = new WeakMap<Toolchain, CheckStart>();

const USUAL_CHECK_BYTES = 32 * MB;

function startOf(toolchain: Toolchain, { plain, forkServer }: CheckCommands): CheckStart {
  const { values, readable } = toolchain;
  const start = starts.get(toolchain) ?? {
    argv: expand(plain, values),
    forkServer: { argv: expand(forkServer, values) },
    env: environmentFor(toolchain, values),
    confinement: { readable },
  };
  starts.set(toolchain, start);
  return start;
}

/** Whether the language's quick check has passed the program, and left in `folder` what its compile would. */
export async function passesQuickCheck(
  folder: string,
  toolchain: Toolchain,
  staged: Staged,
  { sandboxes, limits, signal }: { sandboxes: SandboxPool; limits: RunLimits; signal?: AbortSignal },
): Promise<boolean> {
  const { quickCheck } = toolchain.language;
  if (!quickCheck) return false;
  const checked = compiledSources(staged);
  if (checked.length === 0 || checked.length !== [staged.values.sources].flat().length) return false;

  const run: SyntaxJob["run"] = async (commands, input) => {
    const spec = { ...startOf(toolchain, commands), stdin: Buffer.from(input), limits };
    const request = { memoryBytes: USUAL_CHECK_BYTES, signal };
    const facts = await retryIfLost(() => sandboxes.use(request, (sandbox) => sandbox.run(spec)));
    const printed = facts.exitCode === 0 && !facts.stoppedFor ? bytesOf(facts.stdout).toString() : undefined;
    discardOutput(facts);
    return printed;
  };
  const written = await quickCheck({ checked, all: staged.sources, run });
  if (written === undefined) return false;
  removeTree(folder);
  layOut({ folder, files: staged.files });
  if (written) writeFileSync(binaryIn(folder), written, { mode: 0o755 });
  return true;
}
