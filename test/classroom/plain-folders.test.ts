import { describe, expect, test } from "vitest";
import type { Tree } from "../support/folders.ts";
import { under } from "./invented-class.ts";
import { C_MAIN, named, ONE } from "./plain-folders.ts";
import { planOf } from "./plans.ts";
import { rawZip } from "./raw-zip.ts";

describe("with several problems", () => {
  test.each([
    [
      "student/problem",
      ["ada/double.py", "bo/square-it.py"],
      ["ada double double.py", "bo square-it square-it.py"],
    ],
    [
      "problem/student",
      ["double/ada.py", "Square_It/ada.py", "double/bo/x.py"],
      ["ada double ada.py", "ada square-it ada.py", "bo double x.py"],
    ],
    [
      "case, separators and aliases",
      ["ada/SquareIt.PY", "ada/Q1.py", "bo/square it (1).py"],
      ["ada double Q1.py", "ada square-it SquareIt.PY", "bo square-it square it (1).py"],
    ],
    [
      "deep folders",
      ["ada/lab 3/src/double.py", "bo/double.py"],
      ["ada double double.py", "bo double double.py"],
    ],
    [
      "a wrapper",
      ["week3/ada/double.py", "week3/bo/double.py"],
      ["ada double double.py", "bo double double.py"],
    ],
    [
      "one student's own folder",
      ["double.py", "square-it/main.py"],
      ["in double double.py", "in square-it main.py"],
    ],
  ])("finds %s", async (_, files, found) => {
    expect(await planOf(named(...files))).toMatchObject({ found, skipped: [] });
  });

  test("finds a folder for a problem", async () => {
    const files = { "in/ada/double/main.py": "print(2)", "in/ada/double/io/read.py": "def read(): pass" };
    expect(await planOf(files)).toMatchObject({ found: ["ada double main.py io/read.py"], skipped: [] });
  });

  test("a lone folder of problem folders is a wrapper where students' names recur in them", async () => {
    expect((await planOf(named("w/double/ada.py", "w/q2/ada.py"))).found).toEqual([
      "ada double ada.py",
      "ada square-it ada.py",
    ]);
    expect((await planOf(named("ada/double/a.py", "ada/q2/b.py"))).found).toEqual([
      "ada double a.py",
      "ada square-it b.py",
    ]);
  });

  test("a file given directly is told by its name and its folder's", async () => {
    const paths = ["in/ada/double.py", "in/square-it/bo.py", "in/x/y.py"];
    const plan = await planOf(named("ada/double.py", "square-it/bo.py", "x/y.py"), { paths });
    expect(plan).toMatchObject({
      found: ["ada double double.py", "bo square-it bo.py"],
      attention: ["in/x/y.py"],
    });
  });

  test("a named file brings the files that it uses, and only those", async () => {
    const plan = await planOf({
      "in/ada/double.c": `#include "util.h"\n${C_MAIN}`,
      "in/ada/util.h": "int twice(int);",
      "in/ada/util.c": '#include "util.h"',
      "in/ada/main.c": C_MAIN,
      "in/ada/square-it.py": "from fast_io import read",
      "in/ada/fast_io.py": "read = input",
      "in/bo/Double.java": "class Double { public static void main(String[] a) { new Reader2(); } }",
      "in/bo/Reader2.java": "class Reader2 {}",
    });
    expect(plan.found).toEqual([
      "ada double double.c util.c util.h",
      "ada square-it square-it.py fast_io.py",
      "bo double Double.java Reader2.java",
    ]);
    expect(plan.submissions[0]?.source.entry).toBe("double.c");
    expect(plan).toMatchObject({ skipped: [{ path: "in/ada/main.c" }], attention: [] });
  });
});

