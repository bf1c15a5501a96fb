import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    charts: "Safety charts",
    chart: (name: string, worst: string, limit: string) => `${name} through the show: at worst ${worst}, ${limit}`,
  },
  { charts: "安全图表", chart: (name, worst, limit) => `全程${name}：最差 ${worst}，${limit}` },
);
