import type { SourceText } from "../../arrangement.ts";
import { READ_BYTECODE } from "./bytecode.ts";
import { LIBRARY_MODULES } from "./library-modules.ts";

/** Standard modules whose import prints nothing, reads no input, starts no thread and opens no lasting file. */
const PRELOADABLE: ReadonlySet<string> = new Set(
  `__future__ abc array bisect builtins cmath collections collections.abc copy dataclasses datetime decimal enum
  fractions functools heapq io itertools json math numbers operator os queue random re statistics string sys
  threading time types typing`.split(/\s+/),
);

/** Python that goes on only in a confined copy. Other interpreters may lack what the rest relies on. */
export const FORK = `if sys.implementation.name != "cpython" or os.fork() or os.access("/proc/self/fd/4", os.F_OK):
    os._exit(1)
`;

/**
 * Imports the modules that the program begins by importing, calls `prepare`, and then becomes a fork server.
 * `random` seeds itself anew in each copy.
 *
 * Shutting down touches all of the interpreter's memory, which a copy must then really copy. That takes longer
 * than most tests. So a program that ends well exits at once, if it leaves nothing that shutting down would act
 * on: no thread, no object with a finaliser such as an open file, and no further module such as `atexit`.
 */
export const SERVE_FORKS = `import sys
sys.path[:] = sys.argv.pop(1).split(":")
import os, site, _thread
for name in sys.argv.pop(1).split():
    __import__(name)
binary = sys.argv.pop(1)
${READ_BYTECODE}compile("", "", "exec")  # The first call builds the classes of syntax trees.
had_gc = "gc" in sys.modules
import gc
if not had_gc:
    del sys.modules["gc"]
modules, streams, blocks = len(sys.modules), (sys.stdout, sys.stderr), sys.getallocatedblocks()

def leaves_nothing():
    if _thread._count() or len(sys.modules) != modules or "weakref" in sys.modules:
        return False
    if sys.stdout is not streams[0] or sys.stderr is not streams[1] or sys.getallocatedblocks() > blocks + 20000:
        return False
    made = gc.get_objects()
    kinds = {*map(type, made), *(value for value in made if isinstance(value, type))}
    return not any(hasattr(kind, "__del__") for kind in kinds)

class Ending:
    def __enter__(self):
        return bytecode_in(binary, sys.argv[0])
    def __exit__(self, kind, error, trace, exit=os._exit):
        try:
            ends_well = kind is None or kind is SystemExit and type(error.code) in (int, type(None)) and not error.code
            if ends_well and leaves_nothing():
                sys.stdout.flush()
                sys.stderr.flush()
                exit(0)
        except BaseException:
            pass
        gc.unfreeze()

prepare()
gc.freeze()
${FORK}`;

/** Those of a program's first imports that its fork server may import for it. */
export function preloadedModules(firstImports: readonly string[], sources: readonly SourceText[]): string[] {
  const mayHideModule = ({ name }: SourceText): boolean =>
    name.split(/[/.]/).some((part) => LIBRARY_MODULES.has(part) || /^_[a-z]/.test(part));
  if (sources.some(mayHideModule)) return [];
  const firstOther = firstImports.findIndex((name) => !PRELOADABLE.has(name));
  return firstImports.slice(0, firstOther < 0 ? undefined : firstOther);
}
