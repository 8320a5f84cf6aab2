import { createRequire } from "node:module";
import { dirname } from "node:path";
import { assetPath } from "../../../core/installation.ts";
import {
  type Arrangement,
  type FailedRun,
  type Inspection,
  noStart,
  type SourceLayout,
  type SourceText,
} from "../../arrangement.ts";
import { reachableFrom } from "../../build/imports.ts";
import type { Language, ToolLocation } from "../../language.ts";
import type { Values } from "../../template.ts";
import { codeOnly } from "../code-only.ts";
import { FRUGAL_FLAGS } from "./frugal-flags.ts";
import { awaitsAtTopLevel, isModule, onlyDefines } from "./module-kind.ts";
import { checkCommonJs, manifestFor } from "./syntax-check.ts";

/** It gives the optimising compiler and the collector work, as any real solution does. */
const SAMPLE = `const lines = require("readline").createInterface({ input: process.stdin });
const seen = new Map();
for (let i = 0; i < 200000; i++) {
  const digits = [i % 7, i % 5, i % 3].map((digit) => digit * 2).sort((a, b) => a - b);
  seen.set(digits.join(" ") + (i % 50), new Set(digits));
}
lines.on("line", (line) => console.log(line));
`;

const SIZES = [
  "--max-old-space-size={heapMb}",
  "--max-semi-space-size={semiSpaceMb}",
  "--stack-size={stackKb}",
];
const QUIET_NODE = ["{node}", "{frugalFlags}", ...SIZES, "--v8-pool-size=1", "--no-warnings"];
// Helper threads of the collector would only add to the CPU time.
const PLAIN_START = ["--single-threaded-gc"];
const NODE = [...QUIET_NODE, ...PLAIN_START];
const QUICK_NODE = [...QUIET_NODE, "{quickStart}"];
/** The quick start saves about 12 ms, but leaves the collector its helper thread, which may cost a quarter more. */
const QUICK_BOUNDS = { cpuMs: 200 };

function quickStartLocation(): ToolLocation {
  const script = assetPath("drivers/node/quick-start.cjs");
  // The collector's flag cannot be put back. Without a new seed for its hash tables, V8 has less to do as it starts.
  return { values: { quickStart: ["--no-rehash-snapshot", "--require", script] }, readable: [script] };
}

/** A worker sizes its heap by the flags as they are when it starts, and the quick start has put them back by then. */
function startValues(sources: readonly SourceText[]): Values {
  return sources.some(({ text }) => text.includes("worker_threads")) ? { quickStart: PLAIN_START } : {};
}

