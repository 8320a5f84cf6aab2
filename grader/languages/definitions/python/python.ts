import { delimiter, join } from "node:path";
import type { Arrangement, Inspection, SourceLayout } from "../../arrangement.ts";
import { reachableFrom } from "../../build/imports.ts";
import type { Language, ToolLocation } from "../../language.ts";
import { CHECK_SYNTAX, checkAsInput, namePython2, runCauses, startFactsIn } from "./compile-check.ts";
import { preloadedModules, SERVE_FORKS } from "./fork-server.ts";

const WHERE = `import json, site, sys
print(json.dumps([sys.executable, sys.prefix, sys.base_prefix, sys.path, site.getsitepackages()]))`;

/**
 * Does what `site` would, but for the .pth files: whatever is installed on the machine runs code of
 * its own from those, often for longer than the program itself, and on the program's clock.
 */
const PREPARE = `def prepare():
    import os, site, sys
    del globals()["prepare"]
    site.setquit()
    sys.path[:] = [os.path.dirname(sys.argv[2])] + sys.argv[1].split(os.pathsep)
    del sys.argv[:2]
    globals()["__file__"] = sys.argv[0]
def load(code=None):
    del globals()["load"]
    if code:
        return code
    with open(__file__, "rb", 0) as source:
        return compile(source.read(), __file__, "exec")
`;

const START = `${PREPARE}prepare()\nexec(load())\n`;

/** The server's code has globals of its own, and the program runs at the same depth of calls as under `START`. */
const START_FORKED = `${PREPARE}def serve(own):
    import sys
    del globals()["serve"]
    exec(sys.argv.pop(1), own)
    return own["Ending"]()
with serve({"prepare": prepare}) as code:
    exec(load(globals().pop("code")))
`;

// An IDE puts the project's folder on the path too, so a script in a subfolder can import from the others.
const PATH_AND_ENTRY = [`{libraries}${delimiter}{folder}`, "{entry}"];

/** The server imports `{preloaded}` from this path, which must hold no file of a student's. */
export function forkServerFrom(path: string): Language["quickStart"] {
  const command = ["{python}", "-S", "-B", "-c", START_FORKED, SERVE_FORKS, path, "{preloaded}", "{binary}"];
  return { command: [...command, ...PATH_AND_ENTRY], isForkServer: true };
}

/** The source is UTF-8 by now, whatever it declares. */
export const CODING_LINE = /^((?:[^\n]*\n)?[ \t\f]*#[^\n]*?coding[:=][ \t]*)[-\w.]+/;

function arrangePython({ sources, entry }: SourceLayout): Arrangement {
  const start = entry();
  return {
    sources: sources.map(({ name, text }) => ({ name, text: text.replace(CODING_LINE, "$1utf-8") })),
    values: { sources: reachableFrom(start, sources).map((name) => `./${name}`) },
    recover: namePython2,
    inspect(binary): Inspection {
      const facts = startFactsIn(binary);
      const first = sources.find(({ name }) => name === start);
      const preloaded = preloadedModules(facts.firstImports, sources).join(" ");
      return { values: { preloaded }, causes: runCauses(first, facts) };
    },
  };
}

export const python: Language = {
  id: "python",
  name: "Python",
  extensions: [".py", ".py3", ".ipynb"],
  install: "sudo apt install python3",
  tools: { python: ["python3", "python"] },
  version: ["{python}", "--version"],
  oldest: { name: "Python 3.9", numbers: [3, 9] },
  flags: [],
  compile: [CHECK_SYNTAX],
  quickCheck: checkAsInput,
  run: ["{python}", "-S", "-B", "{flags}", "-c", START, ...PATH_AND_ENTRY],
  quickStart: forkServerFrom("{libraries}"),
  // With a fixed seed, the order of a set is the same in every run.
  env: { PYTHONHASHSEED: "0", PYTHONUTF8: "1" },
  packageFile: "__init__",
  packageMarker: "__init__.py",
  outline: {
    codeOf: (text) => text.replace(/^\s*#.*|"""[\s\S]*?"""|'''[\s\S]*?'''/gm, ""),
    statement: /^((if|for|while|try|with|print)\b|[\w.]+ ?\(|(?!def )\S.*\bprint\()/m,
    input: /\binput\b\s*[(,)]|=\s*input\b|\b(raw_input|stdin|fileinput)\b|\b(open|read)\(\s*0/,
  },
  entryMark: /__name__\s*==\s*["']__main__["']/,
  outOfHeap: /^(\w+\.)*_?\w*MemoryError\b/m,
  outOfStack: /^RecursionError\b/m,
  threadCrash: /^(Exception in thread |Exception ignored in thread ).*\nTraceback/m,
  ownTrace: /(?<=^Traceback .*\n) {2}File "<string>", line \d+, in <module>\n( {4}.*\n)*/gm,
  sample: "import bisect, collections, functools, heapq, itertools, math, sys\nprint(input())\n",

  async locate(tools, runTool): Promise<ToolLocation> {
    const [executable, prefix, base, path, sites]: [string, string, string, string[], string[]] = JSON.parse(
      (await runTool([tools.python ?? "", "-I", "-c", WHERE])).stdout,
    );
    // An editable install can put any folder on the path, the course's included.
    const libraries = path.filter((folder) =>
      [prefix, base].some((root) => folder.startsWith(join(root, "/"))),
    );
    return {
      tools: { python: executable },
      values: { libraries: libraries.join(delimiter) },
      readable: [...libraries, join(prefix, "pyvenv.cfg")],
      // Installing or upgrading a package changes its folder, which joins the path only once it exists.
      dependsOn: [...new Set([...libraries, ...sites])],
    };
  },

  arrange: arrangePython,
};
