import { expect, test } from "vitest";
import { runUntilSettled } from "../../grader/languages/run/reruns.ts";

const TERMS = {
  limits: { cpuMs: 1000, memoryBytes: 100, outputBytes: 1 },
  hasFrugalFlags: true,
  judgeAcceptsWith: 42,
};

const ran = (facts = {}) => ({ program: { exitCode: 0, cpuMs: 10, wallMs: 3000, memoryBytes: 1, ...facts } });
const talked = (facts: object, judge: object, judgeEndedFirst = false) => ({
  ...ran(facts),
  judge: { exitCode: 42, cpuMs: 1, ...judge },
  judgeEndedFirst,
});
const [NEAR_MISS, TOO_LARGE] = [{ cpuMs: 1050 }, { stoppedFor: "memory" }];

test.each([
  ["keeps the limits", [ran()], ["shared"], 0],
  ["is far too slow", [ran({ stoppedFor: "cpu", cpuMs: 1500 })], ["shared"], 0],
  ["nearly misses once", [ran(NEAR_MISS), ran()], ["shared", "alone"], 1],
  ["nearly misses every time", Array(3).fill(ran(NEAR_MISS)), ["shared", "alone", "alone"], 2],
  ["is killed from outside", [ran({ killedUnasked: true }), ran()], ["shared", "alone"], 1],
  ["fits only with frugal flags", [ran(TOO_LARGE), ran()], ["shared", "frugal"], 1],
  ["is too slow with frugal flags", [ran(TOO_LARGE), ran({ stoppedFor: "cpu" })], ["shared", "frugal"], 0],
  [
    "talks, and fits only with frugal flags",
    [talked(TOO_LARGE, {}), talked({}, {})],
    ["shared", "frugal"],
    1,
  ],
  ["was rejected before it grew", [talked(TOO_LARGE, { exitCode: 43 }, true)], ["shared"], 0],
  ["loses its interactor", [talked({}, { killedUnasked: true }), talked({}, {})], ["shared", "alone"], 1],
  [
    "is kept waiting",
    [talked({ stoppedFor: "wall" }, { cpuMs: 2900 }), talked({}, {})],
    ["shared", "patient"],
    1,
  ],
  [
    "has had its time beside the interactor's",
    [talked({ stoppedFor: "wall", wallMs: 5900 }, { cpuMs: 2900 })],
    ["shared"],
    0,
  ],
  ["waits for nothing", [talked({ stoppedFor: "wall" }, {})], ["shared"], 0],
])("a program that %s", async (_, given, expectedPlans, counting) => {
  const outcomes = given.map((outcome) => ({ ...outcome }));
  const [plans, discarded] = [[] as string[], [] as object[]];
  const run = async (plan) =>
    outcomes[plans.push(["alone", "frugal", "patient"].find((how) => plan[how]) ?? "shared") - 1];
  expect(await runUntilSettled(TERMS, run, (outcome) => discarded.push(outcome))).toBe(outcomes[counting]);
  expect(plans).toEqual(expectedPlans);
  expect(discarded).toHaveLength(outcomes.length - 1);
});

const ROOMY = { limits: { cpuMs: 1000, memoryBytes: 2 ** 26, outputBytes: 1 }, hasFrugalFlags: true };

test.each([
  ["ends well", {}, ["quick"]],
  ["gives its answer as an exit status", { exitCode: 42, stderr: Buffer.of() }, ["quick"]],
  ["is far too slow as a copy", { stoppedFor: "cpu", cpuMs: 1500, isForked: true }, ["quick"]],
  ["is far too slow under other flags", { stoppedFor: "cpu", cpuMs: 1500 }, ["quick", "plain"]],
  ["has too many threads under other flags", { stoppedFor: "tasks" }, ["quick", "plain"]],
  ["throws", { exitCode: 1, stderr: Buffer.from("Error") }, ["quick", "plain"]],
  ["dies of a signal", { exitCode: undefined, signal: "SIGSEGV" }, ["quick", "plain"]],
  ["only just fits", { memoryBytes: 2 ** 26 - 1 }, ["quick", "plain"]],
  ["does not fit", { stoppedFor: "memory", memoryBytes: 2 ** 26 + 1 }, ["quick", "plain"]],
  ["nearly misses", NEAR_MISS, ["quick", "plain"]],
])("with a quick start, a program that %s", async (_, facts, expected) => {
  const [outcomes, starts] = [[ran(facts), ran()], [] as string[]];
  const run = async (plan) => outcomes[starts.push(plan.quick ? "quick" : "plain") - 1];
  const counted = await runUntilSettled({ ...ROOMY, hasQuickStart: true }, run, () => undefined);
  expect(starts).toEqual(expected);
  expect(counted).toBe(outcomes[expected.length - 1]);
});

test.each([
  ["nearly misses", NEAR_MISS, ["quick"]],
  ["does not fit", { stoppedFor: "memory", memoryBytes: 2 ** 26 + 1 }, ["quick", "frugal"]],
  ["throws", { exitCode: 1, stderr: Buffer.from("Error") }, ["quick", "plain"]],
])("under rough limits, a program that %s", async (_, facts, expected) => {
  const [outcomes, starts] = [[ran(facts), ran()], [] as string[]];
  const run = async (plan) =>
    outcomes[starts.push(["quick", "frugal"].find((how) => plan[how]) ?? "plain") - 1];
  const limits = { ...ROOMY.limits, isRough: true };
  await runUntilSettled({ ...ROOMY, limits, hasQuickStart: true }, run, () => undefined);
  expect(starts).toEqual(expected);
});
