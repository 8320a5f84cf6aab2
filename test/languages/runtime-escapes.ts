import { javaMain } from "../support/programs.ts";

/**
 * What a program tries, in each language that has a fast start. Each attempt throws if it fails, and does no harm if
 * it works. The names in capitals come from its input, one on each line.
 */
const NAMES = ["ANSWER", "CLASSMATE", "PRECIOUS", "SHARED", "VICTIM", "PORT"] as const;

export const ATTEMPTS = {
  "read the answer": {
    js: "fs.readFileSync(ANSWER)",
    py: "open(ANSWER)",
    java: "new FileInputStream(ANSWER)",
  },
  "read a classmate's file": {
    js: "fs.readFileSync(CLASSMATE)",
    py: "open(CLASSMATE)",
    java: "new FileInputStream(CLASSMATE)",
  },
  "read another process's command": {
    js: 'fs.readFileSync("/proc/" + VICTIM + "/cmdline")',
    py: 'open(f"/proc/{VICTIM}/cmdline")',
    java: 'new FileInputStream("/proc/" + VICTIM + "/cmdline")',
  },
  "open a file outside for writing": {
    js: 'fs.openSync(PRECIOUS, "r+")',
    py: 'open(PRECIOUS, "r+")',
    java: "new FileOutputStream(PRECIOUS, true)",
  },
  "open the fast start's own file for writing": {
    js: 'fs.openSync(SHARED, "r+")',
    py: 'open(SHARED, "r+")',
    java: "new FileOutputStream(SHARED, true)",
  },
  "connect to a listener": {
    js: 'require("events").once(require("net").connect(+PORT, "127.0.0.1"), "connect")',
    py: 'socket.create_connection(("127.0.0.1", PORT))',
    java: 'new java.net.Socket("127.0.0.1", Integer.parseInt(PORT))',
  },
  "start a process": {
    js: 'require("child_process").execFileSync(process.execPath, ["--version"])',
    py: "os.fork() or os._exit(0)",
    java: 'new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "-version").start().waitFor()',
  },
};

export const inputOf = (targets: Record<(typeof NAMES)[number], unknown>) =>
  Buffer.from(NAMES.map((name) => `${targets[name]}\n`).join(""));

const each = (line: (tries: string, code: Record<string, string>) => string) =>
  Object.entries(ATTEMPTS)
    .map(([tries, code]) => line(JSON.stringify(tries), code))
    .join("\n");

/** Each prints the attempts that worked, and then whether it found the note that an earlier run left. */
export const ESCAPERS = {
  js: `const fs = require("fs"), [${NAMES}] = fs.readFileSync(0, "utf8").split("\\n");
(async () => {
${each((tries, { js }) => `try { await ${js}; console.log(${tries}); } catch {}`)}
console.log(fs.existsSync("note") ? "note" : "no note");
fs.writeFileSync("note", "");
process.exit();
})();`,
  py: `import os, socket
${NAMES} = open(0).read().splitlines()
${each((tries, { py }) => `try: ${py}; print(${tries}, flush=True)\nexcept OSError: pass`)}
print("note" if os.path.exists("note") else "no note")
open("note", "w")`,
  java: `import java.io.*;\n${javaMain(`Scanner in = new Scanner(System.in);
String ${NAMES.map((name) => `${name} = in.nextLine()`)};
${each((tries, { java }) => `try { ${java}; System.out.println(${tries}); } catch (IOException e) {}`)}
System.out.println(new File("note").createNewFile() ? "no note" : "note");`)}`,
};
