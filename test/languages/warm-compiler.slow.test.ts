import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { listFiles } from "../../grader/core/list-files.ts";
import { course } from "../support/course.ts";
import { ownEngine } from "../support/judge.ts";
import { needs } from "../support/needs.ts";
import { javaMain, judgeSource } from "../support/programs.ts";
import { compilersIn, PLAIN, SUM, warmedUp } from "./warm-javac.ts";

const PATIENT = { timeout: 60_000 };

/** javac takes it with its own stack, and not with that of the warm compiler. */
const DEEP = javaMain(`System.out.println(${"~".repeat(40_000)}3);`);

/** Each constant is twice as long as the last. */
const doublings = Array.from({ length: 27 }, (_, n) => `final String s${n + 1} = s${n} + s${n};`);
const HUGE = javaMain(`final String s0 = "ab"; ${doublings.join(" ")}`);

test("it shows no program the classes of another, or its own", async (context) => {
  const { takes, running } = await warmedUp(context);
  const before = running();
  const user = (name: string) => ({ "Main.java": javaMain(`System.out.println(${name}.class);`) });
  expect(await takes({ ...user("Secret"), "Secret.java": "class Secret {}" })).toBe(true);
  expect(await takes(user("Secret"))).toBe(false);
  expect(await takes({ "Secret.java": "class Secret {}", "Broken.java": "class {" })).toBe(false);
  expect(await takes(user("Secret"))).toBe(false);
  expect(await takes(user("WarmJavac"))).toBe(false);
  expect([await takes(user("String")), running()]).toEqual([true, before]);
});

test("it leaves to javac whatever could run code, or break a limit", async (context) => {
  const { takes } = await warmedUp(context);
  const classes = Array.from({ length: 1100 }, (_, n) => `class C${n} {}`).join("\n");
  expect([
    await takes({ ...PLAIN, "META-INF/services/com.sun.source.util.Plugin": "" }),
    await takes({ ...PLAIN, "Helper.class": "" }),
    await takes(PLAIN, ["-proc:only"]),
    await takes(PLAIN, [], { compileMs: 29_000 }),
    await takes(PLAIN, [], { compileMemoryBytes: 900_000_000 }),
    await takes({ "Many.java": classes }),
  ]).not.toContain(true);
  expect(await takes(PLAIN, ["-Xlint:all", "--release", "11"])).toBe(true);
});

test("one that runs out of stack or memory, or is killed, is replaced", async (context) => {
  const { takes, running } = await warmedUp(context);
  const seen = new Set(running());
  for (const source of [DEEP, HUGE]) {
    expect([await takes({ "Main.java": source }), await takes(PLAIN)]).toEqual([false, true]);
    for (const pid of running()) seen.add(pid);
  }
  expect(seen.size).toBe(3);
  for (const pid of running()) process.kill(pid, "SIGKILL");
  await takes(PLAIN);
  expect(await takes(PLAIN)).toBe(true);
});

test("one that hangs is ended", async (context) => {
  const { takes, running } = await warmedUp(context, { times: { compileMs: 5000 } });
  expect(running()).toHaveLength(1);
  for (const pid of running()) process.kill(pid, "SIGSTOP");
  expect(await takes(PLAIN)).toBe(false);
  await expect.poll(running, PATIENT).toEqual([]);
});

test("a cancelled compile does not wait for it, and leaves nothing", async (context) => {
  const { compilationOf, attempt, takes, running } = await warmedUp(context);
  const [pid] = running();
  process.kill(pid as number, "SIGSTOP");
  const [compilation, cancel] = [compilationOf(PLAIN), new AbortController()];
  const attempted = attempt(compilation, cancel.signal);
  await expect.poll(() => readdirSync(`/proc/${pid}/cwd`), PATIENT).toContain("Main.java");
  cancel.abort(new Error("cancelled"));
  await expect(attempted).rejects.toThrow("cancelled");
  expect([await takes(PLAIN), existsSync(compilation.folder)]).toEqual([true, false]);
});

test("an idle one goes away", async (context) => {
  const { isWarm, running } = await warmedUp(context, { times: { idleMs: 2000 } });
  expect(isWarm).toBe(true);
  await expect.poll(running, PATIENT).toEqual([]);
});

test("javac decides for a submission that kills it, and it ends with the engine", async (context) => {
  const judge = ownEngine();
  const verdicts = [];
  for (const source of [SUM, SUM, SUM, DEEP, "class {", SUM])
    verdicts.push((await judgeSource(context, "java", source, { judge })).verdict);
  expect(verdicts).toEqual(["AC", "AC", "AC", "AC", "CE", "AC"]);
  expect(compilersIn(judge.temp.root)).toHaveLength(1);
  await judge.close();
  await expect.poll(() => compilersIn(judge.temp.root), PATIENT).toEqual([]);
});

test("a class gets the same results with and without Java's fast paths", async (context) => {
  needs(context, "javac");
  const programs = [
    ...[1, 2, 3, 4, 5].map((n) => `// ${n}\n${SUM}`),
    javaMain("int n = missing;"),
    javaMain("System.out.println(args[1]);"),
    javaMain("List<long[]> all = new ArrayList<>(); while (true) all.add(new long[9999]);"),
    javaMain('byte[] most = new byte[57 << 20]; Arrays.fill(most, (byte) 1); System.out.println("1");'),
    // The program from which the archive is made is not in it.
    SUM.replace("Main", "UsualProgram"),
  ];
  const { cache, grade } = course(
    Object.fromEntries(programs.map((text, n) => [`submissions/s${n}/sum.java`, text])),
    1,
  );
  const outcomes = async (env = {}) =>
    (await grade(["--fresh", "--jobs", "1"], env)).map(({ verdict, message }) => [verdict, message]);
  const hasArchive = () => listFiles(cache).some((name) => name.endsWith("library.jsa"));

  const plain = await outcomes({ GRADER_FAST_PATHS: "off" });
  expect(plain.map(([verdict]) => verdict).join(" ")).toBe("AC AC AC AC AC CE RTE MLE AC AC");
  expect(hasArchive()).toBe(false);
  expect(await outcomes()).toEqual(plain);
  expect(hasArchive()).toBe(true);
});
