import { describe, expect, test } from "vitest";
import { LIMITS, MODERN, packageWith, VALIDATOR } from "./made-up-packages.ts";

describe.concurrent("several passes", () => {
  const RELAY = `${VALIDATOR}
if given[0] == "decode":
    sys.exit(42 if input() == open(sys.argv[3] + "sent").read() else 43)
write("sent", given[1])
code = input()
write("nextpass.in", "decode " + code + "\\n")
sys.exit(42 if set(code) <= set("01") else 43)
`;
  const relay = (type: string, validator: string) =>
    packageWith({
      "problem.yaml": `${MODERN}${LIMITS}type: ${type}\n`,
      "output_validator/v.py": validator,
      "data/secret/1.in": "encode 10\n",
      "data/secret/1.ans": "10\n",
    });
  const codec = (decoded: string) =>
    `mode, x = input().split()\nprint(format(int(x), "b") if mode == "encode" else ${decoded})`;

  test("carry the validator's files over, and nothing of the program's", async () => {
    const judged = await relay("multi-pass", RELAY);
    expect((await judged(codec("int(x, 2)"))).verdict).toBe("AC");
    expect(await judged(codec("x"))).toMatchObject({
      verdict: "WA",
      message: expect.stringContaining("pass 2"),
    });
    const smuggler = `mode, x = input().split()
if mode == "encode": open("note", "w").write(x); print(0)
else: print(open("note").read())`;
    expect((await judged(smuggler)).verdict).toBe("RTE");
    expect((await judged("print('abc')")).message).toContain("nextpass.in though it rejected");
  });

  test("may be interactive", async () => {
    const talking = RELAY.replace("\nif given", "\nprint(*given, flush=True)\nif given");
    const judged = await relay("[interactive, multi-pass]", talking);
    expect((await judged(codec("int(x, 2)"))).verdict).toBe("AC");
    expect((await judged(codec("x"))).tests).toMatchObject([
      { verdict: "WA", transcript: "<encode 10\n>1010\n---\n<decode 1010\n>1010\n" },
    ]);
  });

  test("are no more than the limit allows", async () => {
    const judged = await relay("multi-pass", `${VALIDATOR}\nwrite("nextpass.in", "again")\nsys.exit(42)`);
    expect(await judged("print(1)")).toMatchObject({
      verdict: "JE",
      message: expect.stringContaining("2 passes"),
    });
  });
});
