import { defineProblem } from "./definition.ts";

const secondService = defineProblem<"service" | "second" | "first">({
  severity: "error",
  en: ({ service, second, first }) =>
    `A second ${service} (${second}) refuses to serve, because ${first} was there first. Stop it, or give its stage another --prefix. To use it instead, stop the first and restart it.`,
  zh: ({ service, second, first }) =>
    `第二个 ${service}（${second}）拒绝提供服务，因为 ${first} 已先运行。请将其停止，或为其舞台另设 --prefix。若要改用它，请先停止前一个，再将其重启。`,
});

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
  dronesMissing: defineProblem<"present" | "expected">({
    severity: "warning",
    en: ({ count, present, expected }) =>
      `Roll call: ${present} of ${expected}; ${count} missing. Check those drones, or correct the expected ids.`,
    zh: ({ count, present, expected }) =>
      `点名：应到 ${expected} 架，实到 ${present} 架，缺 ${count} 架。请检查这些无人机，或更正应到编号。`,
  }),
  senderConflict: defineProblem<"first" | "second">({
    severity: "error",
    en: ({ count, first, second }) =>
      `${first} and ${second} both drive the same drones (${count}). Stop one, renumber its drones, or give it a MAVLink port with an id offset.`,
    zh: ({ count, first, second }) =>
      `${first} 和 ${second} 同时驱动 ${count} 架无人机。请停止其中一个、更改其编号，或改用带编号偏移的 MAVLink 端口。`,
  }),
  anchorFar: defineProblem<"distanceKm">({
    severity: "error",
    en: ({ distanceKm }) =>
      `The anchor is ${distanceKm} km from the fleet, perhaps at an earlier venue. Move it to the first drone.`,
    zh: ({ distanceKm }) => `锚点距机群 ${distanceKm} 公里，可能仍是之前场地的位置。请将锚点移到第一架无人机。`,
  }),
  anchorAirborne: defineProblem<"heightM" | "groundAltitudeM">({
    severity: "warning",
    en: ({ heightM, groundAltitudeM }) =>
      `The anchor was taken from a drone ${heightM} m in the air, so the stage's ground is too. Lower its altitude to ${groundAltitudeM} m.`,
    zh: ({ heightM, groundAltitudeM }) =>
      `锚点取自一架离地 ${heightM} 米的无人机，舞台地面因此悬空。请将锚点海拔降到 ${groundAltitudeM} 米。`,
  }),
  parkedOffGround: defineProblem<"heightM" | "side">({
    severity: "error",
    en: ({ heightM, side }) =>
      `Parked aircraft are ${heightM} m ${side} the stage's ground, so heights are checked wrongly. Set the anchor's altitude to the ground that they stand on.`,
    zh: ({ heightM, side }) =>
      `停放的飞行器${side === "above" ? "高于" : "低于"}舞台地面 ${heightM} 米，高度检查因此不准。请将锚点海拔设为它们所在地面的海拔。`,
  }),
  gpsLost: defineProblem<"ids">({
    severity: "error",
    en: ({ ids }) =>
      `Airborne without a 3D GPS fix: aircraft ${ids}. Each is drawn where it last had one, and may be elsewhere. Tell the pilot.`,
    zh: ({ ids }) => `飞行器 ${ids} 在空中失去 3D GPS 定位。画面显示的是其最后的定位，实际位置可能不同。请通知飞手。`,
  }),
  storedDataUnreadable: defineProblem<"files">({
    severity: "error",
    en: ({ files }) =>
      `Damaged, or from a newer version, and left untouched: ${files}. Restore it, move it away, or update Swarmstage.`,
    zh: ({ files }) => `以下文件已损坏或来自更新的版本，未作改动：${files}。请恢复或移走该文件，或升级 Swarmstage。`,
  }),
  storeFailed: defineProblem<"file" | "reason">({
    severity: "error",
    en: ({ file, reason }) => `${file} cannot be written (${reason}). Free some space, or choose another --data-dir.`,
    zh: ({ file, reason }) => `无法写入 ${file}（${reason}）。请释放空间，或用 --data-dir 另选目录。`,
  }),
  secondState: secondService,
  secondService,
  serviceDown: defineProblem<"services">({
    severity: "error",
    en: ({ services }) => `Not answering: ${services}. Start it again, and check its log and NATS.`,
    zh: ({ services }) => `以下服务没有响应：${services}。请重新启动，并检查其日志和 NATS。`,
  }),
};
