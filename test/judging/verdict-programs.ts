import { MB } from "../../grader/core/units.ts";
import { cMain, javaMain, type Terms } from "../support/programs.ts";

export const SPIN =
  "void *spin(void *ms) { struct timespec t; do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); while (t.tv_sec * 1000 + t.tv_nsec / 1000000 < (long)ms); return 0; }";
const QUICK = { time: "200 ms" };

export type Row = [
  what: string,
  extension: string,
  source: string,
  verdict: string,
  message: RegExp,
  terms?: Terms,
];

export const EVERYWHERE: Row[] = [
  ["is right", "py", "print(sum(map(int, input().split())))", "AC", /^$/],
  ["loops for ever", "c", cMain("for (;;);"), "TLE", /more than 200 ms of CPU time/, QUICK],
  [
    "exits without reading a large input",
    "c",
    cMain('puts("3");'),
    "AC",
    /^$/,
    { input: "1 2\n".repeat(MB) },
  ],
  ["prints blank lines for ever", "c", cMain('for (;;) puts("");'), "OLE", /printed more than 8 MB/],
  [
    "prints the right answer and exits with 3",
    "c",
    cMain('puts("3"); return 3;'),
    "RTE",
    /exited with status 3/,
  ],
  [
    "divides by zero",
    "c",
    cMain("volatile int zero = 0; if (getpid() / zero == 0) raise(SIGFPE);"),
    "RTE",
    /division by zero/,
  ],
  ["throws", "py", "[][0]", "RTE", /status 1: IndexError: list index out of range/],
];

export const CONFINED: Row[] = [
  ["sleeps", "py", "import time; time.sleep(60)", "TLE", /idle/, QUICK],
  [
    "spins on four threads, each within the limit",
    "c",
    cMain(
      'pthread_t t[4]; for (int i = 0; i < 4; i++) pthread_create(t + i, 0, spin, (void *)120); for (int i = 0; i < 4; i++) pthread_join(t[i], 0); puts("3");',
      SPIN,
    ),
    "TLE",
    /CPU time/,
    QUICK,
  ],
  [
    "needs a fifth more than the limit",
    "c",
    cMain('spin((void *)240); puts("3");', SPIN),
    "TLE",
    /CPU time/,
    QUICK,
  ],
  [
    "prints for ever and ignores errors",
    "py",
    "import os\nwhile True:\n  try: os.write(1, b'x' * 9999)\n  except OSError: pass",
    "OLE",
    /printed more than 1 MB/,
    { output: "1 MB" },
  ],
  [
    "floods standard error from JavaScript",
    "js",
    'const line = "x".repeat(9999); for (let i = 0; i < 20000; i++) console.error(line + i); console.log(3);',
    "AC",
    /^$/,
    { memory: "32 MB" },
  ],
  [
    "prints a lot and calls process.exit",
    "js",
    'console.log("3\\n".repeat(300000)); process.exit(0);',
    "AC",
    /^$/,
    { answer: "3\n".repeat(300000) },
  ],
  ["prints nothing", "c", cMain(""), "WA", /no output/],
  [
    "prints escapes and bytes that are not UTF-8",
    "c",
    cMain('printf("\\x1b[2J\\xff");'),
    "WA",
    /\\x1b\[2J\\xff/,
  ],
  ["prints CRLF and spaces and no last newline", "c", cMain('printf("3 \\r\\n ");'), "AC", /^$/],
  ["prompts before its answer", "py", "input('Enter two numbers: '); print(3)", "WA", /prompt/],
  ["aborts", "c", cMain('fputs("gave up", stderr); abort();'), "RTE", /aborted \(SIGABRT\): gave up/],
  ["kills itself", "c", cMain("raise(SIGKILL);"), "RTE", /killed \(SIGKILL\)/],
  [
    "throws in Java",
    "java",
    javaMain("int[] a = {}; a[1]++;"),
    "RTE",
    /ArrayIndexOutOfBoundsException: Index 1/,
  ],
  ["throws in JavaScript", "js", "null.x;", "RTE", /TypeError: Cannot read/],
  ["pauses at the end", "c", cMain('puts("3"); fflush(stdout); system("pause");'), "AC", /^$/],
  [
    "maps its input and writes to /dev/stdout",
    "c",
    cMain(
      'char *in = mmap(0, 4, PROT_READ, MAP_PRIVATE, 0, 0); fprintf(fopen("/dev/stdout", "w"), "%c", in[2] + 1);',
    ),
    "AC",
    /^$/,
  ],
  [
    "is given CRLF and a BOM",
    "c",
    cMain('char b[99]; printf("%d", (int)read(0, b, 99) - 1);'),
    "AC",
    /^$/,
    { input: "\ufeff1 2\r\n" },
  ],
];
