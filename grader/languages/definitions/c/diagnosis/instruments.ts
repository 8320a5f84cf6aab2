import type { Instrument } from "../../../diagnosis/diagnoser.ts";
import type { Language } from "../../../language.ts";
import type { Values } from "../../../template.ts";

function linkedDynamically({ linking = [], ...others }: Values): Values {
  return { ...others, linking: [linking].flat().filter((flag) => flag.startsWith("-fuse-ld")) };
}

/** Later flags win, so these replace the optimisation. The program keeps its symbols, and is linked dynamically. */
function debugBuild(language: Language, flags: readonly string[]): Language {
  return {
    ...language,
    compile: language.compile.map((command) => command.filter((word) => word !== "-s")),
    flags: [...language.flags, "-O0", "-g1", "-U_FORTIFY_SOURCE", ...flags],
    variants: language.variants?.filter(({ prelinked }) => !prelinked?.length).map(linkedDynamically),
  };
}

const WARNINGS = ["-Wall", "-Wempty-body"];

/** Each check slows the compiler down. Left out are those that AddressSanitizer covers, or that harmless code trips. */
const SANITIZERS = [
  "-fsanitize=address,bounds,signed-integer-overflow,integer-divide-by-zero,shift-exponent,return,vla-bound,bool",
];

/** LeakSanitizer needs ptrace. Handling an abort gives a trace for a failed assertion and an uncaught exception. */
const ASAN_OPTIONS = [
  ...["detect_leaks=0", "handle_abort=1", "handle_sigill=1", "detect_stack_use_after_return=1"],
  ...["alloc_dealloc_mismatch=0", "new_delete_type_mismatch=0", "quarantine_size_mb=16", "print_legend=0"],
];

export const withSanitizers: Instrument = (language) => ({
  ...debugBuild(language, [...WARNINGS, ...SANITIZERS, "-D_GLIBCXX_ASSERTIONS"]),
  purpose: "the sanitizers",
  env: { ...language.env, ASAN_OPTIONS: ASAN_OPTIONS.join(":"), UBSAN_OPTIONS: "print_stacktrace=1" },
  allowsShadowMemory: true,
});

const VALGRIND = [
  ...["{valgrind}", "--quiet", "--vgdb=no", "--track-origins=yes", "--fullpath-after=", "--num-callers=30"],
  ...[
    "--read-inline-info=no",
    "--main-stacksize=268435456",
    "--error-exitcode=1",
    "--exit-on-first-error=yes",
  ],
];

export const underValgrind: Instrument = (language) => ({
  // Valgrind cannot read all of the newer format that Clang writes.
  ...debugBuild(language, ["-gdwarf-4", "-g1"]),
  purpose: "Valgrind",
  tools: { ...language.tools, valgrind: ["valgrind"] },
  run: [...VALGRIND, ...language.run],
  isNative: false,
  allowsShadowMemory: true,
});

/** glibc fills what malloc returns with the opposite of this byte. */
function withUnsetMemory(fill: "zero" | "pattern", mallocByte: number): Instrument {
  return (language) => ({
    ...debugBuild(language, [`-ftrivial-auto-var-init=${fill}`]),
    env: { ...language.env, MALLOC_PERTURB_: String(mallocByte) },
  });
}

export const withUnsetAsZero = withUnsetMemory("zero", 255);
export const withUnsetAsPattern = withUnsetMemory("pattern", 1);

/** GCC's analyser names the line that first reads an unset variable. It follows C far better than C++. */
export const withAnalyser: Instrument = (language) =>
  debugBuild(language, language.id === "c" ? ["-fanalyzer"] : ["-O1", ...WARNINGS]);

/** A compiler sees most unset variables only when it optimises. */
export const withOptimiser: Instrument = (language) => debugBuild(language, ["-O2", ...WARNINGS]);
