import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { MB } from "../../grader/core/units.ts";
import type { Tree } from "../support/folders.ts";
import { ownEngine, sourceOf } from "../support/judge.ts";
import { needs } from "../support/needs.ts";
import { textIn } from "../support/sandboxes.ts";

const LIMITS = { cpuMs: 10_000, memoryBytes: 256 * MB, outputBytes: MB };

const ENGINES = { on: ownEngine(), off: ownEngine({ env: { ...process.env, GRADER_FAST_PATHS: "off" } }) };

async function runsOf(files: Tree, fastPaths: "on" | "off", count = 1) {
  const { runner } = ENGINES[fastPaths];
  const build = await runner.build(sourceOf(files), { fresh: true, likelyNames: ["main"] });
  if (!build.ok) throw new Error(build.output);
  const run = () => runner.run(build.program, { limits: LIMITS, stdin: Buffer.from("1 2\n3\n") });
  return Promise.all(Array.from({ length: count }, run));
}

const PYTHON_PROGRAMS: Record<string, string | Tree> = {
  "looks at its surroundings": `"""A docstring."""
import sys, heapq
input = sys.stdin.readline
from collections import deque
print(sorted(sys.modules), sorted(globals()), sorted(vars(__builtins__)), len(sys.argv), len(sys.path), __name__)
import os, json
print(sorted(os.environ), sorted(os.listdir("/proc/self/fd")), sys.stdin.seekable(), sys.stdout.seekable())`,
  "finds how deep it may recurse":
    "def down(n):\n  try: return down(n + 1)\n  except RecursionError: return n\nprint(down(0))",
  "prints constant sets": "print({8, 0, 16, 24, 1}, [x for x in {'b', 'a', 'c', (1, 2), 64, 32}])",
  "compares its constants by identity": `def a(): return "two words", 10 ** 10, (1, 2.5)
def b(): return "two words", 10 ** 10, (1, 2.5), "word"
print([x is y for x, y in zip(a(), b())], b()[3] is __import__("sys").intern("wo" + "rd".lower()))`,
  "looks at its own code": `import inspect, os
class A:
  def f(self): return [inspect.stack()[0] for _ in "a"][0]
frame = A().f()
print(frame.filename == __file__, frame.lineno, frame.code_context, inspect.getsource(A))`,
  "reads its input's descriptor":
    "import os\nprint(os.read(0, os.fstat(0).st_size), open('/dev/stdin').read())",
  "never closes its output": "out = open(1, 'w')\ndef f(): pass\nout.write('late')",
  "replaces sys.stdout": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint('late')",
  "prints in a finaliser": "class A:\n  def __del__(self): print('late')\na = A()",
  "prints as a generator is closed": "def g():\n  try: yield\n  finally: print('late')\nit = g()\nnext(it)",
  "prints at exit": "import atexit\natexit.register(print, 'late')",
  "prints in a thread that outlives it":
    "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.05), print('late'))).start()",
  "hides the names of built-ins": "len = type = any = map = sys = gc = os = 0\nprint('early')\nexit()",
  "exits with a status": "import sys\nprint('early')\nsys.exit(3)",
  "has a module with a standard name": {
    "main.py": "import heapq\nprint(heapq.own)",
    "heapq.py": "own = 'mine'",
  },
};

test.for(Object.entries(PYTHON_PROGRAMS))(
  "as a copy, a Python program that %s does the same",
  async ([, source], context) => {
    needs(context, "python3");
    const files = typeof source === "string" ? { "main.py": source } : source;
    const [[copy], [plain]] = [await runsOf(files, "on"), await runsOf(files, "off")];
    expect([copy.isForked, plain.isForked]).toEqual([true, false]);
    expect(textIn(plain.stdout)).not.toBe("");
    expect([textIn(copy.stdout), copy.exitCode]).toEqual([textIn(plain.stdout), plain.exitCode]);
  },
);

test("each copy draws other random numbers, and sees nothing of the one before", async (context) => {
  needs(context, "python3");
  const source = "import math, random\nprint(hasattr(math, 'note'), random.random())\nmath.note = 1";
  const runs = await runsOf({ "main.py": source }, "on", 6);
  expect(runs.map(({ isForked }) => isForked)).not.toContain(false);
  const printed = new Set(runs.map(({ stdout }) => textIn(stdout)));
  expect([...printed].filter((line) => line?.startsWith("False 0."))).toHaveLength(6);
});

test("a copy runs the code that the syntax check compiled", async (context) => {
  needs(context, "python3");
  const { runner } = ENGINES.on;
  const build = await runner.build(sourceOf({ "main.py": "print('compiled')" }));
  if (!build.ok) throw new Error(build.output);
  writeFileSync(build.program.specFor({ limits: LIMITS }).argv.at(-1), "print('read')");
  expect(textIn((await runner.run(build.program, { limits: LIMITS })).stdout)).toBe("compiled\n");
});

test("a copy prints the warnings of Python's compiler", async (context) => {
  needs(context, "python3");
  const [run] = await runsOf({ "main.py": "x = 1\nprint(x is 1)" }, "on");
  expect([run.isForked, textIn(run.stderr)]).toEqual([
    true,
    expect.stringMatching(/^solution.py:2: SyntaxWarning/),
  ]);
});

test("a crash is told by a plain run", async (context) => {
  needs(context, "python3");
  const [run] = await runsOf({ "main.py": "print([][0])" }, "on");
  expect(run).toMatchObject({ isForked: false, cause: "IndexError: list index out of range" });
});

test("with its quick start, Node shows a program the same surroundings, heap and stack", async () => {
  const source = `const down = (n) => (n ? 1 + down(n - 1) : 0);
    const heap = require("v8").getHeapStatistics().heap_size_limit;
    console.log(Object.getOwnPropertyNames(globalThis), Object.keys(require.cache).length, require.main === module, heap, down(2e5));
    console.error(process.execArgv.includes("--require"));`;
  const [[quick], [plain]] = [
    await runsOf({ "a.js": source }, "on"),
    await runsOf({ "a.js": source }, "off"),
  ];
  expect([textIn(quick.stderr), textIn(plain.stderr)]).toEqual(["true\n", "false\n"]);
  expect(textIn(quick.stdout)).toBe(textIn(plain.stdout));
});

test.for([
  ["a.js", "function unused() { let a; let a; }", /already been declared/],
  ["a.js", "}); console.log(3); (function () {", /SyntaxError/],
  ["a.mjs", "with (Math) console.log(PI);", /Strict mode/],
  ["a.py", "def f():\n  nonlocal x", /no binding/],
  ["a.py", "print(1)\0print(2)", /null bytes/],
] as const)("a quick check does not pass %s with %j", async ([name, source, error], context) => {
  needs(context, "python3");
  await expect(runsOf({ [name]: source }, "on")).rejects.toThrow(error);
});

test("a Node program that runs for long is measured by a plain run", async () => {
  const source = `while (process.cpuUsage().user < 3e5);\nconsole.log(process.execArgv.includes("--require"));`;
  const runs = await runsOf({ "a.js": source }, "on", 2);
  expect(runs.map(({ stdout }) => textIn(stdout))).toEqual(["false\n", "false\n"]);
});
