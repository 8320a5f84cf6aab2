import { appendFileSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { digestOfValue } from "../../grader/core/data.ts";
import { TempSpace } from "../../grader/core/temp-space.ts";
import { GB } from "../../grader/core/units.ts";
import { Store } from "../../grader/store/store.ts";
import { cacheSummary } from "../../grader/store/upkeep.ts";
import { folderWith } from "../support/folders.ts";

const folder = folderWith();
const store = new Store(folder, new TempSpace(join(folder, "running")), GB);
let keys = 0;
const newKey = () => digestOfValue(keys++);
const pathOf = (kind: string, key: string) => join(folder, kind, key.slice(0, 2), key.slice(2));

test("a build comes back whole, and not at all once any byte has changed", () => {
  fc.assert(
    fc.property(fc.uint8Array(), fc.nat(), (content, place) => {
      const key = newKey();
      store.putBuild(key, content);
      expect(store.getBuild(key)).toEqual(Buffer.from(content));
      const entry = readFileSync(pathOf("builds", key));
      entry[place % entry.length] ^= 1;
      writeFileSync(pathOf("builds", key), entry);
      expect(store.getBuild(key)).toBeUndefined();
    }),
  );
});

test("a log that was cut anywhere gives whole batches, and takes more", () => {
  const batch = fc.jsonValue().map((value) => JSON.stringify(value));
  fc.assert(
    fc.property(fc.array(batch, { minLength: 1 }), fc.nat(), (batches, cut) => {
      const key = newKey();
      for (const one of batches) store.addResults(key, one);
      truncateSync(pathOf("results", key), cut % readFileSync(pathOf("results", key)).length);
      store.addResults(key, "last");
      const found = store.getResults(key);
      expect(found).toEqual([...batches.slice(0, found.length - 1), "last"]);
    }),
  );
});

test("a full disk loses the entry and nothing else", () => {
  const key = newKey();
  store.addResults(key, "first");
  store.dropResults(key);
  symlinkSync("/dev/full", pathOf("results", key));
  expect(() => appendFileSync(pathOf("results", key), "x")).toThrow(/ENOSPC/);
  expect(() => store.addResults(key, "second")).not.toThrow();
});

test("the cap holds over many runs that each add little, whatever becomes of the tally", () => {
  const tallies = fc.array(fc.option(fc.constantFrom("", "damaged", "1\n"), { freq: 2 }), { minLength: 30 });
  fc.assert(
    fc.property(tallies, (runs) => {
      const folder = folderWith();
      const temp = new TempSpace(join(folder, "running"));
      for (const tally of runs) {
        if (tally !== null) writeFileSync(join(folder, "cache-tally"), tally);
        const own = new Store(folder, temp, 1000);
        own.putBuild(newKey(), Buffer.alloc(84));
        own.trim();
        expect(cacheSummary(folder, 1000).parts[0].bytes).toBeLessThanOrEqual(1000);
      }
      expect(cacheSummary(folder, 1000).parts[0].files).toBe(10);
    }),
    { seed: 1, numRuns: 3 },
  );
});
