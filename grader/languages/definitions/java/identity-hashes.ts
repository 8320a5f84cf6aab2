import type { SourceText } from "../../arrangement.ts";
import { codeOnly } from "../code-only.ts";

const HASH_TABLE = /\b(?:Concurrent|Identity|Weak)?Hash(?:Map|Set|table)\b|\b(?:toMap|toSet|groupingBy)\b/;
/** A table whose keys' type is not written, or one that the program builds itself. */
const UNKNOWN_KEYS = /\bnew\s+[\w.]*Hash(?:Map|Set|table)\s*\(|(?:\.|::)\s*(?:hashCode|identityHashCode)\b/;
const KEY_TYPE = /(?:Map|Set|Hashtable)\s*<\s*(?:\w*List\s*<\s*)*([^,<>]+)/g;
const HASHED_BY_VALUE =
  /^(?:Boolean|Byte|Short|Character|Integer|Long|Float|Double|String|Big(?:Integer|Decimal)|\?)$/;

/**
 * Whether a program may put an enum, an array or an object of its own into a hash table. The order of such keys is the
 * same in every run, but it follows from how many hash codes the JVM gave out as it started.
 */
export function mayOrderByIdentity(sources: readonly SourceText[]): boolean {
  const code = sources.map(({ text }) => codeOnly(text)).join("\n");
  if (UNKNOWN_KEYS.test(code)) return true;
  if (!HASH_TABLE.test(code)) return false;
  const keys = [...code.matchAll(KEY_TYPE)].map(([, type = ""]) => type.trim());
  // A collector's keys need not be written down, and are often an enum.
  return /\benum\b/.test(code) || keys.some((type) => !HASHED_BY_VALUE.test(type));
}
