import { writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { MB } from "../../../core/units.ts";
import type { Language, Prebuilt, ToolLocation } from "../../language.ts";
import { expand } from "../../template.ts";
import { codeOnly } from "../code-only.ts";
import { arrangeJava } from "./arrange.ts";
import { ON_JVM, PROGRAM_VM, QUIET_VM, settingsOfJvm } from "./jvm.ts";
import { runArchive } from "./run-archive.ts";
import { warmJavac } from "./warm-javac.ts";

const COMPILER_VM = [
  ...QUIET_VM,
  "-XX:TieredStopAtLevel=1",
  "-Xss64m",
  "-Xms64m",
  "-Xmx768m",
  "-Dfile.encoding=UTF-8",
];
const JAVAC = [
  "{javac}",
  ...COMPILER_VM.map((flag) => `-J${flag}`),
  "-encoding",
  "UTF-8",
  "-proc:none",
  "-nowarn",
];

/**
 * Up to Java 18 only G1 maps an archive's ready-made objects, and a short run never needs the optimising compiler.
 * Together they take a fifth off a start.
 */
const SHORT_RUN_VM = ["-XX:-UseSerialGC", "-XX:+UseG1GC", "-XX:TieredStopAtLevel=1"];

function javaCommand(flags: readonly string[]): string[] {
  return ["{java}", ...QUIET_VM, "{prebuilt}", ...flags, ...PROGRAM_VM, "-cp", "{binary}", "{mainClass}"];
}

/** It gives the optimising compiler and the collector work, as any real solution does. */
const SAMPLE = `import java.util.*;
public class Main {
  public static void main(String[] args) {
    Map<Long, int[]> seen = new HashMap<>();
    List<String> words = new ArrayList<>();
    for (long i = 0; i < 400000; i++) {
      int[] digits = {(int) (i % 7), (int) (i % 5), (int) (i % 3)};
      Arrays.sort(digits);
      seen.put(i * 31 % 2003, digits);
      if (i % 64 == 0) words.add(new Scanner(i + " a").next());
      if (words.size() > 500) { words.sort((a, b) -> b.compareTo(a)); words.clear(); }
    }
    System.out.printf("%s%n", new Scanner(System.in).nextLine());
  }
}
`;

/** An archive of javac's own classes, which otherwise take most of a small compile to load. */
const compilerArchive: Prebuilt = {
  name: "javac-classes",
  paysAfter: 4,
  isWantedBy: () => true,
  async make(folder, values, runTool): Promise<void> {
    writeFileSync(join(folder, "Main.java"), SAMPLE);
    const dump = `-J-XX:ArchiveClassesAtExit=${join(folder, "javac.jsa")}`;
    await runTool([...expand(JAVAC, values), dump, "-d", folder, join(folder, "Main.java")]);
  },
  argumentsFor: (folder) => [`-J-XX:SharedArchiveFile=${join(folder, "javac.jsa")}`],
};

export const java: Language = {
  ...ON_JVM,
  id: "java",
  name: "Java",
  extensions: [".java"],
  install: "sudo apt install default-jdk-headless",
  tools: { javac: ["javac"] },
  version: ["{javac}", "-version"],
  oldest: { name: "JDK 8", numbers: [1, 8] },
  flags: [],
  compile: [[...JAVAC, "{prebuilt}", "{flags}", "-d", "{binary}", "{sources}"]],
  compilesToFolder: true,
  run: javaCommand([]),
  // The memory of a run that counts is within the footprint, so every larger figure is the usual collector's.
  quickStart: { command: javaCommand(SHORT_RUN_VM), bounds: { cpuMs: 300, memoryBytes: MB } },
  outline: {
    codeOf: codeOnly,
    main: /\bvoid\s+main\s*\(/,
    input: /\bSystem\s*\.\s*(in|console)\b|\bFileDescriptor\.in\b|\breadln\s*\(/,
    definition: /\b(?:class|interface|enum|record)\s+([\p{L}\w]+)/gu,
    allowsSeveralMains: true,
  },
  entryMark: /\bvoid\s+main\s*\(/,
  sample: SAMPLE,
  arrange: arrangeJava,
  prebuilt: [compilerArchive],
  runPrebuilt: runArchive,
  warmCompiler: warmJavac,

  async locate(tools, runTool): Promise<ToolLocation> {
    // Asking javac for its home gives a java of the same version, whichever is first on PATH.
    const { stderr: settings } = await runTool([
      tools.javac ?? "",
      "-J-XshowSettings:properties",
      "-version",
    ]);
    const home = /^\s*java\.home = (.+)$/m.exec(settings)?.[1]?.trim() ?? dirname(dirname(tools.javac ?? ""));
    // Up to Java 8, the home is a folder inside the JDK.
    const jdk = basename(home) === "jre" ? dirname(home) : home;
    return {
      tools: { javac: join(jdk, "bin/javac"), java: join(home, "bin/java") },
      readable: settingsOfJvm(home),
    };
  },
};
