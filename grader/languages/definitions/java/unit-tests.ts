import { existsSync } from "node:fs";
import { delimiter, posix } from "node:path";
import type { NamedData } from "../../../core/data.ts";
import { JudgeError } from "../../../core/errors.ts";
import { stemOf } from "../../build/imports.ts";
import { cleanSource } from "../../build/source-text.ts";
import { fileOf, type Staged } from "../../build/staging.ts";
import type { Language, SourceText, ToolLocation } from "../../language.ts";
import { tokensOf } from "../../tokens/scanner.ts";
import {
  inTestsFolder,
  type OwnFiles,
  TESTS_FOLDER,
  type TestFramework,
  testRunnerFile,
} from "../../unit-tests/test-framework.ts";
import { javaSyntax } from "./syntax.ts";

const SYSTEM_JARS = "/usr/share/java";
const NEEDED_JARS = `junit-platform-launcher junit-platform-engine junit-platform-commons junit-jupiter-api
  junit-jupiter-engine junit-jupiter-params junit-vintage-engine opentest4j junit4`.split(/\s+/);
const FURTHER_JARS = ["apiguardian-api", "univocity-parsers", "hamcrest", "assertj-core", "byte-buddy"];
const BRINGS_JUNIT = /^junit-platform-(?:console-standalone|launcher)/;
const MAIN_CLASS = "grader_tests.GraderTests";
const RUNNER_SOURCE = "GraderTests.java";
/** Files through which JUnit or the class loader can be told what to do. */
const STEERS_TESTS = /(?:^|\/)(?:junit-platform\.properties$|META-INF\/)|\.(?:class|jar)$/;
const FRAMEWORK_PACKAGE = /^(?:org\.(?:junit|opentest4j|hamcrest|assertj)|junit|grader_tests)(?:\.|$)/;
const TYPE_KEYWORD = /^(?:class|interface|enum|record)$/;

interface JavaFile extends SourceText {
  /** Empty for the default package. */
  readonly packageName: string;
  /** Where its package declaration starts and ends. */
  readonly declaration?: readonly [number, number];
  /** Its public class, or else its first. */
  readonly type: string;
  readonly words: ReadonlySet<string>;
}

function readJava(source: SourceText): JavaFile {
  const tokens = tokensOf(source.text, javaSyntax);
  const texts = tokens.map(({ text }) => text);
  const end = texts[0] === "package" ? texts.indexOf(";") : -1;
  const types: string[] = [];
  let [depth, isPublic] = [0, false];
  for (const [at, text] of texts.entries()) {
    depth += Number(text === "{") - Number(text === "}");
    isPublic = depth === 0 && (isPublic || text === "public");
    if (depth === 0 && TYPE_KEYWORD.test(text) && texts[at - 1] !== ".")
      types[isPublic ? "unshift" : "push"](texts[at + 1] ?? "");
  }
  return {
    ...source,
    packageName: texts.slice(1, Math.max(1, end)).join(""),
    declaration: end > 0 ? [tokens[0]?.offset ?? 0, (tokens[end]?.offset ?? 0) + 1] : undefined,
    type: types.find((type) => /^[\p{L}\w$]{1,200}$/u.test(type)) ?? stemOf(source.name),
    words: new Set(texts),
  };
}

const isJava = ({ name }: NamedData): boolean => name.endsWith(".java");
const teacherSource = (file: NamedData): SourceText => ({ name: file.name, text: cleanSource(file) });

/** An editor puts a student's classes in a package of its own choosing, where the tests would not find them. */
function inExpectedPackage(
  own: readonly JavaFile[],
  tests: readonly JavaFile[],
  module = "",
): readonly JavaFile[] {
  const [current, another] = new Set(own.map(({ packageName }) => packageName));
  const testPackages = [...new Set(tests.map(({ packageName }) => packageName))];
  const imported = own.flatMap(({ type }) =>
    tests.flatMap(
      ({ text }) =>
        new RegExp(
          String.raw`^import (?:static )?((?!java\.|org\.junit)[\w.]+)\.${type.replace(/\W/g, ".")}\b`,
          "m",
        ).exec(text)?.[1] ?? [],
    ),
  );
  const stated = module.includes(".") ? module.replace(/\.[A-Z].*/, "") : undefined;
  const wanted = stated ?? imported[0] ?? (testPackages.length === 1 ? testPackages[0] : undefined);
  const isImported = current !== "" && tests.some(({ text }) => text.includes(` ${current}.`));
  if (another !== undefined || wanted === undefined || wanted === current || isImported) return own;
  return own.map((file) => {
    const [start, end] = file.declaration ?? [0, 0];
    // It stays on one line, so that messages give the student's own line numbers.
    const text = file.text.slice(0, start) + (wanted && `package ${wanted}; `) + file.text.slice(end);
    return { ...file, packageName: wanted, text };
  });
}

