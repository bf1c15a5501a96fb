import { defineMessages } from "../messages/define-messages.ts";
import { runtimeMessages } from "../messages/runtime.ts";

const secondService = {
  severity: "error",
  en: "A second {service} ({second}) refuses to serve, because {first} was there first. Stop it, or give its stage another --prefix. To use it instead, stop the first and restart it.",
  zh: "第二个 {service}（{second}）拒绝提供服务，因为 {first} 已先运行。请将其停止，或为其舞台另设 --prefix。若要改用它，请先停止前一个，再将其重启。",
} as const;

/** What state, control and the gateway report. */
export const stageProblems = defineMessages({
  dronesLost: {
    severity: "warning",
    en: "Drones silent for over {timeoutS} s: {count:grouped}. Check their link and sender, or clear them if they are gone for good.",
    zh: "{count:grouped} 架无人机已超过 {timeoutS} 秒没有数据。请检查链路和发送端；若不再使用，可将其清除。",
  },
  positionStale: {
    severity: "warning",
    en: "Drones still heard, but with no position for over 2 s: {count:grouped}. They may not be where they are drawn. Check that the sender sends positions.",
    zh: "{count:grouped} 架无人机仍有信号，但已超过 2 秒没有位置数据，实际位置可能与画面不符。请确认发送端在发送位置。",
  },
  framesDropped: {
    severity: "warning",
    en: "Frames lost between ingest and state: {count:grouped}. Check the network to NATS and the load on its machine.",
    zh: "ingest 与 state 之间丢失了 {count:grouped} 帧。请检查到 NATS 的网络及其主机负载。",
  },
  dronesMissing: {
    severity: "warning",
    en: "Roll call: {present} of {expected}; {count:grouped} missing. Check those drones, or correct the expected ids.",
    zh: "点名：应到 {expected} 架，实到 {present} 架，缺 {count:grouped} 架。请检查这些无人机，或更正应到编号。",
  },
  senderConflict: {
    severity: "error",
    en: "{first} and {second} both drive the same drones ({count:grouped}). Stop one, renumber its drones, or give it a MAVLink port with an id offset.",
    zh: "{first} 和 {second} 同时驱动 {count:grouped} 架无人机。请停止其中一个、更改其编号，或改用带编号偏移的 MAVLink 端口。",
  },
  anchorFar: {
    severity: "error",
    en: "The anchor is {distanceKm} km from the fleet, perhaps at an earlier venue. Move it to the first drone.",
    zh: "锚点距机群 {distanceKm} 公里，可能仍是之前场地的位置。请将锚点移到第一架无人机。",
  },
  anchorAirborne: {
    severity: "warning",
    en: "The anchor was taken from a drone {heightM} m in the air, so the stage's ground is too. Lower its altitude to {groundAltitudeM} m.",
    zh: "锚点取自一架离地 {heightM} 米的无人机，舞台地面因此悬空。请将锚点海拔降到 {groundAltitudeM} 米。",
  },
  parkedOffGround: {
    severity: "error",
    en: "Parked aircraft are {heightM} m below the stage's ground, so heights are checked wrongly. Set the anchor's altitude to the ground that they stand on.",
    zh: "停放的飞行器低于舞台地面 {heightM} 米，高度检查因此不准。请将锚点海拔设为它们所在地面的海拔。",
    by: "side",
    cases: {
      above: {
        en: "Parked aircraft are {heightM} m above the stage's ground, so heights are checked wrongly. Set the anchor's altitude to the ground that they stand on.",
        zh: "停放的飞行器高于舞台地面 {heightM} 米，高度检查因此不准。请将锚点海拔设为它们所在地面的海拔。",
      },
    },
  },
  programmeDark: {
    severity: "warning",
    en: "The programme has faded out on {screens}, because its data is stale. Check the sender and the network, or switch it to the plan under Outputs.",
    zh: "{screens} 上的节目画面因数据过期已淡出。请检查发送端和网络，或在“输出”中改为显示计划。",
    by: "state",
    cases: {
      noPlan: {
        en: "The programme has faded out on {screens}, because there is no plan to show. Play a show, or switch it to the fleet under Outputs.",
        zh: "{screens} 上的节目画面因没有可显示的计划已淡出。请播放表演，或在“输出”中改为显示机群。",
      },
      noGraphics: {
        en: "The programme is dark on {screens}, because its browser cannot draw in 3D. It keeps trying. Turn on hardware acceleration there.",
        zh: "{screens} 上的浏览器无法绘制 3D，节目画面已变暗，正在重试。请在该处开启硬件加速。",
      },
      disconnected: {
        en: "The programme has lost its connection on {screens}, and fades out without one. Check that machine and its network.",
        zh: "{screens} 上的节目画面已断开连接，会随之淡出。请检查该机器及其网络。",
      },
    },
  },
  storedDataUnreadable: { severity: "error", ...runtimeMessages.storedDataUnreadable.wording },
  storeFailed: { severity: "error", ...runtimeMessages.storeFailed.wording },
  secondState: secondService,
  secondService,
  serviceSuperseded: {
    severity: "error",
    en: "A {service} ({instance}) refuses to serve, because another folder has replaced its own. Stop it. To go back to its older data, which undoes every change since, stop the replacement, delete {file} and restart it.",
    zh: "{service}（{instance}）拒绝提供服务，因为其文件夹已被另一个取代。请将其停止。若要恢复使用其旧数据（此后的所有更改都将撤销），请先停止替代者，删除 {file}，再将其重启。",
  },
  serviceDown: {
    severity: "error",
    en: "Not answering: {services}. Start it again, and check its log and NATS.",
    zh: "以下服务没有响应：{services}。请重新启动，并检查其日志和 NATS。",
  },
  noAdminToken: {
    severity: "error",
    en: "Sign-in is required, but there is no admin token and none could be stored. Set SWARMSTAGE_ADMIN_TOKEN and restart.",
    zh: "需要登录，但没有管理员令牌，也无法保存新令牌。请设置 SWARMSTAGE_ADMIN_TOKEN 后重新启动。",
  },
});
