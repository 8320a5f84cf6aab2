import { expect, test } from "vitest";
import { javaMain } from "../support/programs.ts";
import { sandboxBehind, textIn, WALL_CHOICES } from "../support/sandboxes.ts";
import { bothStarts, sharedFileOf } from "./both-starts.ts";

const NODE_PROGRAMS: [what: string, extension: string, source: string][] = [
  ...["js", "ts"].map((extension): [string, string, string] => [
    "looks at its surroundings",
    extension,
    `const Module = require("module"), names = Object.getOwnPropertyNames;
    console.log(JSON.stringify([names(globalThis), names(process), names(process.env), Module.builtinModules]));
    console.log(process.argv.length, process.argv[1] === __filename, require.main === module, module.parent, module.id);
    console.log(Object.keys(require.cache).length, module.children, process.eventNames(), Error.stackTraceLimit);
    console.log(require("fs").readdirSync("/proc/self/fd").length);`,
  ]),
  [
    "is a module",
    "mjs",
    'import fs from "fs"; console.log(Object.keys(globalThis), typeof require, process.argv.length, await fs.promises.readFile("/dev/stdin", "utf8"));',
  ],
  [
    "orders its callbacks",
    "js",
    'Promise.resolve().then(() => console.log("promise")); process.nextTick(console.log, "tick"); setImmediate(console.log, "later");',
  ],
  ["prints a lot and calls process.exit", "js", 'console.log("3\\n".repeat(300000)); process.exit(0);'],
  [
    "prints at exit, with a status",
    "js",
    'process.exitCode = 4; process.on("exit", (status) => console.log(status));',
  ],
  ["leaves a promise rejected", "js", 'console.log(3); Promise.reject(new Error("no"));'],
  ["awaits for ever", "mjs", "console.log(3); await new Promise(() => {});"],
  [
    "recurses in a new context",
    "js",
    'console.log(require("vm").runInNewContext("const down = (n) => (n ? 1 + down(n - 1) : 0); down(2e5)"));',
  ],
];

const JAVA_PROGRAM =
  javaMain(`System.out.println(new TreeSet<>(System.getProperties().stringPropertyNames()));
System.out.println(new TreeSet<>(System.getenv().keySet()) + " " + args.length);
// One collector leaves a survivor space out of this figure, which is 1% of the heap.
System.out.println(Math.round(Runtime.getRuntime().maxMemory() / 1e7));
System.out.println(new TreeSet<>(Arrays.asList(ModuleLayer.boot().toString().split(", "))));
System.out.printf("%s %s %.1f é%n", Locale.getDefault(), java.nio.charset.Charset.defaultCharset(), 1.5);
for (String name : new String[] {"UsualProgram", "WarmJavac"})
  try { System.out.println(Class.forName(name)); } catch (ClassNotFoundException e) {}`);

test.for([...NODE_PROGRAMS, ["looks at its surroundings", "java", JAVA_PROGRAM]])(
  "behind each wall, a fast start changes nothing for a program that %s in .%s",
  async ([, extension, source], context) => {
    const { runFast, runPlain } = await bothStarts(context, extension, source);
    for (const wall of WALL_CHOICES) {
      const [fast, plain] = [await runFast(wall), await runPlain(wall)];
      expect(textIn(plain.stdout), textIn(plain.stderr)).not.toBe("");
      const [got, wanted] = [fast, plain].map(({ stdout, exitCode, cause }) => [
        textIn(stdout),
        exitCode,
        cause,
      ]);
      expect(got, wall).toEqual(wanted);
    }
  },
);

test.for([
  ["js", "console.log(Math.random());"],
  ["py", "import random\nprint(random.random())"],
  ["java", javaMain("System.out.println(Math.random());")],
])("each fast start of a .%s program draws other random numbers", async ([extension, source], context) => {
  const { runFast } = await bothStarts(context, extension, source);
  const printed = new Set();
  for (const wall of WALL_CHOICES) for (const _ of [1, 2]) printed.add(textIn((await runFast(wall)).stdout));
  expect(printed.size).toBe(2 * WALL_CHOICES.length);
});

const WORKER = `const { Worker, isMainThread } = require("worker_threads");
if (isMainThread) new Worker(__filename); else console.log(require("v8").getHeapStatistics().heap_size_limit);`;

test.for([
  ["starts a worker", "js", WORKER],
  ["starts a worker", "ts", WORKER],
  [
    "prints a hash set of enums",
    "java",
    javaMain(
      "System.out.println(new HashSet<>(Arrays.asList(Day.values())));",
      "enum Day { MON, TUE, WED, THU, FRI, SAT, SUN }",
    ),
  ],
])(
  "a program that %s in .%s does without the fast start, which it would notice",
  async ([, extension, source], context) => {
    const { fastSpec, runPlain } = await bothStarts(context, extension, source);
    const usual = await (await sandboxBehind(context, "all walls")).run(fastSpec);
    expect([usual.exitCode, textIn(usual.stdout)]).toEqual([0, textIn((await runPlain("all walls")).stdout)]);
    expect(sharedFileOf(fastSpec)).toBeUndefined();
  },
);

test("only a short Java run in little memory is measured by its quick start", async (context) => {
  const main = javaMain(`Scanner in = new Scanner(System.in);
byte[] held = new byte[in.nextInt() << 20];
for (long ms = in.nextLong(); ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() < ms * 1_000_000; );
System.out.println(ManagementFactory.getGarbageCollectorMXBeans().get(0).getName());`);
  const { runSettled } = await bothStarts(context, "java", `import java.lang.management.*;\n${main}`);
  expect(await runSettled("40 0")).toBe("Copy\n");
  expect(await runSettled("0 400")).toBe("Copy\n");
  // A busy machine may slow any one start past the bound.
  await expect.poll(() => runSettled("0 0"), { timeout: 30_000 }).toBe("G1 Young Generation\n");
});
