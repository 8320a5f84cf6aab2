import { appendFileSync, lstatSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { listFiles } from "../core/list-files.ts";
import { removeTree } from "../core/temp-space.ts";
import { GB } from "../core/units.ts";

export const DEFAULT_CACHE_BYTES = 4 * GB;

/** The cap applies only to the parts that grow with use. A toolchain's set-up has a fixed size. */
const CAPPED_PARTS = ["builds", "results"] as const;
const CACHE_PARTS = [...CAPPED_PARTS, "toolchains", "supervisor", "queue"] as const;

export type CachePart = (typeof CACHE_PARTS)[number];

const SET_UP_KEPT_MS = 30 * 24 * 3600 * 1000;

/**
 * Saves listing a large cache after every run. Its lines are the time of the last trim, the bytes that were left
 * then, and the bytes that each run has added since.
 */
const TALLY = "cache-tally";
const TALLY_TRUSTED_MS = 24 * 3600 * 1000;

interface CacheFile {
  readonly path: string;
  readonly bytes: number;
  readonly usedMs: number;
}

/** Another grader may remove anything at any moment. */
function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

function cacheFilesIn(folder: string): CacheFile[] {
  return listFiles(folder, { links: "list", skipUnreadable: true }).flatMap((name) => {
    const path = join(folder, name);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats ? [{ path, bytes: stats.size, usedMs: stats.mtimeMs }] : [];
  });
}

/** Removes what was used longest ago until the cap holds, and the set-up of toolchains long unused. */
export function trimCache(folder: string, capBytes: number): void {
  const files = CAPPED_PARTS.flatMap((part) => cacheFilesIn(join(folder, part)));
  let [seenBytes, keptBytes] = [0, 0];
  for (const file of files.sort((a, b) => b.usedMs - a.usedMs)) {
    seenBytes += file.bytes;
    if (seenBytes > capBytes) removeTree(file.path);
    else keptBytes = seenBytes;
  }
  try {
    writeFileSync(join(folder, TALLY), `${Date.now()}\n${keptBytes}\n`);
  } catch {
    // Without it the cache is listed again next time.
  }
  for (const toolchain of entriesOf(join(folder, "toolchains"))) {
    const usedMs = lstatSync(toolchain, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - usedMs > SET_UP_KEPT_MS) removeTree(toolchain);
  }
}

function isUnderCap(tallyPath: string, addedBytes: number, capBytes: number): boolean {
  try {
    appendFileSync(tallyPath, `${addedBytes}\n`);
    const [trimmedMs = 0, ...sizes] = readFileSync(tallyPath, "utf8").split("\n").map(Number);
    const isRecent = Math.abs(Date.now() - trimmedMs) < TALLY_TRUSTED_MS;
    return isRecent && sizes.reduce((sum, bytes) => sum + bytes, 0) <= capBytes;
  } catch {
    return false;
  }
}

/** Trims the cache, unless what has been added cannot have brought it past its cap. */
export function trimAfterAdding(folder: string, addedBytes: number, capBytes: number): void {
  if (!isUnderCap(join(folder, TALLY), addedBytes, capBytes)) trimCache(folder, capBytes);
}

/** Only the cache's own parts go: the folder may be one that the user also keeps other things in. */
export function clearCache(folder: string): void {
  for (const part of [...CACHE_PARTS, TALLY]) removeTree(join(folder, part));
}

export interface CacheSummary {
  readonly folder: string;
  readonly capBytes: number;
  readonly parts: readonly { readonly name: CachePart; readonly files: number; readonly bytes: number }[];
}

export function cacheSummary(folder: string, capBytes: number): CacheSummary {
  const parts = CACHE_PARTS.map((name) => {
    const files = cacheFilesIn(join(folder, name));
    return { name, files: files.length, bytes: files.reduce((sum, file) => sum + file.bytes, 0) };
  });
  return { folder, capBytes, parts };
}
