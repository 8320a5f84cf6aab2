import type { Language } from "../../language.ts";
import { codeOnly } from "../code-only.ts";
import { arrangeC } from "./arrange.ts";
import { headerRules } from "./header-rules.ts";
import { waysToLink } from "./linking.ts";
import { prelinkedLibrary } from "./prelinked-library.ts";
import { locateCompiler } from "./standards.ts";

const OWN_FLAGS = ["-pipe", "-pthread", "-fmax-errors=20", "-fdiagnostics-color=never"];

const COMMON = {
  version: ["{compiler}", "--version"],
  oldest: { name: "version 8", numbers: [8] },
  locate: locateCompiler,
  compile: [
    [
      "{compiler}",
      ...OWN_FLAGS,
      "{prebuilt}",
      "-I.",
      "-s",
      "-o",
      "{binary}",
      "{sources}",
      "{flags}",
      "{ownFlags}",
      "{prelinked}",
      "{linking}",
      "-lm",
    ],
  ],
  run: ["{binary}"],
  isNative: true,
  outline: {
    codeOf: codeOnly,
    main: /^[\w \t]*\b(_t|w)?main\s*\(/m,
    input: /\b(w?cin|stdin|STDIN_FILENO|(scanf|gets|getchar)(_s|_unlocked)?)\b|\bread\s*\(\s*0/,
    definition: /^(?!static\b)\w[^\n(){};=]*?\b(\w+)[ \t]*\([^(){};]{0,500}\)\s{0,50}\{/gm,
  },
} satisfies Partial<Language>;

export const c: Language = {
  ...COMMON,
  id: "c",
  name: "C",
  extensions: [".c"],
  companions: [".h"],
  partOf: "cpp",
  arrange: (layout) => arrangeC(layout, "c"),
  headers: headerRules("c", OWN_FLAGS),
  variants: waysToLink("c"),
  prebuilt: [prelinkedLibrary("c")],
  install: "sudo apt install gcc",
  tools: { compiler: ["gcc", "clang", "cc"] },
  flags: ["-std=gnu17", "-O2", "-DONLINE_JUDGE"],
  sample: `#include <stdio.h>
int main(void) {
  char line[64];
  return !fgets(line, sizeof line, stdin) || printf("%s", line) < 0;
}
`,
};

export const cpp: Language = {
  ...COMMON,
  id: "cpp",
  name: "C++",
  extensions: [".cpp", ".cc", ".cxx", ".c++", ".C"],
  companions: [".h", ".hpp", ".hh", ".hxx", ".inc", ".tpp"],
  install: "sudo apt install g++",
  tools: { compiler: ["g++", "clang++", "c++"] },
  flags: ["-std=gnu++20", "-O2", "-DONLINE_JUDGE"],
  outOfHeap: /instance of '(std::bad_alloc|St9bad_alloc)'|exception of type std::bad_alloc/,
  arrange: (layout) => arrangeC(layout, "cpp"),
  headers: headerRules("c++", OWN_FLAGS),
  variants: waysToLink("cpp"),
  prebuilt: [prelinkedLibrary("cpp")],
  sample: `#include <iostream>
#include <string>
int main() {
  std::string line;
  std::getline(std::cin, line);
  std::cout << line << std::endl;
}
`,
};
