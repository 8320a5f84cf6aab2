import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Script } from "node:vm";

export interface LoadedScript {
  readonly exports: unknown;
  readonly script: Script;
}

function cacheOf(path: string): Buffer | undefined {
  try {
    return readFileSync(`${path}.cache`);
  } catch {
    return undefined;
  }
}

/**
 * Does what `require` would, for a script in ASCII that the build has wrapped in a function. It uses the compiled
 * code that lies beside the script, which V8 ignores if another version of V8 made it.
 */
export function loadCachedScript(path: string): LoadedScript {
  const script = new Script(readFileSync(path, "latin1"), { filename: path, cachedData: cacheOf(path) });
  const module = { exports: {} };
  script.runInThisContext()(module, createRequire(path), path);
  return { exports: module.exports, script };
}
