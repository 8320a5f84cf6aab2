import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { removeTree } from "../../grader/core/temp-space.ts";
import { folderWith } from "../support/folders.ts";
import { ownEngine } from "../support/judge.ts";
import { judgeFiles, judgeSource } from "../support/programs.ts";

const OWN_STRLEN = "unsigned long strlen(const char *s) { return *s ? 1 + strlen(s + 1) : 0; }\n";
const READS_AND_ADDS = 'int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b);';

test.for([
  ["has its own strlen", "c", `#include <stdio.h>\n${OWN_STRLEN}int main() { ${READS_AND_ADDS} }`],
  [
    "has a variable that is named like a function of the library",
    "c",
    'int puts(const char *), qsort, getenv_count; int main() { puts(qsort + "3"); }',
  ],
  [
    "needs more of the library",
    "c",
    '#include <math.h>\n#include <stdio.h>\nint main(int n) { printf("%.0f\\n", cbrt(26.0 + n)); }',
  ],
  [
    "has its own operator new",
    "cpp",
    `#include <iostream>\n#include <cstdlib>\nint made;
    void *operator new(size_t n) { made = 3; return malloc(n); }
    int main() { std::string s(99, 'a'); std::cerr << s; std::cout << made; }`,
  ],
  [
    "prints before main, and catches what the library throws",
    "cpp",
    `#include <iostream>\n#include <thread>\nstruct First { First() { std::cout << " "; } } first;
    int main() { std::thread([] { try { std::string().at(1); } catch (std::out_of_range &) { std::cout << 3; } }).join(); }`,
  ],
])("a program that %s is accepted", async ([, extension, source], context) => {
  expect(await judgeSource(context, extension, source)).toMatchObject({ verdict: "AC" });
});

test("a clash with the prelinked library is mended under lenient too, and never named", async (context) => {
  const habit = `#include <stdio.h>\n#include <conio.h>\n${OWN_STRLEN}int main() { ${READS_AND_ADDS} }`;
  expect((await judgeSource(context, "c", habit, { source: { lenient: true } })).verdict).toBe("AC");
  const twice = await judgeFiles(context, { "a.c": `${OWN_STRLEN}int main() {}`, "b.c": OWN_STRLEN });
  expect(twice.message).toContain("strlen is defined in two files (multiple definition)");
  expect(twice.compilerOutput).not.toContain("prelinked");
});

test("a program's addresses are the same when the prelinked library has been made anew", async (context) => {
  const judge = ownEngine({ cacheFolder: folderWith() });
  const source = '#include <stdio.h>\nint main() { printf("%p %p\\n", printf, stdin); }';
  const addresses = async () => (await judgeSource(context, "c", source, { judge })).tests[0].mismatch.actual;
  const first = await addresses();
  const { folder } = await judge.runner.toolchainOf("c");
  const made = () => readdirSync(folder).filter((name) => name.startsWith("prelinked-"));
  expect(made()).toHaveLength(1);
  removeTree(join(folder, made()[0]));
  expect([await addresses(), made().length]).toEqual([first, 1]);
});
