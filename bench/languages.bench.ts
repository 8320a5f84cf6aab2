import { execa } from "execa";
import { formatMs, formatNumber } from "../grader/core/units.ts";
import { gradeAccepted, TEST_LOOP } from "./classes.ts";
import { type Bench, type Benchmark, type Figure, timeMs } from "./harness.ts";
import { C, CPP_WITH_EVERYTHING, CPP_WITH_HEADERS } from "./languages/c-styles.ts";
import { JAVA } from "./languages/java-styles.ts";
import { JAVASCRIPT, PYTHON } from "./languages/script-styles.ts";
import { programOf, type Styles, testOf } from "./languages/student-programs.ts";

const TESTS = 20;

/** The baseline's work for the submission `$1`. */
const ONE_SUBMISSION = `${TEST_LOOP}
work=$(mktemp -d work.XXXXXX)
case $1 in
  *.c) gcc -O2 -o $work/a $1 -lm; loop $work/out '*' $work/a ;;
  *.cpp) g++ -O2 -o $work/a $1; loop $work/out '*' $work/a ;;
  *.java) cp $1 $work/Main.java; javac $work/Main.java; loop $work/out '*' java -cp $work Main ;;
  *.py) loop $work/out '*' "$PYTHON" $1 ;;
  *.js) loop $work/out '*' "$NODE" $1 ;;
esac
rm -r $work`;

interface LanguageRow {
  readonly name: string;
  readonly title: string;
  /** Given to the students in turn. */
  readonly styles: readonly Styles[];
  readonly timesFaster: number;
  readonly rounds: number;
}

const ROWS: readonly LanguageRow[] = [
  { name: "python-class", title: "Python", styles: [PYTHON], timesFaster: 3.5, rounds: 7 },
  { name: "java-class", title: "Java", styles: [JAVA], timesFaster: 1.6, rounds: 3 },
  { name: "c-class", title: "C", styles: [C], timesFaster: 1.25, rounds: 7 },
  { name: "javascript-class", title: "JavaScript", styles: [JAVASCRIPT], timesFaster: 1, rounds: 3 },
  {
    name: "cpp-class",
    title: "C++ with <bits/stdc++.h>",
    styles: [CPP_WITH_EVERYTHING],
    timesFaster: 3,
    rounds: 3,
  },
  {
    name: "cpp-headers-class",
    title: "C++ with <iostream>, <vector> and <algorithm>",
    styles: [CPP_WITH_HEADERS],
    timesFaster: 1.5,
    rounds: 3,
  },
  {
    name: "mixed-class",
    title: "C, C++, Java and Python",
    // Half of those who write C++ include everything.
    styles: [C, CPP_WITH_EVERYTHING, JAVA, PYTHON, C, CPP_WITH_HEADERS, JAVA, PYTHON],
    timesFaster: 2,
    rounds: 3,
  },
];

function classFolder(bench: Bench, styles: readonly Styles[], students: number): string {
  const files: Record<string, string> = {
    "one.sh": ONE_SUBMISSION,
    "problems/distinct/problem.yaml": "limits: { time_limit: 2 s, memory: 256 MB }\n",
  };
  for (let index = 0; index < TESTS; index++) {
    const base = `problems/distinct/data/secret/${String(index).padStart(2, "0")}`;
    ({ input: files[`${base}.in`], answer: files[`${base}.ans`] } = testOf(index));
  }
  const written = new Map<string, number>();
  for (let student = 0; student < students; student++) {
    const own = styles[student % styles.length] ?? C;
    const turn = written.get(own.extension) ?? 0;
    written.set(own.extension, turn + 1);
    files[`submissions/student${student}/distinct.${own.extension}`] = programOf(own, turn);
  }
  return bench.folder(files);
}

async function againstScript(bench: Bench, row: LanguageRow): Promise<Figure[]> {
  const students = bench.quick ? 8 : 40;
  const cwd = classFolder(bench, row.styles, students);
  // The real interpreters, so that the baseline does not pay for a version manager's shim.
  const { stdout: python } = await execa("python3", ["-c", "import sys; print(sys.executable)"]);
  // With no environment, as the grader's programs have none: some variables slow Node's start.
  const env = { PATH: process.env.PATH, PYTHON: python, NODE: process.execPath };
  const all = "ls submissions/*/* | xargs -P2 -n1 sh -e one.sh";
  // A cache of its own keeps a row from gaining by what another has prepared.
  const ownCache = { GRADER_CACHE_DIR: bench.folder() };
  let firstMs: number | undefined;
  const figure = await bench.compare(
    `${students} submissions in ${row.title} × ${TESTS} tests, against xargs -P2`,
    {
      async ours(): Promise<void> {
        const ms = await timeMs(() => gradeAccepted(bench, cwd, ["--jobs", "2", "--fresh"], ownCache));
        firstMs ??= ms;
      },
      baseline: () => execa("/bin/sh", ["-ec", all], { cwd, env, extendEnv: false }),
      atMost: 1 / row.timesFaster,
      rounds: row.rounds,
    },
  );
  return [
    { ...figure, target: `${figure.target}, which is ${formatNumber(row.timesFaster, 3)}× as fast` },
    { name: "the first run on a machine, which sets the toolchains up", value: formatMs(firstMs ?? 0) },
  ];
}

export const benchmarks: Benchmark[] = ROWS.map((row) => ({
  name: row.name,
  run: (bench) => againstScript(bench, row),
}));
