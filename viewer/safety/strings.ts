import { defineStrings } from "../language/strings.ts";

export const strings = defineStrings(
  { title: "Safety", tabs: { live: "Live", check: "Check", limits: "Limits", compare: "Compare" } },
  { title: "安全", tabs: { live: "实时", check: "检查", limits: "限值", compare: "对比" } },
);
