import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    unusual: (count: string, all: string) => `${count} of ${all} drones stood out.`,
    onlyFleetWide: "No single drone stood out, but many had the same trouble.",
    unknown: "Nothing was found, but not everything could be judged.",
    nothingUnusual: (all: string) => `Nothing unusual in ${all} drones.`,
    soFar: (time: string) => `Still recording. Judged up to ${time}.`,
    notJudged: "Not judged",
    partly: "Not everything could be judged: see below.",
    drones: (ids: string) => `Drones ${ids}`,
    leftOut: (count: string) => `${count} milder ones are not listed.`,
  },
  {
    unusual: (count, all) => `${all} 架无人机中有 ${count} 架异常。`,
    onlyFleetWide: "没有单独异常的无人机，但多架出现相同问题。",
    unknown: "未发现异常，但有部分内容无法判断。",
    nothingUnusual: (all) => `${all} 架无人机均无异常。`,
    soFar: (time) => `仍在录制，已判断至 ${time}。`,
    notJudged: "无法判断",
    partly: "部分内容无法判断，见下文。",
    drones: (ids) => `无人机 ${ids}`,
    leftOut: (count) => `另有 ${count} 架较轻微的未列出。`,
  },
);