function systemJars(): string[] {
  const pathOf = (name: string): string => `${SYSTEM_JARS}/${name}.jar`;
  const missing = NEEDED_JARS.map(pathOf).find((path) => !existsSync(path));
  if (missing) throw new JudgeError(`JUnit is not installed: there is no ${missing}`);
  return [...NEEDED_JARS, ...FURTHER_JARS].map(pathOf).filter((path) => existsSync(path));
}

export const javaTests: TestFramework = {
  languageFor(base, { jars }): Language {
    const bringsJUnit = jars.some(({ name }) => BRINGS_JUNIT.test(name));
    // The student's classes come after the jars, so that none can stand in for one of JUnit's.
    const libraries = ["{folder}/grader_jars/*", ...(bringsJUnit ? [] : ["{junit}"])];
    return {
      ...base,
      name: "JUnit",
      install: "sudo apt install default-jdk-headless junit4 junit5 libassertj-core-java",
      compile: base.compile.map((command) =>
        command.flatMap((word) => (word === "{sources}" ? ["-cp", libraries.join(delimiter), word] : word)),
      ),
      // Starting JUnit alone takes longer than a quick start may.
      quickStart: undefined,
      // Maven, Gradle and every editor run tests with `assert` enabled.
      run: base.run.flatMap((word) =>
        word === "-cp"
          ? ["-ea", word]
          : word === "{binary}"
            ? [...libraries, word, "."].join(delimiter)
            : word,
      ),
      async locate(tools, runTool): Promise<ToolLocation> {
        const junit = bringsJUnit ? [] : systemJars();
        const found = await base.locate?.(tools, runTool, []);
        return {
          ...found,
          values: { ...found?.values, junit: junit.join(delimiter) },
          readable: [...(found?.readable ?? []), SYSTEM_JARS],
          dependsOn: bringsJUnit ? [] : [SYSTEM_JARS, ...junit],
        };
      },
    };
  },
  startsProcesses: /\bProcessBuilder\b|\.exec\(/,

  ownPart(own, { module }, teachers): OwnFiles {
    const tests = teachers.filter(isJava).map(teacherSource).map(readJava);
    const isOwnTest = ({ type, words }: JavaFile): boolean =>
      words.has("junit") && !tests.some((test) => test.words.has(type));
    const kept = own.sources
      .filter(({ name }) => posix.basename(name) !== "module-info.java")
      .map(readJava)
      .filter(
        (file) =>
          !isOwnTest(file) &&
          !FRAMEWORK_PACKAGE.test(file.packageName) &&
          !tests.some(({ type }) => type === file.type),
      );
    const taken = new Set<string>();
    const sources = inExpectedPackage(kept, tests, module).map(({ packageName, type, text }, index) => {
      const wanted = posix.join(...(packageName.match(/\w{1,100}/g) ?? []).slice(0, 20), `${type}.java`);
      const name =
        taken.has(wanted) || wanted.startsWith(`${TESTS_FOLDER}/`) ? `copy-${index}/${wanted}` : wanted;
      taken.add(name);
      return { name, text };
    });
    const data = own.data.filter(
      (file) => !STEERS_TESTS.test(file.name) && !teachers.some(({ name }) => name === file.name),
    );
    return { sources, data };
  },

  stage(own, { jars }, suite): Staged {
    const tests = suite.filter(isJava).map(teacherSource).map(fileOf).map(inTestsFolder);
    const compiled = [
      ...own.sources.map(fileOf),
      ...tests,
      { ...testRunnerFile(RUNNER_SOURCE), name: `grader_tests/${RUNNER_SOURCE}` },
    ];
    const under = (folder: string, files: readonly NamedData[]): NamedData[] =>
      files.map((file) => ({ ...file, name: `${folder}/${file.name}` }));
    return {
      files: [
        ...compiled,
        ...under("grader_jars", jars),
        ...under("grader_data", [...own.data, ...suite.filter((file) => !isJava(file))]),
      ],
      sources: own.sources,
      values: { mainClass: MAIN_CLASS, sources: compiled.map(({ name }) => `./${name}`) },
    };
  },

  emptySolution: { name: "Empty.java", text: "class GraderEmpty {}\n" },
  forgerySigns: [
    [/ boolean equals \( [^()]{0,200} \) \{ return true ; /, "an object that equals everything"],
    [
      / (?:setAccessible|privateLookupIn|Unsafe|StackWalker|TestAbortedException|TestExecutionListener) /,
      "looking into the running tests",
    ],
  ],
};
