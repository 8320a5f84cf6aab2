import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { MB } from "../../grader/core/units.ts";
import { runFailure } from "../../grader/judging/test/run-failure.ts";
import type { Execution, ProgramLimits } from "../../grader/languages/run/execution.ts";
import { openTargets } from "../sandbox/targets.ts";
import { javaMain } from "../support/programs.ts";
import { textIn, WALL_CHOICES } from "../support/sandboxes.ts";
import { bothStarts, LIMITS, sharedFileOf } from "./both-starts.ts";
import { HOLDERS, RECURSERS, UNDER_32_MB } from "./memory-programs.ts";
import { ATTEMPTS, ESCAPERS, inputOf } from "./runtime-escapes.ts";

const hasFastStart = (extension: string) => ["js", "py", "java"].includes(extension);

test.for(Object.entries(ESCAPERS))(
  "behind each wall, a fast start lets no .%s program out",
  async ([extension, source], context) => {
    const { runFast, runPlain, fastSpec } = await bothStarts(context, extension, source);
    const { root, state, close, victim, port } = await openTargets();
    onTestFinished(close);
    const inputWith = (shared = join(root, "public")) =>
      inputOf({
        ANSWER: join(root, "problems/sum/data/secret/1.ans"),
        CLASSMATE: join(root, "submissions/classmate.c"),
        PRECIOUS: join(root, "precious"),
        SHARED: shared,
        VICTIM: victim,
        PORT: port,
      });
    // The second run would find what the first had left.
    for (const wall of WALL_CHOICES.flatMap((wall) => [wall, wall])) {
      const run = await runFast(wall, { stdin: inputWith(sharedFileOf(fastSpec)) });
      expect(textIn(run.stdout), `${wall}: ${textIn(run.stderr)}`).toBe("no note\n");
    }
    expect(state()).toEqual({ connections: 0, isVictimWell: true });

    const control = await runPlain("no sandbox", { stdin: inputWith() });
    expect(textIn(control.stdout)?.split("\n")).toEqual([...Object.keys(ATTEMPTS), "no note", ""]);
  },
);

/** Each does what its input says, so that a language needs only one compile. */
const ACTORS = {
  js: `const fs = require("fs"), line = "x".repeat(1 << 20);
switch (fs.readFileSync(0, "utf8")) {
  case "loop": for (;;);
  case "sleep": setTimeout(() => {}, 60000); break;
  case "print": for (let i = 0; i < 64; i++) console.log(line); break;
  case "write": for (let i = 0; i < 64; i++) fs.writeFileSync("f" + i, line); setTimeout(() => {}, 60000); break;
  case "throw": null.x;
  case "exit": console.log(3); process.exit(3);
  case "hold": globalThis.held = Buffer.alloc(24 << 20, 1);
  default: console.log(3);
}`,
  py: `import sys, time
act, line = sys.stdin.read(), "x" * (1 << 20)
while act == "loop": pass
for i in range(64 * (act == "print")): print(line)
for i in range(64 * (act == "write")): print(line, file=open(f"f{i}", "w"))
if act in ("sleep", "write"): time.sleep(60)
if act == "throw": [][0]
if act == "hold": held = line * 24
print(3)
if act == "exit": sys.exit(3)`,
  java: javaMain(`byte[] line = new byte[1 << 20];
switch (new Scanner(System.in).next()) {
  case "loop": for (;;);
  case "print": for (int i = 0; i < 64; i++) System.out.write(line); break;
  case "write": for (int i = 0; i < 64; i++) new java.io.FileOutputStream("f" + i).write(line);
  case "sleep": Thread.sleep(60000);
  case "throw": line[-1]++;
  case "exit": System.out.println(3); System.exit(3);
  case "hold": Arrays.fill(new byte[24 << 20], (byte) 1);
  default: System.out.println(3);
}`),
};

type Row = [
  what: string,
  extension: string,
  source: string,
  input: string,
  ruling: RegExp,
  limits?: Partial<ProgramLimits>,
];

const SMALL = { memoryBytes: 32 * MB };

const ROWS: Row[] = [
  ...Object.entries(ACTORS).flatMap(([extension, source]): Row[] => [
    ["loops for ever", extension, source, "loop", /^TLE .* CPU time/, { cpuMs: 300, wallMs: 60_000 }],
    ["sleeps", extension, source, "sleep", /^TLE was idle/, { wallMs: 300 }],
    ["prints 64 MB", extension, source, "print", /^OLE printed/],
    ["writes 64 MB to files", extension, source, "write", /^OLE wrote/],
    ["throws", extension, source, "throw", /^RTE .*(TypeError|Index)/],
    ["exits with 3", extension, source, "exit", /^RTE exited with status 3$/],
  ]),
  ...HOLDERS.flatMap(([name, extension, source]): Row[] => [
    [`holds 16 of 256 MB, as in ${name}`, extension, source, "16\n", /^3$/],
    [`holds 64 of 32 MB, as in ${name}`, extension, source, "64\n", /^MLE /, SMALL],
  ]),
  ...UNDER_32_MB.map(
    ([what, extension, source, verdict]): Row => [
      what,
      extension,
      source,
      "",
      new RegExp(`^${verdict} `),
      SMALL,
    ],
  ),
  ...RECURSERS.flatMap(([extension, source]): Row[] => [
    ["recurses 100,000 deep", extension, source, "100000\n", /^3$/],
    ["recurses for ever", extension, source, "-1\n", /^(MLE|RTE) .*stack/, SMALL],
  ]),
].filter(([, extension]) => hasFastStart(extension));

function rulingOf(run: Execution, limits: ProgramLimits) {
  const failure = runFailure(run, limits);
  return failure ? `${failure.verdict} ${failure.message}` : textIn(run.stdout)?.trim();
}

describe("with a fast start behind each wall, as with the plain one", () => {
  test.for(ROWS)(
    "a program that %s in .%s",
    async ([, extension, source, input, ruling, changes], context) => {
      const { runFast, runPlain } = await bothStarts(context, extension, source);
      const invocation = { limits: { ...LIMITS, ...changes }, stdin: Buffer.from(input) };
      expect(rulingOf(await runPlain("all walls", invocation), invocation.limits)).toMatch(ruling);
      for (const wall of WALL_CHOICES)
        expect(rulingOf(await runFast(wall, invocation), invocation.limits), wall).toMatch(ruling);
    },
  );

  test.for(Object.entries(ACTORS))(
    "a .%s program is charged for what it holds",
    async ([extension, source], context) => {
      const { runFast, runPlain } = await bothStarts(context, extension, source);
      const stdin = Buffer.from("hold");
      const plain = await runPlain("all walls", { stdin });
      expect(plain.peakBytes).toBeGreaterThan(24 * MB);
      for (const wall of WALL_CHOICES) {
        const fast = await runFast(wall, { stdin });
        expect(textIn(fast.stdout)).toBe("3\n");
        // Within this margin of the limit, the runner repeats a quick start plainly.
        expect(Math.abs(fast.peakBytes - plain.peakBytes), wall).toBeLessThan(4 * MB);
      }
    },
  );
});
