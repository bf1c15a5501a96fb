import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    count: (present: string, expected: string) => `${present} of ${expected}`,
    missing: (count: string): string => (count === "1" ? "; this one is missing" : `; these ${count} are missing`),
    complete: "; all are here",
    nobody: "No drone has been heard, and none is expected. The demo does not count.",
    lost: "Lost",
    unplaced: "Heard, with no position",
    neverHeard: "Never heard",
    unexpected: "Here, but not expected",
    expectedIds: "Expected ids",
    scope: "For every station. Left empty, the roll call is of every drone that has been heard.",
    save: "Call these",
  },
  {
    count: (present, expected) => `应到 ${expected} 架，实到 ${present} 架`,
    missing: (count) => `；缺以下 ${count} 架`,
    complete: "；全部到齐",
    nobody: "尚未收到任何无人机的信号，也未设置应到编号。演示数据不计入。",
    lost: "失联",
    unplaced: "有信号但无位置",
    neverHeard: "从未收到信号",
    unexpected: "在场但不在应到之列",
    expectedIds: "应到编号",
    scope: "对所有工作站生效。留空则对所有出现过的无人机点名。",
    save: "按此点名",
  },
);
