import type { Values } from "../../template.ts";

/** Up to glibc 2.33 threads have a library of their own, which works in a static program only if it is taken whole. */
const WHOLE_THREAD_LIBRARY = ["-Wl,--whole-archive", "-lpthread", "-Wl,--no-whole-archive"];

/**
 * A C++ library that was built for such a glibc, as conda's is, refers to these weakly. With a later glibc a static
 * link would leave them out, and `std::thread` would crash.
 */
const THREAD_FUNCTIONS =
  `create join detach once key_create key_delete getspecific setspecific mutex_init mutex_lock
  mutex_unlock cond_wait cond_signal cond_broadcast cond_destroy rwlock_rdlock rwlock_wrlock rwlock_unlock`.split(
    /\s+/,
  );

/** Makes a linker take the members of the libraries that define these symbols. */
export function requiring(symbols: readonly string[]): string[] {
  return symbols.flatMap((symbol) => ["-u", symbol]);
}

export function threadFlags(language: "c" | "cpp"): string[] {
  const symbols = language === "c" ? [] : THREAD_FUNCTIONS.map((name) => `pthread_${name}`);
  return [...WHOLE_THREAD_LIBRARY, ...requiring(symbols)];
}

export const PRELINKED_OBJECT = "grader-prelinked.o";
export const NOT_PRELINKED: Values = { prelinked: [] };

/** Best first. A static program starts in half the time, and gold links it faster. Not every system has either. */
export function waysToLink(language: "c" | "cpp"): Values[] {
  const statically = ["-static", "-Wl,--gc-sections,--build-id=none", ...threadFlags(language)];
  return [
    ...[["-fuse-ld=gold", ...statically], statically].flatMap((linking): Values[] => [
      { linking, prelinked: [`-l:${PRELINKED_OBJECT}`] },
      { linking, ...NOT_PRELINKED },
    ]),
    { linking: [], ...NOT_PRELINKED },
  ];
}
