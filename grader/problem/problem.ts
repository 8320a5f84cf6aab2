import type { Data, NamedData } from "../core/data.ts";
import type { ProgramSource } from "../core/program-source.ts";
import type { Signature } from "./functions/signature.ts";
import type { UnitTests } from "./unit-tests/unit-tests.ts";

export interface Limits {
  readonly timeMs: number;
  readonly memoryBytes: number;
  readonly outputBytes: number;
  /** By language id; a missing one is 1. */
  readonly timeFactors: Readonly<Record<string, number>>;
  readonly codeBytes?: number;
  readonly compileMs?: number;
  readonly compileMemoryBytes?: number;
  readonly validationMs: number;
  readonly validationMemoryBytes: number;
  readonly validationOutputBytes: number;
  readonly validationPasses: number;
  /** No mark depends on them, as for a brute force. So a run gets no time past its limit, and no second timing. */
  readonly isRough?: boolean;
}

/** The judges whose rules for spaces and line breaks can be followed. */
export const SPACINGS = ["cms", "dmoj", "dmoj-rstripped", "hustoj", "hydro", "hydro-strict"] as const;

export type Spacing = (typeof SPACINGS)[number];

/** The flags of ICPC's default output validator, and our forgiving checks. */
export interface CompareOptions {
  readonly caseSensitive?: boolean;
  readonly spaceChangeSensitive?: boolean;
  /** Absent where any white space may separate the words. */
  readonly spacing?: Spacing;
  readonly floatAbsoluteTolerance?: number;
  readonly floatRelativeTolerance?: number;
  /** Absent where the whole output must be the answer, token by token. */
  readonly mode?: "ending" | "numbers" | "pattern";
  readonly order?: "any" | "any-depth";
  /** A file in the working folder that is judged in place of standard output, by a checker too. */
  readonly outputFile?: string;
}

/** Tokens that a student's code may not hold, and that it must. */
export interface CodeRules {
  readonly forbid: readonly string[];
  readonly require: readonly string[];
}

/** How an input splits into cases that each have one line of answer. */
export interface CaseLayout {
  readonly header: "none" | "count";
  readonly lines: number;
}

export interface TestCase {
  /** Its path under data/, without the extension: `secret/far/03`. */
  readonly name: string;
  /** As stored, so perhaps with a BOM or CRLF. */
  readonly input: Data;
  readonly answer: Data;
  /** Whether a student may be shown its data. */
  readonly fullFeedback: boolean;
  /** The program's arguments, and files for its working folder. */
  readonly args: readonly string[];
  readonly files: readonly NamedData[];
  /** Where the problem has an output validator, only `outputFile` is set. */
  readonly compare: CompareOptions;
  readonly outputValidatorArgs: readonly string[];
  /** One list for all input validators, or a list for each by name. */
  readonly inputValidatorArgs: readonly string[] | Readonly<Record<string, readonly string[]>>;
  /** In a problem with unit tests: how the framework finds it, and its parameters or display name. */
  readonly unitTest?: { readonly id: string; readonly label?: string };
  /** Its weight among the tests that share a group's score. Default: 1. */
  readonly points?: number;
  /** For a student who fails it, even if it is secret. */
  readonly hint?: string;
}

/** The 2025-09 rules. Defaults are filled in. */
export interface AggregateScoring {
  readonly kind: "aggregate";
  /** Null is unbounded. */
  readonly maxScore: number | null;
  readonly aggregation: "pass-fail" | "sum" | "min";
  /** Names of groups. */
  readonly requirePass: readonly string[];
}

