import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    filter: "Filter by name or action",
    onlyRefused: "Only what was refused or failed",
    refused: "Refused",
    failed: "Failed",
    empty: "Nothing has been done yet. Every command will be listed here.",
    noMatch: (count: string) => `None of the latest ${count} entries fits the filter.`,
    older: "Show older",
  },
  {
    filter: "按名称或操作筛选",
    onlyRefused: "仅显示被拒绝或失败的操作",
    refused: "已拒绝",
    failed: "失败",
    empty: "还没有任何操作。每条命令都会列在这里。",
    noMatch: (count) => `最近 ${count} 条记录中没有符合筛选条件的。`,
    older: "显示更早的记录",
  },
);
