import { existsSync, readFileSync } from "node:fs";
import { type CauseFinder, type CompileFailure, noStart, type SourceText } from "../../arrangement.ts";
import type { QuickCheck } from "../../language.ts";
import { WRITE_BYTECODE } from "./bytecode.ts";
import { FORK } from "./fork-server.ts";

/** What the syntax check learns of the file where a program starts. */
export interface StartFacts {
  /** It defines things, and none of its other statements uses them or prints. */
  readonly hasNoStart: boolean;
  /** The modules that it imports before it does more than set up `sys`. */
  readonly firstImports: readonly string[];
}

/** `facts_of` gives those facts as words: 1 or 0, and then the modules. */
const FACTS = `import sys, _ast
SET_UP_WORDS = {"sys", "stdin", "stdout", "buffer", "readline", "write", "setrecursionlimit", "path", "pop"}
def words(node):
    for field in node._fields:
        value = getattr(node, field, None)
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, _ast.AST):
                yield from words(child)
            elif field in ("id", "attr"):
                yield child
def first_imports(body):
    for node in body:
        if isinstance(node, _ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, _ast.ImportFrom) and not node.level:
            yield node.module
        elif not isinstance(node, (_ast.Assign, _ast.Expr)):
            return
        elif not SET_UP_WORDS.issuperset(words(_ast.Expr(node.value))):
            return
def facts_of(source):
    try:
        body = compile(source, "", "exec", _ast.PyCF_ONLY_AST).body
        defined = {node.name for node in body if hasattr(node, "name")}
        used = {word for node in body if not hasattr(node, "name") for word in words(node)}
        has_no_start = defined and not used & (defined | {"print", "write"})
        return " ".join(["1" if has_no_start else "0", *first_imports(body)]).encode()
    except (RecursionError, MemoryError):
        return b"0"
`;

const CHECKING_PYTHON = ["{python}", "-I", "-S", "-W", "ignore", "-c"];

const CHECK_FILES = `${FACTS}for name in sys.argv[2:]:
    try:
        compile(open(name, "rb").read(), name[2:], "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.exit(1)
with open(sys.argv[1], "wb") as facts:
    facts.write(facts_of(open(sys.argv[2], "rb").read()))
`;

/** Checks the syntax of the sources, and writes the facts of the first to `binary`. */
export const CHECK_SYNTAX: readonly string[] = [...CHECKING_PYTHON, CHECK_FILES, "{binary}", "{sources}"];

/** Prints a line of facts, and then the bytecode of the first source. */
const CHECK_INPUT = `sources = sys.stdin.buffer.read().split(b"\\0")
bytecode = bytecode_of(sources[0])
for source in sources[1:] if bytecode else sources:
    compile(source, "", "exec")
sys.stdout.buffer.write(facts_of(sources[0]) + b"\\n" + bytecode)
sys.stdout.flush()
`;

const INPUT_COMMANDS = {
  plain: [...CHECKING_PYTHON, FACTS + WRITE_BYTECODE + CHECK_INPUT],
  forkServer: [
    ...CHECKING_PYTHON,
    `${FACTS}${WRITE_BYTECODE}facts_of(b"")\nimport posix as os\n${FORK}${CHECK_INPUT}os._exit(0)\n`,
  ],
};

export const checkAsInput: QuickCheck = async ({ checked, run }) => {
  const texts = checked.map(({ text }) => text);
  return texts.some((text) => text.includes("\0")) ? undefined : run(INPUT_COMMANDS, texts.join("\0"));
};

/** A `compile` from grader.yaml writes none. */
export function startFactsIn(binary: string): StartFacts {
  const [line = ""] = existsSync(binary) ? readFileSync(binary, "utf8").split("\n") : [];
  const [hasNoStart, ...firstImports] = line.split(" ");
  return { hasNoStart: hasNoStart === "1", firstImports };
}

export const PYTHON_2 = "this is Python 2, and the grader runs Python 3";

export function runCauses(entry: SourceText | undefined, { hasNoStart }: StartFacts): CauseFinder[] {
  const reopened = /^sys\.stdin\s*=\s*open\(\s*["']([\w./ -]{1,60})["']/m.exec(entry?.text ?? "")?.[1];
  return [
    ({ stderr }): string | undefined =>
      /^NameError: name '(raw_input|xrange|long|unicode|unichr|basestring|reduce|cmp)'|'maxint'$/m.test(
        stderr,
      )
        ? PYTHON_2
        : undefined,
    ({ printedNothing, exitCode }): string | undefined =>
      hasNoStart && printedNothing && exitCode === 0
        ? noStart("it defines functions or classes, but calls none")
        : undefined,
    ({ testFiles }): string | undefined =>
      reopened && !reopened.startsWith("/dev/") && !testFiles.includes(reopened)
        ? `sys.stdin = open("${reopened}") reads that file in place of the test's input, so remove that line`
        : undefined,
  ];
}

const PYTHON_2_SYNTAX =
  /Missing parentheses in call to|multiple exception types must be|leading zeros in decimal|^ {4}.*(\bprint +["'\w]|<>|\b\d+L\b)/m;

export async function namePython2(failure: CompileFailure): Promise<CompileFailure> {
  return PYTHON_2_SYNTAX.test(failure.output)
    ? { ...failure, message: `${failure.message} (${PYTHON_2})` }
    : failure;
}