/** The legacy default grader. Inherited values and defaults are filled in. */
export interface LegacyScoring {
  readonly kind: "legacy";
  readonly onReject: "break" | "continue";
  readonly acceptScore: number;
  readonly rejectScore: number;
  /** Null is infinite. */
  readonly range: readonly [low: number | null, high: number | null];
  readonly verdictMode: "worst_error" | "first_error" | "always_accept";
  readonly scoreMode: "sum" | "avg" | "min" | "max";
  readonly acceptIfAnyAccepted: boolean;
  readonly ignoreSample: boolean;
  /** DOMjudge's reading of the keys: `acceptScore` is the whole group's, and a rejected test may have a score. */
  readonly isDomjudge?: boolean;
  /** The validator gives the scores here, though problem.yaml does not oblige it to. */
  readonly validatorMayScore?: boolean;
}

export interface TestGroup {
  /** Its path under data/: `sample`, `secret`, `secret/far`. The root's is empty. */
  readonly name: string;
  /** In test order. */
  readonly children: readonly (TestGroup | TestCase)[];
  /** Absent throughout a pass-fail problem and, under the 2025-09 rules, on the root and `sample`. */
  readonly scoring?: AggregateScoring | LegacyScoring;
}

/** A program of the problem's own: a checker, an interactor or an input validator. */
export interface JudgeProgram {
  /** Its path inside the problem folder. */
  readonly name: string;
  /** `icpc` exits 42 or 43. `testlib` takes three files and exits 0 to 7. `typed` uses `defineChecker`. */
  readonly protocol: "icpc" | "testlib" | "typed";
  /** A `build` or `run` script among the files takes the place of a language. */
  readonly source: ProgramSource;
}

/**
 * Everything that judging needs to know. It is plain data: apart from the `Data` in it, JSON carries
 * it to another machine whole.
 */
export interface Problem {
  /** The folder's name. */
  readonly name: string;
  readonly title: string;
  /** The folder or zip as the user named it, for messages. */
  readonly path: string;
  /** Where its files are, absolute; for a zip, where they were unpacked. */
  readonly folder: string;
  readonly format: "native" | "legacy" | "2025-09";
  readonly scored: boolean;
  /** 100 for a pass-fail problem. */
  readonly maxScore: number;
  /** Legacy `validation: custom score`: the validator must score every accepted test. */
  readonly validatorScores: boolean;
  readonly multiPass: boolean;
  readonly limits: Limits;
  /** Where the package gives no time limit: how to find it. Until then `limits.timeMs` is only a ceiling. */
  readonly timeInference?: {
    readonly multiplier: number;
    readonly resolutionMs: number;
    /** How many times the limit a too-slow example must take. Absent in the legacy format, which only advises. */
    readonly slowMargin?: number;
  };
  /** Language ids; absent means all. */
  readonly languages?: readonly string[];
  readonly rules?: CodeRules;
  /** Other names that students' files may use for it. */
  readonly aliases: readonly string[];
  readonly cases?: CaseLayout;
  /** The function or class that students write. With `cases`, a whole program is accepted too. */
  readonly signature?: Signature;
  /** The teacher's own tests, which then decide every verdict. */
  readonly unitTests?: UnitTests;
  /** What problem.yaml says about comparing, before any group has its say. */
  readonly defaultCompare?: CompareOptions;
  readonly root: TestGroup;
  /** Every test under `root`, in test order. */
  readonly tests: readonly TestCase[];
  /** For students: what the tests in a folder under data/ cover, by its path. */
  readonly groupDescriptions?: Readonly<Record<string, string>>;
  /** All must accept. With none, and no interactor, the default comparison decides. */
  readonly outputValidators: readonly JudgeProgram[];
  /** Talks to the program. An `icpc` one also judges it; a `testlib` one may leave that to a checker. */
  readonly interactor?: JudgeProgram;
  /** Files laid over a submission before it is compiled, by language id or `default`. */
  readonly include: Readonly<Record<string, readonly NamedData[]>>;
  /** Values for `{{name}}`. */
  readonly constants: Readonly<Record<string, string>>;
  /** What the teacher should know, though it stops nothing. */
  readonly warnings: readonly string[];
}

export function isGroup(node: TestGroup | TestCase): node is TestGroup {
  return "children" in node;
}
