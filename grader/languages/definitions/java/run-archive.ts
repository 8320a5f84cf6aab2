import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { removeTree } from "../../../core/temp-space.ts";
import { writeTree } from "../../../core/write-files.ts";
import type { Prebuilt, RunTool } from "../../language.ts";
import { mayOrderByIdentity } from "./identity-hashes.ts";

/** It uses the parts of the library that students' programs use. */
const USUAL_PROGRAM = `import java.io.*;
import java.math.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;
public class UsualProgram {
  public static void main(String[] args) throws Exception {
    byte[] input = "3 4000000000 2.5 word\\n1 2 3\\n".getBytes();
    Scanner in = new Scanner(new ByteArrayInputStream(input));
    int n = in.hasNextInt() ? in.nextInt() : 0;
    long big = in.nextLong();
    double real = in.nextDouble();
    String word = in.next() + in.nextLine(), line = in.nextLine().trim();
    new StringTokenizer(new BufferedReader(new InputStreamReader(new ByteArrayInputStream(input))).readLine()).nextToken();
    new StreamTokenizer(new BufferedReader(new InputStreamReader(new DataInputStream(System.in)))).nextToken();

    int[] numbers = Arrays.stream(line.split("\\\\s+")).mapToInt(Integer::parseInt).toArray();
    long[] longs = Stream.of(line.split(" ")).mapToLong(Long::parseLong).sorted().toArray();
    List<Integer> list = IntStream.range(0, 50).map(i -> i * 7 % 11).boxed().collect(Collectors.toList());
    Arrays.sort(numbers);
    Collections.sort(list);
    list.sort(Comparator.comparingInt((Integer x) -> x % 3).thenComparing(Comparator.reverseOrder()));
    list.sort((a, b) -> b - a);
    list.removeIf(x -> x > 9);
    List<Object> all = new ArrayList<>(Arrays.asList(
        new HashSet<>(list), new TreeSet<>(list), new LinkedHashSet<>(list), new LinkedList<>(list),
        new ArrayDeque<>(list), new PriorityQueue<>(list), new Stack<Integer>(), new BitSet(n),
        new Random(1).nextInt(9), Math.random(), Arrays.stream(longs).sum(), Arrays.stream(numbers).max().getAsInt(),
        Arrays.stream(numbers).average(), list.stream().filter(x -> x > 1).distinct().sorted().limit(5).count(),
        list.stream().map(String::valueOf).collect(Collectors.joining(" ")), list.stream().reduce(0, Integer::sum),
        list.stream().collect(Collectors.groupingBy(Function.identity(), Collectors.counting())),
        list.stream().collect(Collectors.toSet()), word.chars().anyMatch(Character::isDigit),
        BigInteger.valueOf(big).pow(9).mod(new BigInteger("97")), new BigDecimal("2.50").setScale(1, RoundingMode.HALF_UP),
        new java.text.DecimalFormat("0.00").format(real), word.replaceAll("[^a-z]+", "").toUpperCase().matches("\\\\w*\\\\d?")));
    for (Map<Integer, Integer> map : Arrays.<Map<Integer, Integer>>asList(new HashMap<>(), new TreeMap<>(), new LinkedHashMap<>())) {
      for (int x : list) map.merge(x, 1, (a, b) -> a + b);
      map.computeIfAbsent(n, key -> key);
      map.forEach((key, value) -> all.add(key));
      Collections.addAll(all, map, map.keySet(), map.values());
    }

    PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
    for (String text : new String[] {n + " ", "n=" + n, big + " ", "n=" + big, word + " ", " " + word, word + n,
        n + " " + n, big + " " + big, word + " " + word, word + " " + n, "#" + n + ": " + big, "#" + n + ": " + word,
        "x=" + real, word + word.charAt(0), n + " " + n + " " + n, "all: " + all, String.join(",", word, line)})
      out.println(text);
    out.flush();
    System.out.printf("%d %5s %.2f %c%n", n, word, real, 'c');
    System.out.println(String.format(Locale.US, "%02d", big));
    System.exit(0);
  }
}
`;

const ANY_VM = [
  "-XX:+IgnoreUnrecognizedVMOptions",
  "-XX:+UnlockDiagnosticVMOptions",
  "-XX:-UsePerfData",
  "-XX:ActiveProcessorCount=1",
  "-Xmx128m",
];

const ARCHIVE = "library.jsa";
const archiveFlag = (folder: string): string => `-XX:SharedArchiveFile=${join(folder, ARCHIVE)}`;

const QUICK_START = [
  "-XX:+UnlockDiagnosticVMOptions",
  // Moving the archive to a random address would copy most of its pages.
  "-XX:ArchiveRelocationMode=0",
  // With the usual 200, 100 and 2000, a quarter of a short run goes to compiling the JVM's own start-up code.
  // Long loops and the optimising compiler keep their thresholds.
  "-XX:Tier3InvocationThreshold=2000",
  "-XX:Tier3MinInvocationThreshold=1000",
  "-XX:Tier3CompileThreshold=10000",
];

/**
 * An archive of the library's most used classes, ready to be mapped into memory. It is made with no class path, so
 * it holds no class that could stand in for a student's.
 */
export const runArchive: Prebuilt = {
  name: "library-classes",
  paysAfter: 5,
  // The archive changes identity hash codes, and a program's output must not depend on whether there is one yet.
  isWantedBy: (sources) => !mayOrderByIdentity(sources),

  async make(folder, { java, javac }, runTool): Promise<void> {
    const [classes, list] = [join(folder, "classes"), join(folder, "class-list")];
    const run = (...args: string[]): ReturnType<RunTool> => runTool([String(java), ...ANY_VM, ...args]);
    // It must replace the JDK's own archive, in Java 14 or later. Elsewhere it adds up to 17 MB to a program's memory.
    const { stdout: flags, stderr: version } = await run("-XX:+PrintFlagsFinal", "-version");
    if (!flags.includes("ArchiveRelocationMode") || !version.includes("sharing")) return;
    const program = ["-XX:+UseSerialGC", "-Duser.language=en", "-cp", classes, "UsualProgram"];
    writeTree(classes, [{ name: "UsualProgram.java", data: Buffer.from(USUAL_PROGRAM) }]);
    const compiler = [...ANY_VM, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"].map((flag) => `-J${flag}`);
    await runTool([String(javac), ...compiler, join(classes, "UsualProgram.java")]);
    await run("-Xshare:off", `-XX:DumpLoadedClassList=${list}`, ...program);
    const lines = readFileSync(list, "utf8").split("\n");
    // Its numbers would clash with those of the JDK's own list, to which it is added.
    const ofLibrary = lines
      .filter((line) => !line.includes("UsualProgram"))
      .map((line) => line.replace(/ id: \d+$/, ""));
    writeFileSync(list, ofLibrary.join("\n"));
    // Only G1 can add ready-made objects to an archive. From Java 19 on, any collector can load them.
    await run("-Xshare:dump", "-XX:+UseG1GC", `-XX:ExtraSharedClassListFile=${list}`, archiveFlag(folder));
    // A program's JVM would silently do without an archive that it cannot use, and start slower than ever.
    await run("-Xshare:on", archiveFlag(folder), ...program);
    for (const path of [classes, list]) removeTree(path);
  },

  argumentsFor: (folder) => (existsSync(join(folder, ARCHIVE)) ? [...QUICK_START, archiveFlag(folder)] : []),
};
