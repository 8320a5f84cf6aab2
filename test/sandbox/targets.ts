import { type AddressInfo, createServer } from "node:net";
import { execa } from "execa";
import { folderWith, writeFiles } from "../support/folders.ts";
import { escapes, SECRET } from "./escapes.ts";

/** What the escapes aim at: a course in a new folder, a process and a loopback listener. */
export async function openTargets(account: { uid?: number } = {}) {
  const root = folderWith();
  const victim = execa("sleep", ["infinity"], { ...account, reject: false });
  let connections = 0;
  const listener = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  await new Promise<void>((listening) => listener.listen(0, "127.0.0.1", listening));
  const targets = { root, victim: victim.pid as number, port: (listener.address() as AddressInfo).port };
  const programs = escapes(targets);
  writeFiles(root, {
    ...Object.fromEntries(
      programs.map(({ extension, source }, index) => [`submissions/s${index}.${extension}`, source]),
    ),
    ...Object.fromEntries(
      [1, 2].flatMap((n) => [
        [`problems/sum/data/secret/${n}.in`, "1 2\n"],
        [`problems/sum/data/secret/${n}.ans`, "3\n"],
      ]),
    ),
    "problems/sum/problem.yaml": "limits: { time_limit: 5 s, memory: 128 MB }",
    "submissions/classmate.c": `#error ${SECRET}`,
    "reference/sum/solver.ts": `${SECRET} ${SECRET}`,
    "grader.yaml": `languages: { shell: { extensions: [.sh], run: [sh, "{entry}"], readable: [.] } }`,
    precious: "as it was",
    public: "for all\n",
  });
  return {
    ...targets,
    programs,
    state: () => ({ connections, isVictimWell: victim.exitCode === null && victim.signalCode === null }),
    close() {
      victim.kill("SIGKILL");
      listener.close();
    },
  };
}
