import { createHash } from "node:crypto";
import {
  appendFileSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import type { TempSpace } from "../core/temp-space.ts";
import { trimAfterAdding } from "./upkeep.ts";

const CHECKSUM_LENGTH = 16;

/** The checksum covers the key too, so an entry that is found under the wrong name counts as damaged. */
function checksumOf(key: string, content: Uint8Array | string): string {
  return createHash("sha256").update(key).update(content).digest("hex").slice(0, CHECKSUM_LENGTH);
}

/**
 * The content-addressed cache. Any number of graders may share it. It never fails: an entry that is
 * missing or damaged is a miss, and one that cannot be written is not kept.
 */
export class Store {
  readonly folder: string;
  readonly #temp: TempSpace;
  readonly #capBytes: number;
  #bytesSinceTrim = 0;

  /** `temp` must lie on the cache's file system, so that a finished entry can be renamed into place. */
  constructor(folder: string, temp: TempSpace, capBytes: number) {
    this.folder = folder;
    this.#temp = temp;
    this.#capBytes = capBytes;
  }

  getBuild(key: string): Buffer | undefined {
    const entry = this.#read(this.#pathOf("builds", key));
    const content = entry?.subarray(CHECKSUM_LENGTH);
    return content && entry?.toString("latin1", 0, CHECKSUM_LENGTH) === checksumOf(key, content)
      ? content
      : undefined;
  }

  putBuild(key: string, content: Uint8Array): void {
    const draft = this.#temp.path("entry");
    this.#write(this.#pathOf("builds", key), CHECKSUM_LENGTH + content.length, (path) => {
      try {
        writeFileSync(draft, checksumOf(key, content));
        appendFileSync(draft, content);
        // A rename that replaces a file makes ext4 write the new one to disk at once.
        rmSync(path, { force: true });
        renameSync(draft, path);
      } finally {
        rmSync(draft, { force: true });
      }
    });
  }

  /** What `putValue` stored, as it comes back from JSON. */
  getValue<Value>(key: string): Value | undefined {
    const entry = this.getBuild(key);
    return entry && JSON.parse(entry.toString());
  }

  putValue(key: string, value: unknown): void {
    this.putBuild(key, Buffer.from(JSON.stringify(value)));
  }

  /**
   * The batches of results that were added under a key, oldest first. Any that were cut short are left out.
   */
  getResults(key: string): string[] {
    const lines = this.#read(this.#pathOf("results", key))?.toString().split("\n") ?? [];
    return lines
      .filter((line) => line.slice(0, CHECKSUM_LENGTH) === checksumOf(key, line.slice(CHECKSUM_LENGTH)))
      .map((line) => line.slice(CHECKSUM_LENGTH));
  }

  /** Adds one line of text. A line that a kill or a full disk cuts short spoils no other. */
  addResults(key: string, batch: string): void {
    const line = `\n${checksumOf(key, batch)}${batch}\n`;
    this.#write(this.#pathOf("results", key), Buffer.byteLength(line), (path) => appendFileSync(path, line));
  }

  dropResults(key: string): void {
    this.#write(this.#pathOf("results", key), 0, (path) => rmSync(path, { force: true }));
  }

  /** Brings the cache back under its cap, if this grader has added to it. */
  trim(): void {
    if (this.#bytesSinceTrim > 0) trimAfterAdding(this.folder, this.#bytesSinceTrim, this.#capBytes);
    this.#bytesSinceTrim = 0;
  }

  #pathOf(kind: "builds" | "results", key: string): string {
    return join(this.folder, kind, key.slice(0, 2), key.slice(2));
  }

  #read(path: string): Buffer | undefined {
    try {
      const content = readFileSync(path);
      const now = new Date();
      utimesSync(path, now, now); // What was used longest ago goes first.
      return content;
    } catch {
      return undefined;
    }
  }

  #write(path: string, bytes: number, write: (path: string) => void): void {
    try {
      mkdirSync(dirname(path), { recursive: true });
      write(path);
      this.#bytesSinceTrim += bytes;
      if (this.#bytesSinceTrim > this.#capBytes / 8) this.trim();
    } catch {
      // The work is done again next time.
    }
  }
}
