import fc from "fast-check";
import { afterEach, expect, test } from "vitest";
import { DEFAULT_RULES } from "#contract/api/default-director-rules.ts";
import { loadAllMessages } from "#ui/language/messages.ts";
import { language } from "#ui/language/strings.ts";
import { readRules } from "./read-rules.ts";
import { writeRules } from "./rules-json.ts";

const good = { name: "fast", when: [{ reading: "speedMps", above: 9 }], shots: [{ shot: "wing" }] };

afterEach(() => (language.value = "en"));

test("the default table survives being written and read, and fills in what is left out", () => {
  expect(readRules(writeRules(DEFAULT_RULES)).table).toEqual(DEFAULT_RULES);
  expect(readRules('\uFEFF{"personHoldS": 3}').table).toEqual({ ...DEFAULT_RULES, personHoldS: 3 });
});

test.each([
  [{ shots: [{ shot: "selfie" }] }, "shots[0].shot: Use one of: cockpit, follow"],
  [{ shots: [] }, "shots: List at least one"],
  [{ shots: [{ shot: "wing", forS: 1 }] }, "shots[0].forS: No shot is shorter than minimumStayS. Give at least 2"],
  [{ repeat: true }, "shots[0].forS: Say for how many seconds"],
  [{ when: [{ reading: "speedMps", above: "9" }] }, "when[0].above: Give a number"],
  [{ when: [{ reading: "speedMps" }] }, 'when[0]: Give either "above" or "below"'],
  [
    { when: [{ reading: "bankDeg", above: 30, until: 40 }] },
    "when[0].until: It ends the condition, so make it at most",
  ],
  [{ when: [{ reading: "toString", below: 1 }] }, "when[0].reading: Use one of: speedMps"],
  [{ shots: undefined }, "shots: List at least one"],
  [{ cue: "" }, "cue: Give a name"],
  [{ debounceS: 3601 }, "debounceS: Give a number of seconds from 0 to 3600"],
  [{ when: Array(101).fill(0) }, "when: Write a list in [ ], of at most 100"],
  [{ debounce: 1 }, "debounce: There is no such field"],
])("a fault names its row, its field and the remedy: %j", (change, message) => {
  const json = JSON.stringify({ rules: [good, { ...good, ...change }] });
  const { table, faults } = readRules(json);
  expect(table).toBeUndefined();
  expect(faults).toEqual([expect.stringContaining(`Rule 2 (fast), ${message}`)]);
  language.value = "zh";
  expect(readRules(json).faults[0]).toContain("第 2 条规则（fast）");
});

test("a syntax error names its line, in the console's language", async () => {
  await loadAllMessages();
  const json = '{\n"rules": [}';
  expect(readRules(json).faults).toEqual([expect.stringContaining('not JSON (line 2: "}" does not belong there)')]);
  language.value = "zh";
  expect(readRules(json).faults).toEqual([expect.stringContaining('（第 2 行：此处不应出现 "}"）')]);
});

test("anything else is a fault and never a crash", () => {
  expect(readRules("{").faults[0]).toContain("not JSON");
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      const rules = [value, { ...good, when: [value] }, { ...good, shots: value }];
      expect(
        readRules(JSON.stringify({ rules })).faults.map((fault) => parseInt(fault.slice("Rule ".length), 10)),
      ).toEqual(expect.arrayContaining([1, 2, 3]));
    }),
  );
});
