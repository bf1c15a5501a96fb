import { defineProblem } from "./definition.ts";

/** What state and the gateway report. */
export const STAGE_PROBLEMS = {
  dronesLost: defineProblem<"timeoutS">({
    severity: "warning",
    en: ({ count, timeoutS }) =>
      `Drones silent for over ${timeoutS} s: ${count}. Check their link and sender, or clear them if they are gone for good.`,
    zh: ({ count, timeoutS }) =>
      `${count} 架无人机已超过 ${timeoutS} 秒没有数据。请检查链路和发送端；若不再使用，可将其清除。`,
  }),
  positionStale: defineProblem({
    severity: "warning",
    en: ({ count }) =>
      `Drones still heard, but with no position for over 2 s: ${count}. They may not be where they are drawn. Check that the sender sends positions.`,
    zh: ({ count }) =>
      `${count} 架无人机仍有信号，但已超过 2 秒没有位置数据，实际位置可能与画面不符。请确认发送端在发送位置。`,
  }),
  framesDropped: defineProblem({
    severity: "warning",
    en: ({ count }) =>
      `Frames lost between ingest and state: ${count}. Check the network to NATS and the load on its machine.`,
    zh: ({ count }) => `ingest 与 state 之间丢失了 ${count} 帧。请检查到 NATS 的网络及其主机负载。`,
  }),
  serviceDown: defineProblem<"services">({
    severity: "error",
    en: ({ services }) => `Not answering: ${services}. Start it again, and check its log and NATS.`,
    zh: ({ services }) => `以下服务没有响应：${services}。请重新启动，并检查其日志和 NATS。`,
  }),
};
