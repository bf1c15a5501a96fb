import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    owner: "Limits of",
    live: "The live swarm",
    presets: { outdoor: "Outdoor", indoor: "Indoor" },
    preset: "Preset",
    fields: {
      minDistanceM: "Least distance",
      minNavAltitudeM: "Take-off layer",
      minAltitudeM: "Lowest altitude",
      maxAltitudeM: "Highest altitude",
      maxSpeedHorizontalMps: "Horizontal speed",
      maxClimbMps: "Climb",
      maxDescentMps: "Descent",
      maxAccelerationMps2: "Acceleration",
    },
    hints: {
      minNavAltitudeM:
        "Two drones may be closer than the least distance while one is this near to the ground and neither moves sideways, but never under 0.5 m while they move.",
      minAltitudeM:
        "Above the ground. Empty is automatic: 1 m under the ground, or under the lowest take-off point if that is lower.",
    },
    automatic: "Auto",
    notANumber: (field: string) => `${field}: give a number, like 2.5.`,
    negative: (field: string) => `${field}: give a number from 0 up.`,
    inForce: {
      live: "In force: the live limits.",
      show: (name: string) => `In force: the limits of “${name}”, with the site's fences as well.`,
    },
    whose: {
      live: "These watch the live swarm while no show is compared.",
      show: "These are this show's own, for its check, comparison and rehearsal.",
    },
    fences: (count: number) => `Fences (${count})…`,
    reset: "Reset",
    resetQuestion: {
      question: "Reset this show's limits?",
      consequence: "They go back to those of its file, or else to the outdoor preset. Fences added here are removed.",
    },
  },
  {
    owner: "限值对象",
    live: "实时机群",
    presets: { outdoor: "室外", indoor: "室内" },
    preset: "预设",
    fields: {
      minDistanceM: "最小间距",
      minNavAltitudeM: "起降层高度",
      minAltitudeM: "最低高度",
      maxAltitudeM: "最大高度",
      maxSpeedHorizontalMps: "水平速度",
      maxClimbMps: "上升速度",
      maxDescentMps: "下降速度",
      maxAccelerationMps2: "加速度",
    },
    hints: {
      minNavAltitudeM:
        "两架无人机中有一架离地不超过此高度、且都没有水平移动时，可以小于最小间距；但运动中不得小于 0.5 m。",
      minAltitudeM: "相对地面。留空为自动：地面以下 1 m；若最低起飞点更低，则为其以下 1 m。",
    },
    automatic: "自动",
    notANumber: (field) => `${field}：请输入数字，如 2.5。`,
    negative: (field) => `${field}：请输入不小于 0 的数。`,
    inForce: {
      live: "当前生效：实时限值。",
      show: (name) => `当前生效：“${name}”的限值，以及场地围栏。`,
    },
    whose: {
      live: "未对比表演时，以下限值用于监测实时机群。",
      show: "以下是此表演自己的限值，用于其检查、对比和彩排。",
    },
    fences: (count) => `围栏（${count}）…`,
    reset: "重置",
    resetQuestion: {
      question: "重置此表演的限值？",
      consequence: "将恢复为其文件中的限值；文件未给出时使用室外预设。在此添加的围栏会被移除。",
    },
  },
);