test.each<[string, Tree, string]>([
  [
    "a class in a file of another name",
    {
      "Double.java": "class Double { static void main(String[] a) { Io.f(); } }",
      "tools.java": "class Io {}",
    },
    "Double.java tools.java",
  ],
  [
    "a function that is only declared",
    { "double.c": `int twice(int);\n${C_MAIN}`, "x.c": "int twice(int n)\n{ return 2 * n; }" },
    "double.c x.c",
  ],
  [
    "a library's driver",
    { "double.c": "int twice(int n) { return 2 * n; }", "run.c": "int main(void) { return twice(0); }" },
    "run.c double.c",
  ],
  ["a module's main", { "double.py": "def f(): pass", "main.py": "import double" }, "main.py double.py"],
  [
    "no tests of the student's own",
    { "double/a.py": "x = 1", "double/test_a.py": "import a, pytest" },
    "a.py",
  ],
])("a program is gathered with %s", async (_, files, program) => {
  expect((await planOf({ ...under("in/ada", files), "in/bo/README": "" })).found).toEqual([
    `ada double ${program}`,
  ]);
});

describe("with one problem", () => {
  test("a folder or zip that is plainly one program is one student", async () => {
    const files = {
      "ada/main.py": "import lib",
      "ada/lib.py": "x = 1",
      "bo.zip": rawZip({ "bo/double.py": "1" }),
      "cy.zip": rawZip({ "double.py": "1" }),
    };
    const plan = await planOf(files, { ...ONE, paths: ["ada", "bo.zip", "cy.zip"] });
    expect(plan.found).toEqual(["ada double main.py lib.py", "bo double double.py", "cy double double.py"]);
  });

  test.each([
    [
      "a flat folder",
      ["ada.py", "bo.py", "cy/any.py"],
      ["ada double ada.py", "bo double bo.py", "cy double any.py"],
    ],
    ["files with one stem", ["ac.py", "ac.js"], ["ac.js double ac.js", "ac.py double ac.py"]],
    [
      "a file named like the problem among others",
      ["double.py", "ada.py"],
      ["ada double ada.py", "double double double.py"],
    ],
    ["the named file before others", ["ada/double.py", "ada/try.py"], ["ada double double.py"]],
    [
      "no work for a sibling",
      ["ada/square-it.py", "bo/square-it.py", "bo/a.py", "cy/square_it_v2.py"],
      ["bo double a.py"],
    ],
    ["problem/student", ["double/ada.py", "square-it/bo.py"], ["ada double ada.py"]],
    ["one student's set", ["double.py", "square-it.py"], ["in double double.py"]],
    ["no work under a sibling's alias", ["ada/q2.py", "bo/a.py"], ["bo double a.py"]],
    ["a flat folder with a sibling's file", ["a.py", "b.py", "q2.py"], ["a double a.py", "b double b.py"]],
    [
      "names that only look like Canvas's",
      ["a_2026_11_x.py", "b_2026_11_x.py"],
      ["a_2026_11_x double a_2026_11_x.py", "b_2026_11_x double b_2026_11_x.py"],
    ],
    [
      "a student's file that looks like Canvas's",
      ["ada/lab_3_1_x.py", "bo/a.py"],
      ["ada double lab_3_1_x.py", "bo double a.py"],
    ],
    ["a lone student", ["ada/a.py"], ["ada double a.py"]],
  ])("finds %s", async (_, files, found) => {
    expect(await planOf(named(...files), ONE)).toMatchObject({ found, attention: [] });
  });

  test("files given directly are students, by stem or else by folder", async () => {
    const plan = await planOf(named("a/x.py", "b/x.py", "b/y.py"), {
      ...ONE,
      paths: ["in/a/x.py", "in/b/x.py", "in/b/y.py", "in/b/y.py"],
    });
    expect(plan.found).toEqual(["a double x.py", "b double x.py", "y double y.py"]);
  });

  test("a README caught by a wildcard is no student", async () => {
    const plan = await planOf(named("ada.py", "README.md"), { ...ONE, paths: ["in/ada.py", "in/README.md"] });
    expect(plan).toMatchObject({
      students: [{ student: "ada" }],
      skipped: [{ path: "in/README.md" }],
      attention: [],
    });
  });

  test("several files are one program where only one of them starts it", async () => {
    const files = {
      "in/ada/a.c": "int f(void);",
      "in/ada/b.c": C_MAIN,
      "in/bo/z.py": "import lib",
      "in/bo/lib.py": "x = 1",
    };
    expect((await planOf(files, ONE)).found).toEqual(["ada double b.c a.c", "bo double z.py lib.py"]);
  });
});
