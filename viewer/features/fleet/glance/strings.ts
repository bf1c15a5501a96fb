import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    empty: "Each drone gets a tile here as soon as it is heard, or is expected in the roll call.",
    connected: (total: string) => `of ${total} connected`,
    sources: { demo: "Demo", playback: "Playback", simulated: "Simulated", unknown: "Unknown source" },
    counts: {
      alarm: (count: string) => `Alarm ${count}`,
      fault: (count: string) => `Fault ${count}`,
      lost: (count: string) => `Lost ${count}`,
      stale: (count: string) => `Stale ${count}`,
      absent: (count: string) => `Absent ${count}`,
    },
    states: { connected: "Connected", stale: "Stale", lost: "Lost", absent: "Absent", alarm: "In alarm" },
    tiles: "A tile for each drone",
    drone: (id: number) => `Drone ${id}`,
  },
  {
    empty: "收到无人机的信号，或将其列入点名的应到编号后，这里会显示它的方格。",
    connected: (total) => `/ ${total} 架已连接`,
    sources: { demo: "演示", playback: "回放", simulated: "仿真", unknown: "来源未知" },
    counts: {
      alarm: (count) => `警报 ${count}`,
      fault: (count) => `故障 ${count}`,
      lost: (count) => `失联 ${count}`,
      stale: (count) => `过期 ${count}`,
      absent: (count) => `未到 ${count}`,
    },
    states: { connected: "已连接", stale: "位置过期", lost: "失联", absent: "未到", alarm: "警报中" },
    tiles: "每架无人机一个方格",
    drone: (id) => `无人机 ${id}`,
  },
);
