import {
  type Arrangement,
  type CompileFailure,
  LENIENT_ADVICE,
  noStart,
  type Recompile,
  type SourceLayout,
} from "../../arrangement.ts";
import { type CompileAttempt, habitsIn } from "./habits.ts";
import { includeFlags, resolveIncludes } from "./includes.ts";
import { compileLeniently, FIND_MISSING_RETURNS, withoutSilentHabits } from "./lenient-build.ts";
import { relinkIfClashing } from "./prelinked-library.ts";
import { runCauses } from "./run-causes.ts";

/** A linker names its own temporary files, which mean nothing to a student. */
function plainMessage({ message, output }: CompileFailure): string {
  if (/undefined reference to [`']main'/.test(output)) return noStart("it needs a function named main");
  const [, missing] = /undefined reference to [`'](.{1,150})'/.exec(message) ?? [];
  if (missing) return `${missing} is used but never defined (undefined reference)`;
  const [, doubled] = /multiple definition of [`'](.{1,150}?)'/.exec(message) ?? [];
  return doubled ? `${doubled} is defined in two files (multiple definition)` : message;
}

export function arrangeC(layout: SourceLayout, language: "c" | "cpp"): Arrangement {
  const { lenient } = layout;
  const given = [...layout.sources, ...layout.companions];
  const { files, included } = resolveIncludes(lenient ? given.map(withoutSilentHabits) : given);
  const sources = files.slice(0, layout.sources.length);
  const flags = [
    ...includeFlags(layout.companions),
    ...(lenient && language === "cpp" ? [FIND_MISSING_RETURNS] : []),
  ];
  const first: CompileAttempt = { files, flags, windowsNames: [], headers: [] };
  return {
    sources,
    companions: files.slice(sources.length),
    values: {
      // A source that another includes is already compiled as a part of that one.
      sources: sources.filter(({ name }) => !included.has(name)).map(({ name }) => `./${name}`),
      ownFlags: flags,
    },
    async recover(firstFailure, compile): Promise<CompileFailure | undefined> {
      const recompile: Recompile = async (changed, values) =>
        relinkIfClashing(await compile(changed, values), (plain) =>
          compile(changed, { ...values, ...plain }),
        );
      const strict = await relinkIfClashing(firstFailure, (plain) => compile([], plain));
      const failure = strict && lenient ? await compileLeniently(first, strict, language, recompile) : strict;
      if (!failure || failure.isPastLimit) return failure;
      const [habit] = lenient ? [] : habitsIn(failure.output, first, language === "cpp");
      const message = plainMessage(failure);
      return {
        ...failure,
        message: habit ? `${message} (${habit.description}: ${LENIENT_ADVICE})` : message,
      };
    },
    inspect: (binary) => ({ causes: runCauses(files, binary, lenient) }),
  };
}
