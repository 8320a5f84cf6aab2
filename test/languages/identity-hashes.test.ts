import { expect, test } from "vitest";
import { mayOrderByIdentity } from "../../grader/languages/definitions/java/identity-hashes.ts";

test.each([
  ["Map<String, List<Node>> m = new HashMap<>();", false],
  ["Set<List<Integer>> s = new HashSet<>(); for (Map.Entry<Long, int[]> e : all);", false],
  ["Set<Node> s = new LinkedHashSet<>(); enum Day { MON }", false],
  ["Set<Node> s = new TreeSet<>(); // not a HashSet", false],
  ["Map< Node , Integer> m = new HashMap<>();", true],
  ["Set s = new java.util.HashSet();", true],
  ["int bucket = key.hashCode() % size;", true],
  ["var s = new HashSet<int[]>();", true],
  ["Set<ArrayList<Node>> s = new HashSet<>();", true],
  ["enum Day { MON } var m = all.collect(groupingBy(Task::day));", true],
])("whether the order in %j may follow identity hash codes: %s", (text, may) => {
  expect(mayOrderByIdentity([{ name: "Main.java", text }])).toBe(may);
});
