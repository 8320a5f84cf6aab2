import * as z from "zod";
import type { Data, NamedData } from "../../core/data.ts";
import type { ProgramSource } from "../../core/program-source.ts";
import { GB } from "../../core/units.ts";
import { isPlainRelativeName } from "../../core/write-files.ts";
import {
  NAMED_KINDS,
  type Routine,
  type Signature,
  type ValueType,
} from "../../problem/functions/signature.ts";
import {
  type AggregateScoring,
  type CompareOptions,
  type JudgeProgram,
  type LegacyScoring,
  type Limits,
  type Problem,
  SPACINGS,
  type TestCase,
  type TestGroup,
} from "../../problem/problem.ts";
import type { UnitTests } from "../../problem/unit-tests/unit-tests.ts";
import { FRAMEWORKS, MODULE_NAME } from "../../problem/unit-tests/unit-tests-yaml.ts";

/** A problem without what a worker derives or must not be told: the list of tests, and the folder. */
export type PortableProblem = Omit<Problem, "tests" | "folder">;

/** Encoding puts a reference in place of each `Data`, and decoding puts a file in place of that. */
export type DataCodec = z.ZodType<Data, unknown>;

export interface WireSchemas {
  readonly problem: z.ZodType<PortableProblem, unknown>;
  readonly source: z.ZodType<ProgramSource, unknown>;
}

/**
 * Requires a schema for every field, optional ones too, so that a field which is added to `T` cannot be left
 * unsent.
 */
type Shape<T> = Record<keyof T, z.ZodType>;

const DAY_MS = 24 * 60 * 60 * 1000;
const MOST_FILES = 20_000;

const text = z.string().max(100_000);
const argument = text.refine((value) => !value.includes("\0"), "holds a NUL");
const relativeName = z.string().max(4096).refine(isPlainRelativeName, "leads outside its folder");
const languageId = z.string().max(100);
const ms = z.number().min(0).max(DAY_MS);
const bytes = z
  .number()
  .min(0)
  .max(1024 * GB);
const listOf = <T extends z.ZodType>(item: T): z.ZodReadonly<z.ZodArray<T>> => z.array(item).readonly();

const limits = z.object({
  timeMs: ms,
  memoryBytes: bytes,
  outputBytes: bytes,
  timeFactors: z.record(languageId, z.number().positive().max(1000)),
  codeBytes: bytes.optional(),
  compileMs: ms.optional(),
  compileMemoryBytes: bytes.optional(),
  validationMs: ms,
  validationMemoryBytes: bytes,
  validationOutputBytes: bytes,
  validationPasses: z.int().min(0).max(100_000),
  isRough: z.boolean().optional(),
} satisfies Shape<Limits>);

const compare = z.object({
  caseSensitive: z.boolean().optional(),
  spaceChangeSensitive: z.boolean().optional(),
  spacing: z.enum(SPACINGS).optional(),
  floatAbsoluteTolerance: z.number().optional(),
  floatRelativeTolerance: z.number().optional(),
  mode: z.enum(["ending", "numbers", "pattern"]).optional(),
  order: z.enum(["any", "any-depth"]).optional(),
  outputFile: relativeName.optional(),
} satisfies Shape<CompareOptions>);

const identifier = z.string().regex(/^[A-Za-z_]\w*$/);
const valueType: z.ZodType<ValueType> = z.union([
  z.object({ kind: z.enum(NAMED_KINDS) }),
  z.object({ kind: z.enum(["array", "list"]), item: z.lazy(() => valueType) }),
]);
const routine = z.object({
  name: identifier,
  parameters: listOf(z.object({ name: identifier, type: valueType })),
  returns: valueType,
} satisfies Shape<Routine>);
const signature = z.object({
  main: routine,
  methods: listOf(routine).optional(),
  changed: z.int().min(0).optional(),
  words: z.object({ true: text, false: text }).optional(),
  raises: z.boolean(),
} satisfies Shape<Signature>);

