import { defineStrings } from "#ui/language/strings.ts";

export type Dock = "left" | "right";

interface PanelPlace {
  /** Those in `settings` are the pages of Settings. */
  dock: Dock | "settings";
  /** The least height at which it is of use. A dock shows only as many panels as it has room for. */
  roomPx?: number;
  /** It takes all the height that the others leave. */
  fills?: boolean;
  /** It has at least half of its dock, and whatever the others do not need. */
  dominates?: boolean;
  /** Its dock is this wide while it is shown, unless the user has dragged that. */
  widthPx?: number;
  key?: string;
  /** What it tells of, which it says during a review: the picture, or always the present. */
  time?: "picture" | "present";
}

const PLACES = {
  readiness: { dock: "left", roomPx: 360, dominates: true, time: "present" },
  clock: { dock: "left", roomPx: 130, time: "present" },
  shows: { dock: "left", roomPx: 180, key: "b" },
  unusual: { dock: "left", roomPx: 280, dominates: true },
  recordings: { dock: "left", roomPx: 180 },
  incident: { dock: "left", roomPx: 400 },
  sites: { dock: "left", roomPx: 170, time: "present" },
  anchor: { dock: "left", roomPx: 170, key: "g", time: "present" },
  placement: { dock: "left", roomPx: 170 },
  cameras: { dock: "left", roomPx: 220, key: "'" },
  rollCall: { dock: "left", roomPx: 180, key: "o", time: "present" },
  glance: { dock: "left", roomPx: 170, fills: true, time: "picture" },
  fleet: { dock: "left", roomPx: 220, fills: true, key: "l", time: "picture" },

  dronePage: { dock: "right", roomPx: 480, dominates: true, widthPx: 540 },
  problems: { dock: "right", roomPx: 120, key: "p", time: "present" },
  safety: { dock: "right", roomPx: 200, key: "j", time: "present" },
  compare: { dock: "right", roomPx: 160, time: "present" },
  slots: { dock: "right", roomPx: 200 },
  check: { dock: "right", roomPx: 150 },
  rehearse: { dock: "right", roomPx: 150, key: "`", time: "present" },
  pyro: { dock: "right", roomPx: 420, dominates: true },
  limits: { dock: "right", roomPx: 260, time: "present" },
  dmxTake: { dock: "right", roomPx: 240, time: "present" },
  fences: { dock: "right", roomPx: 150, time: "present" },
  scenery: { dock: "right", roomPx: 230, key: "\\" },
  rig: { dock: "right", roomPx: 460, dominates: true, time: "present" },
  permit: { dock: "right", roomPx: 420, dominates: true },
  network: { dock: "right", roomPx: 220, key: "n", time: "present" },
  outputs: { dock: "right", roomPx: 200, time: "present" },
  capture: { dock: "right", roomPx: 220, key: "z" },
  logbook: { dock: "right", roomPx: 300, fills: true },
  inspector: { dock: "right", roomPx: 240, key: "i", time: "picture" },

  station: { dock: "settings", key: "," },
  stations: { dock: "settings", key: ";" },
  people: { dock: "settings" },
  showControl: { dock: "settings" },
  bindings: { dock: "settings", key: "v" },
  log: { dock: "settings" },
  system: { dock: "settings", key: "." },
  keys: { dock: "settings", key: "?" },
  advanced: { dock: "settings" },
} satisfies Record<string, PanelPlace>;

export type PanelId = keyof typeof PLACES;

/** Every panel, in the order in which a dock stacks them. A feature supplies each one's content. */
export const PANELS: Record<PanelId, PanelPlace> = PLACES;
export const PANEL_IDS = Object.keys(PANELS) as PanelId[];

export const panelTitles = defineStrings<Record<PanelId, string>>(
  {
    readiness: "Readiness",
    clock: "Clock",
    shows: "Shows",
    recordings: "Recordings",
    unusual: "What was unusual",
    dronePage: "Drone page",
    incident: "Incident report",
    sites: "Sites",
    anchor: "Anchor",
    placement: "Placement",
    cameras: "Cameras",
    rollCall: "Roll call",
    glance: "At a glance",
    fleet: "Fleet",
    problems: "Problems",
    safety: "Safety",
    compare: "Compare",
    slots: "Slots",
    check: "Check",
    rehearse: "Rehearse",
    pyro: "Pyro",
    limits: "Limits",
    dmxTake: "DMX take",
    fences: "Fences",
    scenery: "Scenery",
    rig: "Rig",
    permit: "Permit",
    network: "Network",
    outputs: "Outputs",
    capture: "Picture and video",
    logbook: "Logbook",
    inspector: "Inspector",
    station: "This station",
    stations: "Stations",
    people: "People",
    showControl: "Show control",
    bindings: "Bindings",
    log: "Log",
    system: "System",
    keys: "Keys",
    advanced: "Advanced",
  },
  {
    readiness: "就绪状态",
    clock: "时钟",
    shows: "表演库",
    recordings: "录制",
    unusual: "异常情况",
    dronePage: "单机详页",
    incident: "事件报告",
    sites: "场地库",
    anchor: "锚点",
    placement: "摆放",
    cameras: "镜头",
    rollCall: "点名",
    glance: "机群概览",
    fleet: "机群",
    problems: "问题",
    safety: "安全",
    compare: "对比",
    slots: "机位",
    check: "检查",
    rehearse: "彩排",
    pyro: "烟火",
    limits: "限值",
    dmxTake: "灯光轨",
    fences: "围栏",
    scenery: "场景",
    rig: "舞台灯光",
    permit: "许可",
    network: "网络",
    outputs: "输出",
    capture: "图片与视频",
    logbook: "履历",
    inspector: "详情",
    station: "本工作站",
    stations: "工作站",
    people: "人员",
    showControl: "演出控制",
    bindings: "绑定",
    log: "日志",
    system: "系统",
    keys: "快捷键",
    advanced: "高级",
  },
);
