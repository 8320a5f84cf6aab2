import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, type TestContext, test, vi } from "vitest";
import { ConfinedSandbox } from "../../grader/sandbox/confined-sandbox.ts";
import type { RunSpec } from "../../grader/sandbox/sandbox.ts";
import { SECRET } from "../sandbox/escapes.ts";
import { openTargets } from "../sandbox/targets.ts";
import { folderWith } from "../support/folders.ts";
import { ownEngine, sourceOf } from "../support/judge.ts";
import { needs } from "../support/needs.ts";
import { judgeSource } from "../support/programs.ts";
import { sandboxBehind, WALL_CHOICES, wallsOf } from "../support/sandboxes.ts";

/** What `work` returns, and what the sandboxes ran meanwhile. */
async function watching<T>(work: () => Promise<T>) {
  const run = vi.spyOn(ConfinedSandbox.prototype, "run");
  try {
    const result = await work();
    const runs = run.mock.calls.map(([spec], index) => ({
      spec,
      facts: run.mock.settledResults[index].value,
    }));
    return { result, runs };
  } finally {
    run.mockRestore();
  }
}

const HEADERS = {
  c: "#include <stdio.h>\n#include <stdlib.h>\n",
  cpp: "#include <cstdio>\n#include <vector>\n",
};

const usesHeader = ({ argv }: RunSpec) => argv.some((word) => word.includes("/headers-"));

describe.for(WALL_CHOICES)("behind %s", (wall) => {
  const judge = ownEngine({ walls: wallsOf(wall) });
  async function build(context: TestContext, language: string, name: string, source: string) {
    await sandboxBehind(context, wall);
    await judge.runner.toolchainOf(language);
    return watching(() => judge.runner.build(sourceOf({ [name]: source }), { fresh: true }));
  }

  test.for(Object.entries(HEADERS))(
    "a .%s compile with a precompiled header reads no answer and no classmate's file",
    async ([language, headers], context) => {
      const { root, programs, close } = await openTargets();
      onTestFinished(close);
      const honest = `${headers}int main(void) { puts("3"); }`;
      // The header is made only after a few compiles.
      for (let count = 0; count < 8; count++) await build(context, language, `a.${language}`, honest);
      const judged = await watching(() => judgeSource(context, language, honest, { judge }));
      const compile = judged.runs.findLast(({ spec }) => usesHeader(spec));
      expect([judged.result.verdict, compile?.facts.exitCode]).toEqual(["AC", 0]);

      const including = programs.filter(
        ({ extension, verdict, source }) => extension === "c" && verdict === "CE" && source.includes(root),
      );
      expect(including).toHaveLength(3);
      for (const { tries, source } of including) {
        const { result, runs } = await build(context, language, `a.${language}`, headers + source);
        const { facts } = runs.find(({ spec }) => usesHeader(spec)) ?? {};
        const said = `${Buffer.from(facts?.stderr ?? [])}`;
        expect(said, tries).toMatch(/No such file|Permission denied|not found/);
        expect([result.ok, said.includes(SECRET)], tries).toEqual([false, false]);
      }
    },
  );

  test.for([
    ["python", "a.py", 'open("MARK", "w")\nraise SystemExit(1)', "print(", [true]],
    ["javascript", "a.js", 'require("fs").writeFileSync("MARK", ""); throw 1;', "let 3;", []],
  ] as const)(
    "the quick check of %s runs none of a program, and passes no mistake",
    async ([language, name, source, mistake, forks], context) => {
      needs(context, "python3");
      const mark = join(folderWith(), "mark");
      const { result, runs } = await build(context, language, name, source.replace("MARK", mark));
      expect([result.ok, existsSync(mark)]).toEqual([true, false]);
      // The plain check would be a run that is no copy.
      expect(runs.map(({ facts }) => facts.isForked)).toEqual(forks);
      expect((await build(context, language, name, mistake)).result).toMatchObject({
        ok: false,
        message: expect.stringContaining("SyntaxError"),
      });
    },
  );
});