const scoring = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("aggregate"),
    maxScore: z.number().nullable(),
    aggregation: z.enum(["pass-fail", "sum", "min"]),
    requirePass: listOf(text),
  } satisfies Shape<AggregateScoring>),
  z.object({
    kind: z.literal("legacy"),
    onReject: z.enum(["break", "continue"]),
    acceptScore: z.number(),
    rejectScore: z.number(),
    range: z.tuple([z.number().nullable(), z.number().nullable()]).readonly(),
    verdictMode: z.enum(["worst_error", "first_error", "always_accept"]),
    scoreMode: z.enum(["sum", "avg", "min", "max"]),
    acceptIfAnyAccepted: z.boolean(),
    ignoreSample: z.boolean(),
    isDomjudge: z.boolean().optional(),
    validatorMayScore: z.boolean().optional(),
  } satisfies Shape<LegacyScoring>),
]);

/**
 * Problems and programs as they travel. The coordinator encodes with these and a worker decodes with
 * them, so the only files that a job can name on a worker are those that `data` makes.
 */
export function wireSchemas(data: DataCodec): WireSchemas {
  const files = z
    .array(z.object({ name: relativeName, data } satisfies Shape<NamedData>))
    .max(MOST_FILES)
    .readonly();
  const source = z.object({
    files,
    language: languageId.optional(),
    entry: relativeName.optional(),
    spareFiles: z.array(relativeName).optional(),
    dataFiles: files.optional(),
    lenient: z.boolean().optional(),
    encoding: z.string().max(100).optional(),
  } satisfies Shape<ProgramSource>);
  const judgeProgram = z.object({
    name: relativeName,
    protocol: z.enum(["icpc", "testlib", "typed"]),
    source,
  } satisfies Shape<JudgeProgram>);
  const test = z.object({
    name: relativeName,
    input: data,
    answer: data,
    fullFeedback: z.boolean(),
    args: listOf(argument),
    files,
    compare,
    outputValidatorArgs: listOf(argument),
    inputValidatorArgs: z.union([listOf(argument), z.record(text, listOf(argument))]),
    unitTest: z.object({ id: text, label: text.optional() }).optional(),
    points: z.number().min(0).optional(),
    hint: text.optional(),
  } satisfies Shape<TestCase>);
  const group: z.ZodType<TestGroup, unknown> = z.object({
    name: text,
    children: listOf(z.union([test, z.lazy(() => group)])),
    scoring: scoring.optional(),
  } satisfies Shape<TestGroup>);
  const problem = z.object({
    name: text,
    title: text,
    path: text,
    format: z.enum(["native", "legacy", "2025-09"]),
    scored: z.boolean(),
    maxScore: z.number(),
    validatorScores: z.boolean(),
    multiPass: z.boolean(),
    limits,
    timeInference: z
      .object({ multiplier: z.number(), resolutionMs: z.number(), slowMargin: z.number().optional() })
      .optional(),
    languages: listOf(languageId).optional(),
    rules: z.object({ forbid: listOf(text), require: listOf(text) }).optional(),
    aliases: listOf(text),
    cases: z.object({ header: z.enum(["none", "count"]), lines: z.int().positive() }).optional(),
    signature: signature.optional(),
    unitTests: z
      .object({
        framework: z.enum(FRAMEWORKS),
        module: z.string().regex(MODULE_NAME).optional(),
        suites: z.object({ sample: files, secret: files }),
        jars: files,
        solutionModules: listOf(text).optional(),
      } satisfies Shape<UnitTests>)
      .optional(),
    defaultCompare: compare.optional(),
    root: group,
    groupDescriptions: z.record(text, text).optional(),
    outputValidators: listOf(judgeProgram),
    interactor: judgeProgram.optional(),
    include: z.record(languageId, files),
    constants: z.record(text, text),
    warnings: listOf(text),
  } satisfies Shape<PortableProblem>);
  return { problem, source };
}
