import type { ToneName } from "#scene/coloring/bands.ts";
import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    colorBy: "Colour by",
    colorByScheme: (scheme: string) => `Colour by: ${scheme}`,
    nextScheme: "Colour by LED, battery, GPS fix, health, data age or deviation",
    schemes: {
      led: "LED",
      battery: "Battery",
      fix: "GPS fix",
      health: "Health",
      age: "Data age",
      deviation: "Deviation",
    },
    yes: "Yes",
    no: "No",
    batteryBands: { best: "Good", warning: "Low", error: "Critical or faulty" } as Partial<Record<ToneName, string>>,
    fixBands: {
      best: "RTK fixed, static, PPP",
      good: "RTK float",
      fair: "3D, DGPS",
      warning: "2D only",
      error: "No fix",
      unknown: "Unknown",
    },
    under: (limit: string) => `Under ${limit}`,
    over: (limit: string) => `Over ${limit}`,
    unknown: "Unknown",
    uncompared: "Not compared",
  },
  {
    colorBy: "着色依据",
    colorByScheme: (scheme) => `着色依据：${scheme}`,
    nextScheme: "按灯光、电量、定位、健康状态、数据时效或偏差着色",
    schemes: { led: "灯光", battery: "电量", fix: "定位", health: "健康", age: "数据时效", deviation: "偏差" },
    yes: "是",
    no: "否",
    batteryBands: { best: "正常", warning: "电量低", error: "严重不足或故障" },
    fixBands: {
      best: "RTK 固定、静态、PPP",
      good: "RTK 浮点",
      fair: "3D、DGPS",
      warning: "仅 2D",
      error: "未定位",
      unknown: "未知",
    },
    under: (limit) => `小于 ${limit}`,
    over: (limit) => `超过 ${limit}`,
    unknown: "未知",
    uncompared: "未对比",
  },
);
