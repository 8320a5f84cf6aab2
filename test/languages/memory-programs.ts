import { cMain, javaMain } from "../support/programs.ts";

/** Each keeps as many megabytes alive as its input says, while it makes several hundred of garbage. */
export const HOLDERS: [string, string, string][] = [
  [
    "Java",
    "java",
    javaMain(`int n = new Scanner(System.in).nextInt() * 1024; long[][] live = new long[n][];
    for (int i = 0; i < 300000 + n; i++) live[i % n] = new long[126];
    System.out.println(3);`),
  ],
  [
    "JavaScript arrays",
    "js",
    `const n = require("fs").readFileSync(0, "utf8") * 1024, live = new Array(n).fill(0);
    for (let i = 0; i < 200000 + n; i++) live[i % n] = new Array(122).fill(0.5);
    console.log(3);`,
  ],
  [
    "JavaScript typed arrays",
    "js",
    `const n = require("fs").readFileSync(0, "utf8") | 0, live = [];
    for (let i = 0; i < 300 + n; i++) live[i % n] = new Int32Array(1 << 18).fill(i);
    console.log(3);`,
  ],
  [
    "Python",
    "py",
    "n = int(input()) * 16\nlive = [0] * n\nfor i in range(5000 + n): live[i % n] = b'x' * (65000 + i % 2)\nprint(3)",
  ],
  [
    "Go",
    "go",
    `package main
    import "fmt"
    func main() { var n int; fmt.Scan(&n); n *= 1024; live := make([][]int64, n)
      for i := 0; i < 300000+n; i++ { live[i%n] = make([]int64, 128); live[i%n][0] = 1 }
      fmt.Println(3) }`,
  ],
];

export const touch = (bytes: string) =>
  cMain(
    `volatile char *p = malloc(${bytes}); for (long i = 0; i < ${bytes}; i += 4096) p[i] = 1; puts("3");`,
  );

export const UNDER_32_MB = [
  ["touches 31 MB", "c", touch("31L << 20"), "AC"],
  ["touches 33 MB", "c", touch("33L << 20"), "MLE"],
  [
    "declares 400 MB and touches 1",
    "c",
    cMain('for (int i = 0; i < 1 << 20; i++) big[i] = 1; puts("3");', "volatile char big[400 << 20];"),
    "AC",
  ],
  [
    "declares 100 GB, which cannot be linked",
    "c",
    cMain('big[getpid()] = 1; puts("3");', "static volatile char big[100L << 30];"),
    "CE",
  ],
  [
    "asks for 100 GB",
    "c",
    cMain("volatile char *p = malloc(100L << 30); for (long i = 0; i < 64 << 20; i += 4096) p[i] = 1;"),
    "MLE",
  ],
  ["asks for 100 GB", "java", javaMain("long[][] a = new long[100][1 << 27];"), "MLE"],
  ["asks for 100 GB", "js", "new Uint8Array(100 * 2 ** 30).fill(1, 0, 2 ** 26);", "MLE"],
  ["asks for 100 GB", "py", "import mmap\nx = bytes(100 << 30)\ny = b'x' * (64 << 20)", "MLE"],
  [
    "grows",
    "rs",
    'fn main() { let v = vec![1u8; 200 << 20]; println!("{}", std::hint::black_box(&v)[0] + 2); }',
    "MLE",
  ],
  [
    "grows after its first thread has exited",
    "c",
    cMain(
      "pthread_t t; pthread_create(&t, 0, grow, (void *)pthread_self()); pthread_exit(0);",
      "void *grow(void *first) { pthread_join((pthread_t)first, 0); volatile char *p = malloc(200 << 20); for (int i = 0; i < 200 << 20; i += 4096) p[i] = 1; pause(); }",
    ),
    "MLE",
  ],
] as const;

/** Each recurses as deep as its input says; a negative depth never ends. */
export const RECURSERS = [
  [
    "cpp",
    '#include <cstdio>\nint f(int n) { volatile char pad[100]; pad[0] = 0; return n ? f(n - 1) + pad[0] : 3; }\nint main() { int n; scanf("%d", &n); printf("%d", f(n)); }',
  ],
  [
    "java",
    javaMain(
      "System.out.println(f(new Scanner(System.in).nextInt()));",
      "static int f(int n) { return n == 0 ? 3 : Math.min(f(n - 1), 3); }",
    ),
  ],
  [
    "js",
    'const f = (n) => (n ? Math.min(f(n - 1), 3) : 3); console.log(f(+require("fs").readFileSync(0, "utf8")));',
  ],
] as const;
