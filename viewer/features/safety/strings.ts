import type { FindingKind } from "#client/index.ts";
import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    kinds: {
      distance: "Closest pair",
      altitude: "Altitude",
      speed: "Horizontal speed",
      climb: "Climb",
      descent: "Descent",
      acceleration: "Acceleration",
      fence: "Fence",
      floor: "Height above the ground",
      deviation: "Off the plan",
      dropZone: "Drop zone",
    } satisfies Record<FindingKind, string>,
    limit: (amount: string) => `limit ${amount}`,
  },
  {
    kinds: {
      distance: "最近间距",
      altitude: "高度",
      speed: "水平速度",
      climb: "上升速度",
      descent: "下降速度",
      acceleration: "加速度",
      fence: "围栏",
      floor: "离地高度",
      deviation: "偏离计划",
      dropZone: "坠落区",
    },
    limit: (amount) => `限值 ${amount}`,
  },
);
