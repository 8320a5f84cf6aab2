import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Tree } from "../support/folders.ts";
import { C_MAIN, named, ONE } from "./plain-folders.ts";
import { planOf, pointsOf } from "./plans.ts";
import { rawZip } from "./raw-zip.ts";

describe("what cannot be graded", () => {
  test.each<[string, Tree, RegExp]>([
    ["a PDF", { "in/ada/double.pdf": "%PDF" }, /PDF/],
    ["an empty file", { "in/ada/double.py": "\ufeff\r\n" }, /empty/],
    ["a .rar", { "in/ada/homework.rar": "Rar!" }, /not a zip/],
    ["two candidates", named("ada/double.py", "ada/double.js"), /one of 2 candidates for double/],
    [
      "two programs in its folder",
      { "in/ada/double/a.c": C_MAIN, "in/ada/double/b.c": `${C_MAIN}\n` },
      /one of 2/,
    ],
    ["a near name", named("ada/double_final.py"), /near to double/],
    ["a name that fits nothing", named("ada/solution.py"), /matches no problem/],
    ["an unknown language", { "in/ada/double.scala": "@main def run() = ()" }, /known language/],
    ["an endless name", { "in/ada/a.zip": rawZip({ [`${"_".repeat(60_000)}.py`]: "x" }) }, /longer than 255/],
    ["a damaged zip", { "in/ada/work.zip": "PK" }, /cannot be opened/],
    [
      "a zip with .. in a name",
      { "in/ada/work.zip": rawZip({ "double.py": "x", "..\\up.py": "x" }) },
      /leads outside/,
    ],
    [
      "a zip that expands too far",
      { "in/ada/work.zip": rawZip({ "double.py": Buffer.alloc(65 << 20) }) },
      /limit is 64 MB/,
    ],
    [
      "zips nested too deep",
      { "in/ada/a.zip": [1, 2, 3].reduce((zip) => rawZip({ "a.zip": zip }), rawZip({ "double.py": "x" })) },
      /nested/,
    ],
    [
      "a link in a zip",
      { "in/ada/a.zip": rawZip([["double.py", "../../problems/double/data/secret/1.ans", 0o120777]]) },
      /symbolic link/,
    ],
  ])("%s waits for the teacher, and the rest is graded", async (_, files, reason) => {
    const plan = await planOf({ ...files, "in/ada/square-it.py": "70", "in/bo/double.py": "100" });
    expect(plan.skipped[0]).toMatchObject({
      reason: expect.stringMatching(reason),
      student: "ada",
      needsAttention: true,
    });
    expect(pointsOf(plan)).toEqual({ ada: [null, 70, null], bo: [100, 0, 100] });
  });

  test("symbolic links are never followed", async () => {
    const prepare = (folder: string) => {
      symlinkSync("../bo/double.py", join(folder, "in/ada/double.py"));
      symlinkSync("../bo", join(folder, "in/ada/square-it"));
    };
    const plan = await planOf(named("ada/README", "bo/double.py"), { prepare });
    expect(plan).toMatchObject({
      found: ["bo double double.py"],
      attention: ["in/ada/double.py", "in/ada/square-it"],
    });
  });

  test("notes, tools' files and second copies are listed but hold up no mark", async () => {
    const plan = await planOf({
      ...named(
        "ada/notes.docx",
        "ada/node_modules/a/index.js",
        "ada/.DS_Store",
        "ada/._double.py",
        "bo/README.md",
        "README.md",
      ),
      "in/ada/double.py": "90",
      "in/ada/copy.zip": rawZip({ "double.py": "90" }),
    });
    expect(plan.skipped).toHaveLength(5);
    expect(pointsOf(plan)).toEqual({ ada: [90, 0, 90], bo: [0, 0, 0] });
  });

  test("grader.yaml settles it", async () => {
    const plan = await planOf({
      ...named("ada/double.py", "ada/double.js", "ada/solution.py", "bo/double.rar", "stray.py"),
      "grader.yaml":
        "files:\n  ada/double.js: ignore\n  solution.py: Square It\n  in/bo/double.rar: ignore\n  stray.py: { student: 007, problem: q1 }\n  gone.py: ignore\n",
    });
    expect(plan.found).toEqual(["007 double stray.py", "ada double double.py", "ada square-it solution.py"]);
    expect(plan).toMatchObject({ attention: [], warnings: [expect.stringContaining("gone.py")] });
  });

  test.each<[string, Tree, string, RegExp]>([
    ["a missing folder", {}, "in", /no such file or folder/],
    ["an empty folder", { "in/.DS_Store": "" }, "in", /holds no work/],
    [
      "a download that is cut short",
      { "in.zip": rawZip(named("a.py")).subarray(0, 40) },
      "in.zip",
      /damaged or cut short/,
    ],
  ])("%s is bad input", async (_, files, path, message) => {
    await expect(planOf(files, { paths: [path] })).rejects.toThrow(message);
  });
});

test("every file ends in a submission or in the skipped list", async () => {
  const folder = fc.constantFrom(
    "ada",
    "bo",
    "double",
    "square-it",
    "src",
    "submissions",
    "a_1_2_x",
    "Cy_3_assignsubmission_file",
  );
  const file = fc.constantFrom(
    "double.py",
    "double.c",
    "main.py",
    "a.py",
    "a.h",
    "square-it.py",
    "x.pdf",
    "README",
    "b_4_5_double.py",
  );
  const paths = fc.uniqueArray(
    fc.tuple(fc.array(folder, { maxLength: 3 }), file).map((parts) => parts.flat().join("/")),
    { minLength: 1, maxLength: 8 },
  );
  await fc.assert(
    fc.asyncProperty(paths, fc.boolean(), async (names, isOne) => {
      const plan = await planOf(named(...names), isOne ? ONE : {});
      const used = plan.submissions.flatMap(({ source }) =>
        source.files.map(({ data }) => ("path" in data ? data.path : "")),
      );
      const accounted = [...new Set(used)]
        .map((path) => path.slice(path.indexOf("/in/") + 1))
        .concat(plan.skipped.map(({ path }) => path));
      expect(accounted.sort()).toEqual(names.map((name) => `in/${name}`).sort());
      expect(new Set(plan.submissions.map(({ student, problem }) => `${student}/${problem}`)).size).toBe(
        plan.submissions.length,
      );
    }),
    { numRuns: 60 },
  );
});
