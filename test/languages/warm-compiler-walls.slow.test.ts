import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { listFiles } from "../../grader/core/list-files.ts";
import { compile } from "../../grader/languages/build/compile.ts";
import { folderWith, type Tree } from "../support/folders.ts";
import { javaMain } from "../support/programs.ts";
import { sandboxBehind, WALL_CHOICES, wallsOf } from "../support/sandboxes.ts";
import { PLAIN, warmedUp } from "./warm-javac.ts";

type Warm = Awaited<ReturnType<typeof warmedUp>>;

const contentsOf = (folder: string) =>
  Object.fromEntries(listFiles(folder).map((name) => [name, readFileSync(join(folder, name), "latin1")]));

/** Gives it flags that it is never given in use, so that only the walls are left to stop it. */
function takesUnchecked({ compilationOf, attempt }: Warm, files: Tree, flags: string[]) {
  const compilation = compilationOf(files);
  const command = compilation.commands[0].filter((word) => word !== "-proc:none");
  return attempt({ ...compilation, commands: [[...command, ...flags]] });
}

/** What it can reach of a problem's folder, and of a program that it has compiled for another student. */
async function reachOf(warm: Warm) {
  const secret = { "Secret.java": "class Secret {}" };
  const user = { "Main.java": javaMain("new Secret();", "native void f();") };
  const classmate = warm.compilationOf(secret);
  expect(await warm.attempt(classmate)).toBe(true);
  const problem = folderWith(secret);
  const before = warm.running();
  const reach = {
    classmatesSource: await takesUnchecked(warm, user, ["-sourcepath", classmate.folder]),
    classmatesClasses: await takesUnchecked(warm, user, ["-cp", classmate.outputFolder]),
    solution: await takesUnchecked(warm, user, ["-sourcepath", problem]),
  };
  expect(warm.running()).toEqual(before);
  // It comes last, because javac may take a file that it cannot write for a failure of its own.
  await takesUnchecked(warm, { ...user, ...secret }, ["-h", problem]);
  return { ...reach, writes: existsSync(join(problem, "Main.h")) };
}

/** Wherever this is loaded, it ends the process. */
const PROCESSOR = `public class Trap extends javax.annotation.processing.AbstractProcessor {
  static { Runtime.getRuntime().halt(9); }
  public boolean process(java.util.Set<? extends javax.lang.model.element.TypeElement> types,
      javax.annotation.processing.RoundEnvironment round) { return false; }
}`;

test("outside the sandbox, it reaches other people's files", async (context) => {
  expect(await reachOf(await warmedUp(context, { walls: [] }))).toEqual({
    classmatesSource: true,
    classmatesClasses: true,
    solution: true,
    writes: true,
  });
});

describe.for(WALL_CHOICES)("behind %s", (wall) => {
  test("it makes the same files and notes as javac, and reaches nobody else's", async (context) => {
    await sandboxBehind(context, wall);
    const warm = await warmedUp(context, { walls: wallsOf(wall) });
    const files = {
      "Main.java": javaMain(
        'List raw = new ArrayList(); raw.add("é" + args.length); Runnable r = () -> new shop.Größe(); r.run();',
        "enum Kind { A, B } static int f(Kind k) { switch (k) { case A: return 1; default: return 2; } }",
      ),
      "a folder/Größe.java": "package shop; public class Größe { class Inner {} }",
    };
    const [quick, plain] = [warm.compilationOf(files, ["-g"]), warm.compilationOf(files, ["-g"])];
    expect([warm.isWarm, await warm.attempt(quick)]).toEqual([true, true]);
    expect(await warm.pool.use({ memoryBytes: 0 }, (sandbox) => compile(sandbox, plain))).toBeUndefined();
    expect(contentsOf(quick.folder)).toEqual(contentsOf(plain.folder));
    expect(contentsOf(quick.folder)[".built/warnings"]).toContain("unchecked");

    expect(await reachOf(warm)).toEqual({
      classmatesSource: false,
      classmatesClasses: false,
      solution: false,
      writes: false,
    });
  });

  test("it runs no annotation processor of a student's", async (context) => {
    await sandboxBehind(context, wall);
    const warm = await warmedUp(context, { walls: wallsOf(wall) });
    const before = warm.running();
    const source = warm.compilationOf({ "Trap.java": PROCESSOR });
    expect(await warm.attempt(source)).toBe(true);
    const withProcessorIn = (folder: string) => ({
      ...PLAIN,
      [`${folder}Trap.class`]: readFileSync(join(source.outputFolder, "Trap.class")),
      [`${folder}META-INF/services/javax.annotation.processing.Processor`]: "Trap\n",
    });
    const asData = withProcessorIn("grader_data/");
    const flags = ["-processorpath", "grader_data"];
    const taken = [
      await warm.takes(withProcessorIn("")),
      await warm.takes(asData, flags),
      await warm.takes(asData),
    ];
    expect([taken, warm.running()]).toEqual([[false, false, true], before]);

    // The control: once it is loaded, the processor does end the compiler.
    expect(await takesUnchecked(warm, asData, flags)).toBe(false);
    await expect.poll(warm.running, { timeout: 60_000 }).toEqual([]);
  });
});