const COMMON = {
  install: "reinstall the grader (npm install submission-grader)",
  version: ["{node}", "--version"],
  flags: [],
  frugalFlags: FRUGAL_FLAGS,
  env: {
    MALLOC_ARENA_MAX: "1",
    MALLOC_MMAP_THRESHOLD_: "262144",
    UV_USE_IO_URING: "0",
    OPENSSL_CONF: "/dev/null",
  },
  // Debian keeps parts of Node's own library here.
  readable: ["/usr/share/nodejs"],
  packageFile: "index",
  outline: {
    statement: /^((if|for|while|try|await)\b|(?!function\b)[\w$.]+\s*\(|[(;!]|\S.*\bconsole\.log\()/m,
    input: /\bstdin\b|\bread(File)?(Sync)?\(\s*0/,
  },
  entryMark: /\/dev\/stdin|process\.stdin|readFileSync\(0/,
  outOfHeap:
    /^FATAL ERROR: .*(out of memory|Allocation failed)|Fatal JavaScript (invalid size|out of memory)|^RangeError.*(Array buffer allocation failed|Invalid typed array length: \d{10}|['"]size['"].*Received [\d_]{10})/m,
  outOfStack: /Maximum call stack size exceeded/,
  closingLine: /^Node\.js v/,
  sample: SAMPLE,
} satisfies Partial<Language>;

const GIVE_REQUIRE =
  'import { createRequire as __createRequire } from "node:module"; globalThis.require ??= __createRequire(import.meta.url);';

function inspectStart(start: SourceText | undefined): Inspection {
  const cause = noStart("it defines functions or classes, but calls none");
  let hasNoStart: boolean | undefined;
  const find = ({ printedNothing, exitCode }: FailedRun): string | undefined => {
    if (!start || !printedNothing || exitCode !== 0) return undefined;
    hasNoStart ??= onlyDefines(start);
    return hasNoStart ? cause : undefined;
  };
  return { causes: [find] };
}

/** Says which kind of module the program is, so that neither Node's version nor a folder above decides. */
function arrangeJavaScript({ sources, entry }: SourceLayout): Arrangement {
  const start = entry();
  const first = sources.find(({ name }) => name === start);
  const asModule = first !== undefined && isModule(first);
  const manifest = manifestFor(asModule ? "module" : "commonjs");
  // On the first line, so that the numbers in error messages stay right.
  const withRequire = (text: string): string => GIVE_REQUIRE + text.replace(/^#!/, "//");
  const mixes = (name: string, text: string): boolean =>
    name === start &&
    (asModule || name.endsWith(".mjs")) &&
    !name.endsWith(".cjs") &&
    /\brequire\s*\(/.test(text);
  return {
    sources: [
      ...sources.map(({ name, text }) => ({ name, text: mixes(name, text) ? withRequire(text) : text })),
      manifest,
    ],
    values: { ...startValues(sources), sources: reachableFrom(start, sources).map((name) => `./${name}`) },
    inspect: () => inspectStart(first),
  };
}

/** CommonJS starts faster and is not strict; only a module can await at the top. */
function arrangeTypeScript({ sources, entry }: SourceLayout): Arrangement {
  const code = sources.map(({ text }) => codeOnly(text)).join("\n");
  const asModule =
    (/\bimport\.meta\b/.test(code) || sources.some(awaitsAtTopLevel)) && !/\brequire\.main\b/.test(code);
  const format = asModule ? ["--format=esm", `--banner:js=${GIVE_REQUIRE}`] : ["--format=cjs"];
  return {
    values: { ...startValues(sources), format, suffix: asModule ? ".mjs" : ".cjs" },
    inspect: () => inspectStart(sources.find(({ name }) => name === entry())),
  };
}

export const javascript: Language = {
  ...COMMON,
  id: "javascript",
  name: "JavaScript",
  extensions: [".js", ".mjs", ".cjs"],
  partOf: "typescript",
  tools: { node: [process.execPath] },
  compile: [["{node}", "--no-warnings", "--check", "{source}"]],
  quickCheck: checkCommonJs,
  run: [...NODE, "{flags}", "{entry}"],
  quickStart: { command: [...QUICK_NODE, "{entry}"], bounds: QUICK_BOUNDS },
  locate: async () => quickStartLocation(),
  arrange: arrangeJavaScript,
};

export const typescript: Language = {
  ...COMMON,
  id: "typescript",
  name: "TypeScript",
  extensions: [".ts", ".mts", ".cts"],
  tools: { node: [process.execPath] },
  compile: [
    [
      ...[
        "{esbuild}",
        "{entry}",
        "--bundle",
        "--platform=node",
        "--target=node20",
        "{format}",
        "--charset=utf8",
        "--sourcemap=external",
        "--sources-content=false",
      ],
      ...["--tsconfig-raw={}", "--alias:submission-grader={kit}", "--log-level=error", "--color=false"],
      ...["{flags}", "--outfile={binary}{suffix}"],
    ],
  ],
  run: [...NODE, "{binary}{suffix}"],
  quickStart: { command: [...QUICK_NODE, "{binary}{suffix}"], bounds: QUICK_BOUNDS },
  arrange: arrangeTypeScript,

  async locate(): Promise<ToolLocation> {
    const kit = assetPath("kit/index.js");
    const fromEsbuild = createRequire(createRequire(kit).resolve("esbuild"));
    const program = process.platform === "win32" ? "esbuild.exe" : "bin/esbuild";
    const esbuild = fromEsbuild.resolve(`@esbuild/${process.platform}-${process.arch}/${program}`);
    const { values, readable = [] } = quickStartLocation();
    return {
      tools: { esbuild },
      values: { ...values, kit },
      readable: [...readable, dirname(kit)],
      dependsOn: [kit],
    };
  },
};
