import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { CompileFailure, Recompile } from "../../arrangement.ts";
import type { Prebuilt } from "../../language.ts";
import { expand, type Values } from "../../template.ts";
import { NOT_PRELINKED, PRELINKED_OBJECT, requiring, threadFlags } from "./linking.ts";

/** These pull in start-up, the heap, formatted input and output, and in C++ the streams with their locales. */
const C_SYMBOLS = ["__libc_start_main", "printf", "__isoc99_scanf", "__isoc23_scanf"];
const CPP_SYMBOLS = [...C_SYMBOLS, "_ZNSt8ios_base4InitC1Ev"];

/** The compiler's start files define these two. Were they missing here, the C library's own would be taken. */
const START_SYMBOLS = `__attribute__((weak)) void *handle __asm__("__dso_handle") = 0;
__attribute__((weak)) void relocate(void) __asm__("_dl_relocate_static_pie");
void relocate(void) {}
`;

/** The C++ library has a section for each function, and a linker spends its time by the section. */
const MERGE_SECTIONS = `SECTIONS {
  .text 0 : { *(.text .text.*) }
  .rodata 0 : { *(.rodata .rodata._Z*) }
  .data.rel.ro 0 : { *(.data.rel.ro .data.rel.ro.*) }
  .data 0 : { *(.data .data.*) }
  .bss 0 : { *(.bss .bss.*) }
  .gcc_except_table 0 : { *(.gcc_except_table .gcc_except_table.*) }
}
`;

/**
 * Every static program needs the same few hundred members of the standard library. Linked into one object
 * beforehand, they take less than half the time. Anything else still comes from the library itself.
 *
 * It moves the library's code and data, which a program that reads an unset variable could notice. So a toolchain
 * uses it for all programs or for none, and it is no fast path that comes and goes.
 */
export function prelinkedLibrary(language: "c" | "cpp"): Prebuilt {
  const [symbols, libraries] = language === "c" ? [C_SYMBOLS, []] : [CPP_SYMBOLS, ["-lstdc++"]];
  const argumentsFor = (folder: string): string[] => [`-L${folder}`];
  return {
    name: "prelinked",
    paysAfter: 1,
    isWantedBy: (_, { prelinked = [] }) => prelinked.length > 0,
    argumentsFor,
    async make(folder, values, runTool): Promise<void> {
      const write = (name: string, text: string): string => {
        writeFileSync(join(folder, name), text);
        return join(folder, name);
      };
      await runTool([
        ...expand(["{compiler}", write(`start.${language}`, START_SYMBOLS), "{flags}"], values),
        ...["-fno-lto", "-r", "-static", "-nostdlib", "-o", join(folder, PRELINKED_OBJECT)],
        ...["-T", write("sections.ld", MERGE_SECTIONS), "-Wl,--force-group-allocation,--strip-debug"],
        ...[...requiring(symbols), ...threadFlags(language), ...libraries],
        ...["-Wl,--start-group", "-lgcc", "-lgcc_eh", "-lc", "-Wl,--end-group"],
      ]);
      // If it clashed with the rest of the command, every program would be linked twice.
      await runTool([
        ...expand(["{compiler}", write(`empty.${language}`, "int main(void) { return 0; }\n")], values),
        ...expand(["{flags}", "{prelinked}", "{linking}", "-s", "-o", join(folder, "empty")], values),
        ...argumentsFor(folder),
      ]);
      rmSync(join(folder, "empty"));
    },
  };
}

/**
 * A program may have its own `strlen` or `malloc`. The library gives way to those, but the prelinked object
 * cannot. So a link that fails and names it is made again without it.
 */
export function relinkIfClashing(
  failure: CompileFailure | undefined,
  again: (values: Values) => ReturnType<Recompile>,
): ReturnType<Recompile> {
  return failure?.output.includes(PRELINKED_OBJECT) ? again(NOT_PRELINKED) : Promise.resolve(failure);
}
