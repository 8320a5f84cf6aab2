import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeEach, expect, test, vi } from "vitest";
import { JudgeError } from "../../grader/core/errors.ts";
import type { Results } from "../../grader/core/results.ts";
import { retryIfLost } from "../../grader/languages/run/reruns.ts";
import { loadProblem } from "../../grader/problem/load-problem.ts";
import { SupervisorLost } from "../../grader/sandbox/supervisor-link.ts";
import { processesNaming } from "../support/accounts.ts";
import { GRADER } from "../support/cli.ts";
import { C_SUM, course, sumTests } from "../support/course.ts";
import { folderWith } from "../support/folders.ts";
import { programGate } from "../support/gate.ts";
import { sourceOf, testJudge } from "../support/judge.ts";
import { needs, needsThat } from "../support/needs.ts";
import { cMain } from "../support/programs.ts";
import { needsWall } from "../support/sandboxes.ts";

beforeEach((context) => needs(context, "gcc"));

const until = (holds: () => unknown) => vi.waitUntil(holds, { timeout: 60_000, interval: 5 });

/** A class of one program, which waits at a gate in the second of three tests. */
function heldCourse() {
  const gate = programGate();
  const wait = `if (a == 1) read(open("${gate.path}", O_RDONLY), &(char){0}, 1);`;
  const files = {
    "submissions/ann/sum.c": cMain(`int a, b; scanf("%d %d", &a, &b); ${wait} printf("%d\\n", a + b);`),
    "problems/sum/problem.yaml": "limits: { time_limit: 30 s, memory: 64 MB }",
    "grader.yaml": `languages: { c: { readable: ["${gate.folder}"] } }`,
    "out.json": "earlier",
  };
  return { gate, ...course(files) };
}

const ONE_BY_ONE = ["--jobs", "1"];
const ACCEPTED = [{ verdict: "AC", tests: { length: 3 } }];

test.for([
  ["SIGINT", "namespaces"],
  ["SIGKILL", "namespaces"],
  ["SIGKILL", "landlock"],
] as const)(
  "after %s behind %s nothing runs on, and the same command resumes",
  async ([signal, wall], context) => {
    await needsWall(context, wall);
    const { gate, cwd, cache, run, grade } = heldCourse();
    const env = { GRADER_WALLS: wall };
    const first = run(["grade", "--json", "out.json", ...ONE_BY_ONE], env);
    await gate.arrival();
    await until(() => existsSync(join(cache, "results")));
    first.kill(signal);
    expect((await first).exitCode).toBe(signal === "SIGINT" ? 130 : undefined);
    await until(() => processesNaming(cache).length === 0);
    expect(readFileSync(join(cwd, "out.json"), "utf8")).toBe("earlier");
    if (signal === "SIGINT") expect(readdirSync(join(cache, "running"))).toEqual([]);

    gate.open();
    const resumed = await grade([], env);
    expect(resumed).toMatchObject(ACCEPTED);
    expect(resumed[0]?.tests.map(({ cached }) => cached)).toEqual([true, false, false]);
    expect(readdirSync(join(cache, "running"))).toEqual([]);
  },
);

test.for(["namespaces", "landlock"] as const)(
  "behind %s, a killed supervisor is replaced and its test run again",
  async (wall, context) => {
    await needsWall(context, wall);
    const { gate, cache, run } = heldCourse();
    const grading = run(["grade", "--json", "-", ...ONE_BY_ONE], { GRADER_WALLS: wall });
    let program = await gate.arrival();
    for (const victim of ["guardian", "server"]) {
      const processes = processesNaming(cache);
      const guardian = processes.find(({ parent }) => parent === grading.pid);
      const target =
        victim === "guardian" ? guardian : processes.find(({ parent }) => parent === guardian?.pid);
      process.kill(target?.pid as number, "SIGKILL");
      await until(() => !processesNaming(cache).some(({ pid }) => pid === guardian?.pid || pid === program));
      program = await gate.arrival(program);
    }
    gate.open();
    expect((JSON.parse((await grading).stdout) as Results).submissions).toMatchObject(ACCEPTED);
    expect(processesNaming(cache)).toEqual([]);
  },
);

