import { posix } from "node:path";
import { bytesOf, type NamedData } from "../../core/data.ts";
import type { ProgramSource } from "../../core/program-source.ts";
import { compareText } from "../../core/text.ts";
import type { Arrangement } from "../arrangement.ts";
import type { LanguageCatalog } from "../catalog.ts";
import type { Language, SourceText } from "../language.ts";
import { placeholdersIn, type Values } from "../template.ts";
import { findEntry } from "./imports.ts";
import { cleanSource } from "./source-text.ts";

/** A program's files as they go to the compiler, and what its commands need to know of them. */
export interface Staged extends Pick<Arrangement, "refusal" | "recover" | "inspect"> {
  readonly files: readonly NamedData[];
  readonly sources: readonly SourceText[];
  /** `entry` and `sources` are relative, and begin with `./` so that none can be taken for an option. */
  readonly values: Values;
  /** What the program finds in its working folder. */
  readonly dataFiles?: readonly NamedData[];
  readonly lenient?: boolean;
}

/**
 * A lone file is always `solution`. Its own name could hide a standard module, and would keep two
 * identical submissions from being seen as one.
 */
export function neutralName(name: string, language: Language): string {
  const extension = posix.extname(name);
  return `solution${language.extensions.includes(extension) && extension !== ".py3" ? extension : language.extensions[0]}`;
}

export function fileOf({ name, text }: SourceText): NamedData {
  return { name, data: Buffer.from(text) };
}

/** The sources that the compile command names, in its order. */
export function compiledSources({ sources, values }: Staged): SourceText[] {
  return [values.sources ?? []].flat().flatMap((path) => sources.filter(({ name }) => `./${name}` === path));
}

/** The `files` that leave every one of `others` as it is, and turn none of its folders into a file. */
export function withoutClashes(files: readonly NamedData[], others: readonly string[]): NamedData[] {
  const clashes = (a: string, b: string): boolean => `${a}/`.startsWith(`${b}/`) || b.startsWith(`${a}/`);
  return files.filter(({ name }) => !others.some((other) => clashes(name, other)));
}

export function stage(
  source: ProgramSource,
  language: Language,
  catalog: LanguageCatalog,
  likelyNames: readonly string[],
): Staged {
  const { encoding, lenient = false } = source;
  // They are copied out for every test, and must stay what the digest says that they are.
  const dataFiles = (source.dataFiles ?? []).map(({ name, data }) => ({ name, data: bytesOf(data) }));
  const isLone = source.files.length === 1;
  const isSource = ({ name }: NamedData): boolean => {
    const id = catalog.languageOf(name);
    return (
      isLone || name === source.entry || id === language.id || catalog.get(id ?? "")?.partOf === language.id
    );
  };
  const given = [...source.files].sort((a, b) => compareText(a.name, b.name));
  const texts = given.filter(isSource).map((file) => ({
    name: isLone ? neutralName(file.name, language) : file.name,
    text: cleanSource(file, encoding),
  }));
  const rest = given.filter((file) => !isSource(file));
  const others = rest.filter(({ name }) => !catalog.isCompanion(name));
  const companions = rest
    .filter((file) => !others.includes(file))
    .map((file) => ({ name: file.name, text: cleanSource(file, encoding) }));
  if (texts.length === 0)
    return { files: rest, sources: [], values: {}, refusal: `it has no ${language.name} source file` };

  const own = texts.filter(({ name }) => isLone || catalog.languageOf(name) === language.id);
  const entry = (): string =>
    texts.find(({ name }) => name === source.entry)?.name ??
    findEntry(own.length > 0 ? own : texts, language.entryMark, likelyNames);
  const arranged = language.arrange?.({ sources: texts, companions, lenient, entry }) ?? {};
  const { sources = texts, refusal, recover, inspect } = arranged;
  const needsEntry = placeholdersIn([...language.compile.flat(), ...language.run]).includes("entry");
  const files = [...others, ...[...(arranged.companions ?? companions), ...sources].map(fileOf)];
  // A script may look for its data beside itself. A compiler must not take it for code.
  const beside = (language.isNative || !needsEntry ? [] : dataFiles).map((file) => ({
    ...file,
    name: posix.join(posix.dirname(entry()), file.name),
  }));
  return {
    files: [
      ...files,
      ...withoutClashes(
        beside,
        files.map(({ name }) => name),
      ),
    ],
    sources,
    values: {
      sources: sources.map(({ name }) => `./${name}`),
      ...(needsEntry && { entry: `./${entry()}` }),
      ...arranged.values,
    },
    dataFiles,
    lenient,
    refusal,
    recover,
    inspect,
  };
}
