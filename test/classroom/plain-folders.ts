import type { Tree } from "../support/folders.ts";

export const C_MAIN = "int main(void) { return 0; }\n";
export const ONE = { problems: "problems/double" };

/** Files whose contents differ, under `in/`. */
export const named = (...names: string[]): Tree =>
  Object.fromEntries(
    names.map((name) => [`in/${name}`, `print("${name.length}") # ${Buffer.from(name).toString("hex")}`]),
  );
