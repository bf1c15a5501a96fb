import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    opening: (name: string) => (name ? `Reading “${name}”` : "Reading a show"),
    baking: (name: string) => `Baking “${name}”`,
    checking: (name: string) => `Checking “${name}”`,
    preparingReview: (name: string) => `Preparing “${name}” for review`,
    findingZone: (name: string) => `Computing the drop zone of “${name}”`,
  },
  {
    opening: (name) => (name ? `正在读取“${name}”` : "正在读取表演"),
    baking: (name) => `正在烘焙“${name}”`,
    checking: (name) => `正在检查“${name}”`,
    preparingReview: (name) => `正在为“${name}”准备复盘数据`,
    findingZone: (name) => `正在计算“${name}”的坠落区`,
  },
);