test("a program that is killed from outside is run again", async () => {
  const { gate, grade } = heldCourse();
  const grading = grade();
  const first = await gate.arrival();
  process.kill(first, "SIGKILL");
  await gate.arrival(first);
  gate.open();
  expect(await grading).toMatchObject(ACCEPTED);
});

test("under nohup, a run outlives a hang-up", async () => {
  const { gate, cwd, cache } = heldCourse();
  const env = { GRADER_CACHE_DIR: cache };
  const grading = execa("nohup", [process.execPath, GRADER, "grade", "--json", "-"], { cwd, env });
  await gate.arrival();
  grading.kill("SIGHUP");
  gate.open();
  expect((JSON.parse((await grading).stdout) as Results).submissions).toMatchObject(ACCEPTED);
});

test("a supervisor that keeps dying is a judge error", async () => {
  const work = vi.fn(() => Promise.reject(new SupervisorLost("killed")));
  const using = retryIfLost(work);
  await expect(using).rejects.toThrow(new JudgeError("the sandbox failed 4 times running: killed"));
  expect(work).toHaveBeenCalledTimes(4);
});

test("a full disk is never a student's fault, and grading goes on once there is room", async (context) => {
  needs(context, "unshare");
  needsThat(
    context,
    !(await execa("unshare", ["-Urm", "true"], { reject: false })).failed,
    "user namespaces are restricted",
  );
  const { cwd } = course({
    "submissions/ann/sum.c": C_SUM,
    "submissions/bob/sum.c": `${C_SUM}int salt;`,
    "warm/sum.c": `${C_SUM}int warm;`,
  });
  // The small disk is a tmpfs in a mount namespace of the test's own.
  const script = `mkdir disk; mount -t tmpfs -o size=12m disk disk; export GRADER_CACHE_DIR=disk
    "$0" "$1" grade problems/sum warm >/dev/null
    cat /dev/zero >disk/ballast 2>/dev/null || truncate -s -200K disk/ballast
    "$0" "$1" grade --json full.json >/dev/null || echo $?
    rm disk/ballast; "$0" "$1" grade --json roomy.json >/dev/null`;
  const { stdout } = await execa("unshare", ["-Urm", "sh", "-ec", script, process.execPath, GRADER], { cwd });
  const graded = (name: string) => (JSON.parse(readFileSync(join(cwd, name), "utf8")) as Results).submissions;
  const full = { verdict: "JE", score: null, message: expect.stringMatching(/disk .*is full/) };
  expect(stdout).toBe("3");
  expect(graded("full.json")).toMatchObject([full, full]);
  expect(graded("roomy.json")).toMatchObject([{ verdict: "AC" }, { verdict: "AC" }]);
});

test("a thousand tests leave no descriptor open, here or in a supervisor", async () => {
  const judge = await testJudge();
  const problem = await loadProblem(
    join(
      folderWith({
        "problems/sum/problem.yaml": "limits: { time_limit: 5 s, memory: 64 MB }",
        ...sumTests(250),
      }),
      "problems/sum",
    ),
  );
  const descriptors = async () => {
    expect(await judge.judge(problem, sourceOf({ "a.c": C_SUM }), { fresh: true })).toMatchObject({
      verdict: "AC",
    });
    const pids = [process.pid, ...processesNaming(judge.runner.temp.root).map(({ pid }) => pid)];
    return pids.flatMap((pid) => (existsSync(`/proc/${pid}/fd`) ? readdirSync(`/proc/${pid}/fd`) : []))
      .length;
  };
  const first = await descriptors();
  await descriptors();
  await descriptors();
  // Each supervisor keeps a few boxes open, so the count may rise by those and never by the tests.
  expect((await descriptors()) - first).toBeLessThan(100);
});
