import { messageOf } from "#core/errors/caught.ts";
import { READINGS } from "./readings.ts";
import { faultAt, REMEDIES, type RuleFault, type Words } from "./rule-faults.ts";
import { DEFAULT_RULES, type RuleTable } from "./rules.ts";
import { SHOT_NAMES } from "./shots/shots.ts";

const LONGEST_S = 3600;
const MOST_ENTRIES = 100;

type Report = (field: string, remedy: Words) => void;

/** A table, or else all its errors. */
type ReadRules = { table: RuleTable; faults: [] } | { table: undefined; faults: RuleFault[] };

/** A field that the top of the table leaves out keeps its default. */
export function readRules(json: string): ReadRules {
  const faults: RuleFault[] = [];
  const reportIn =
    (row?: number, name?: unknown): Report =>
    (field, remedy) =>
      void faults.push(faultAt(row, name, field, remedy));
  const report = reportIn();
  let parsed: unknown;
  try {
    parsed = JSON.parse(json.replace(/^\uFEFF/, ""));
  } catch (error) {
    report("", REMEDIES.json(messageOf(error)));
    return { table: undefined, faults };
  }
  const table: Record<string, unknown> = {
    ...DEFAULT_RULES,
    ...fieldsOf(parsed, Object.keys(DEFAULT_RULES), "", report),
  };
  const stayS = secondsOf(table.minimumStayS, 0.1, "minimumStayS", report) ?? 0;
  secondsOf(table.personHoldS, 0, "personHoldS", report);
  entriesOf(table.rules, "rules", report).forEach((rule, index) => {
    checkRule(rule, stayS, reportIn(index + 1, isObject(rule) && rule.name));
  });
  // Every field has been checked by now.
  return faults.length > 0 ? { table: undefined, faults } : { table: table as unknown as RuleTable, faults: [] };
}

/** As JSON to edit, with each condition and each shot on one line. */
export function writeRules(table: RuleTable): string {
  const leaf = /\{\n\s+("(?:reading|shot)"[^{}]*?)\n\s+\}/g;
  return JSON.stringify(table, null, 2).replace(leaf, (_, fields: string) => `{ ${fields.replace(/\n\s+/g, " ")} }`);
}

function checkRule(value: unknown, stayS: number, report: Report): void {
  const rule = fieldsOf(value, ["name", "subject", "cue", "when", "debounceS", "shots", "repeat"], "", report);
  if (!rule) return;
  const { name, subject = "drone", cue = "*", when = [], debounceS = 0, shots = [], repeat = false } = rule;
  if (typeof name !== "string" || name === "") report("name", REMEDIES.text);
  if (typeof cue !== "string" || cue === "") report("cue", REMEDIES.text);
  checkChoice(subject, ["drone", "group"], "subject", report);
  checkChoice(repeat, [true, false], "repeat", report);
  secondsOf(debounceS, 0, "debounceS", report);
  entriesOf(when, "when", report).forEach((condition, index) => {
    checkCondition(condition, `when[${index}]`, report);
  });
  if (Array.isArray(shots) && shots.length === 0) report("shots", REMEDIES.noShots);
  entriesOf(shots, "shots", report).forEach((entry, index, all) => {
    const path = `shots[${index}]`;
    const step = fieldsOf(entry, ["shot", "forS"], path, report);
    if (!step) return;
    checkChoice(step.shot, SHOT_NAMES, `${path}.shot`, report);
    if (step.forS === undefined) {
      if (repeat === true || index < all.length - 1) report(`${path}.forS`, REMEDIES.untimed);
    } else if ((secondsOf(step.forS, 0, `${path}.forS`, report) ?? stayS) < stayS) {
      report(`${path}.forS`, REMEDIES.shortStep(stayS));
    }
  });
}

function checkCondition(value: unknown, path: string, report: Report): void {
  const condition = fieldsOf(value, ["reading", "above", "below", "until"], path, report);
  if (!condition) return;
  checkChoice(condition.reading, Object.keys(READINGS), `${path}.reading`, report);
  const [above, below, until] = ["above", "below", "until"].map((field) => {
    const limit = condition[field];
    if (limit === undefined || (typeof limit === "number" && Number.isFinite(limit))) return limit;
    report(`${path}.${field}`, REMEDIES.number);
    return Number.NaN;
  });
  if ((above === undefined) === (below === undefined)) report(path, REMEDIES.side);
  else if (until === undefined) return;
  else if (above !== undefined && until > above) report(`${path}.until`, REMEDIES.until("above", above));
  else if (below !== undefined && until < below) report(`${path}.until`, REMEDIES.until("below", below));
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function fieldsOf(value: unknown, fields: string[], path: string, report: Report): Record<string, unknown> | undefined {
  if (!isObject(value)) return void report(path, REMEDIES.object(fields));
  for (const field of Object.keys(value)) {
    if (!fields.includes(field)) report(path ? `${path}.${field}` : field, REMEDIES.field(fields));
  }
  return value;
}

function entriesOf(value: unknown, field: string, report: Report): unknown[] {
  if (Array.isArray(value) && value.length <= MOST_ENTRIES) return value;
  report(field, REMEDIES.list(MOST_ENTRIES));
  return [];
}

function secondsOf(value: unknown, leastS: number, field: string, report: Report): number | undefined {
  if (typeof value === "number" && value >= leastS && value <= LONGEST_S) return value;
  return void report(field, REMEDIES.seconds(leastS, LONGEST_S));
}

function checkChoice(value: unknown, choices: readonly unknown[], field: string, report: Report): void {
  if (!choices.includes(value)) report(field, REMEDIES.oneOf(choices));
}
