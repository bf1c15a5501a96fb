import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    count: (present: string, expected: string) => `${present} of ${expected}`,
    countOfHeard: (present: string, heard: string) => `${present} of ${heard} heard so far`,
    missing: (count: string): string => (count === "1" ? "; this one is missing" : `; these ${count} are missing`),
    complete: "; all are here",
    nobody: "No drone has been heard. The demo and shows do not count.",
    lost: "Lost",
    unplaced: "Heard, with no position",
    neverHeard: "Never heard",
    unexpected: "Here, but not expected",
    expectedIds: "Expected ids",
    noneExpected: "Give the ids that should be here, to find those never heard. They hold for every station.",
    save: "Call these",
  },
  {
    count: (present, expected) => `应到 ${expected} 架，实到 ${present} 架`,
    countOfHeard: (present, heard) => `已发现 ${heard} 架，在线 ${present} 架`,
    missing: (count) => `；缺以下 ${count} 架`,
    complete: "；全部到齐",
    nobody: "尚未收到任何无人机的信号。演示和表演不计入。",
    lost: "失联",
    unplaced: "有信号但无位置",
    neverHeard: "从未收到信号",
    unexpected: "在场但不在应到之列",
    expectedIds: "应到编号",
    noneExpected: "填写应到编号，即可找出从未收到信号的无人机。对所有工作站生效。",
    save: "按此点名",
  },
);
