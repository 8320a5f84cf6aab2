import { describe, expect, test } from "vitest";
import type { Tree } from "../support/folders.ts";
import { CURRENT, LIMITS } from "../support/packages.ts";
import { LEGACY, load } from "./doubling-package.ts";

describe("validators", () => {
  const TESTLIB = { "check.cpp": '#include "testlib.h"', "testlib.h": "#define OK_EXIT_CODE 0" };
  const under = (folder: string, files: Tree) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

  test.each<[string, Tree, string[]]>([
    [
      CURRENT,
      { "output_validator/a.py": "", "output_validator/README.md": "" },
      ["icpc output_validator: README.md a.py"],
    ],
    [
      CURRENT,
      { "output_validator/inner/a.cc": "", "output_validator/inner/a.h": "" },
      ["icpc output_validator/inner: a.cc a.h"],
    ],
    [CURRENT, { "output_validator/.gitkeep": "" }, []],
    [
      `${LEGACY}validation: custom`,
      under("output_validators", { "a.cc": '#include "v.h"', "v.h": "", "b/run": "" }),
      ["icpc output_validators/a.cc: a.cc v.h", "icpc output_validators/b: run"],
    ],
    [LEGACY, { "output_validators/a.py": "" }, []],
    [`${LIMITS}checker: check.cpp`, TESTLIB, ["testlib check.cpp: check.cpp testlib.h"]],
    [`${LIMITS}checker: testlib`, { "output_validator/a.py": "" }, ["testlib output_validator: a.py"]],
    [
      `${LIMITS}checker: { source: ./check.cpp, protocol: icpc }`,
      TESTLIB,
      ["icpc check.cpp: check.cpp testlib.h"],
    ],
    [
      CURRENT,
      under("output_validator", { ...TESTLIB, "testlib.h": "#   define OK_EXIT_CODE 42" }),
      ["icpc output_validator: check.cpp testlib.h"],
    ],
    [
      `${LIMITS}checker: check.ts`,
      { "check.ts": 'import "submission-grader"; import "./rules.js";', "rules.ts": "" },
      ["typed check.ts: check.ts rules.ts"],
    ],
  ])("layout %# is found", async (yaml, more, found) => {
    const { outputValidators } = await load(yaml, more);
    expect(
      outputValidators.map(
        ({ protocol, name, source }) =>
          `${protocol} ${name}: ${source.files.map((file) => file.name).join(" ")}`,
      ),
    ).toEqual(found);
  });

  test.each<[string, Tree]>([
    [`${CURRENT}type: pass-fail interactive`, { "output_validator/a.py": "" }],
    [`${LEGACY}validation: custom interactive`, { "output_validators/v/a.py": "" }],
    [`${LIMITS}interactor: talk.py`, { "talk.py": "" }],
  ])("interactor %# needs no answers", async (yaml, more) => {
    const problem = await load(yaml, {
      ...more,
      "data/secret/2.in": "",
      "data/sample/2.interaction": "<1\n",
    });
    expect([problem.interactor?.protocol, problem.outputValidators, problem.tests.length]).toEqual([
      "icpc",
      [],
      3,
    ]);
  });
});
