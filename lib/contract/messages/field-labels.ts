// How the console names a request's field, and the unit in which it shows the field's bounds.
import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { Language } from "./define-messages.ts";

/** By the field's name, wherever it is nested. A list is named for one of its items. */
const FIELD_LABELS: Record<string, [en: string, zh: string]> = {
  // Settings
  udpPort: ["UDP port", "UDP 端口"],
  udpBind: ["Listen on", "监听地址"],
  bind: ["Listen on", "监听地址"],
  enableInput: ["Input", "输入"],
  mavlinkVersion: ["MAVLink version", "MAVLink 版本"],
  mavlinkPorts: ["MAVLink port", "MAVLink 端口"],
  port: ["Port", "端口"],
  idOffset: ["Id offset", "编号偏移"],
  universeZero: ["Universe 0", "Universe 0 的含义"],
  allowedSenders: ["Allowed sender", "允许的发送端"],
  allow: ["Allowed sender", "允许的发送端"],
  aircraftSenders: ["Aircraft sender", "飞行器发送端"],
  enableOutput: ["Output", "输出"],
  outputs: ["Output target", "输出目标"],
  host: ["Address", "地址"],
  address: ["Address", "地址"],
  url: ["Address", "地址"],
  heartbeatTimeoutS: ["Heartbeat time-out", "心跳超时"],
  smoothing: ["Smoothing", "平滑"],
  localOriginCm: ["Local origin", "本地原点"],
  localAxes: ["Local axes", "本地坐标轴"],
  heightReference: ["Height reference", "高度基准"],
  health: ["Health", "健康状态"],
  batteryCells: ["Battery cells", "电芯数"],
  cellFullV: ["Full cell", "单芯满电电压"],
  cellLowV: ["Low cell", "单芯低电压"],
  cellCriticalV: ["Critical cell", "单芯严重低电压"],
  batteryLowPercent: ["Low battery", "低电量"],
  batteryCriticalPercent: ["Critical battery", "严重低电量"],
  silenceS: ["Longest silence", "最长静默时间"],
  reportAgeS: ["Oldest report", "报告有效期"],
  leastFix: ["Least GPS fix", "最低定位类型"],
  leastSatellites: ["Fewest satellites", "最少卫星数"],
  mostHdop: ["Highest HDOP", "最大水平精度因子"],
  rtkAgeS: ["Oldest RTK correction", "最大 RTK 龄期"],
  signalWeakPercent: ["Weak signal", "弱信号"],
  signalBadPercent: ["Bad signal", "极弱信号"],
  estimatorWarningRatio: ["Estimator warning", "估计器警告值"],
  estimatorErrorRatio: ["Estimator fault", "估计器故障值"],
  vibrationWarningMps2: ["High vibration", "振动警告值"],
  vibrationErrorMps2: ["Severe vibration", "振动故障值"],
  expectedIds: ["Expected drones", "应到编号"],
  timecode: ["Timecode", "时间码"],
  osc: ["OSC", "OSC"],
  enabled: ["On or off", "开关"],
  streamId: ["Stream", "流编号"],
  fleetToleranceS: ["Allowed difference", "允许偏差"],
  fleetStartsAt: ["The fleet starts at", "机群起始时间码"],
  input: ["Input", "输入"],
  reading: ["Reading", "读数"],
  isRunning: ["Running", "运行中"],
  atMs: ["Moment", "时刻"],
  // Places
  latitude: ["Latitude", "纬度"],
  longitude: ["Longitude", "经度"],
  altitudeM: ["Altitude", "海拔"],
  anchor: ["Anchor", "锚点"],
  origin: ["Origin", "原点"],
  location: ["Location", "地点"],
  placement: ["Placement", "摆放"],
  offsetCm: ["Offset", "偏移"],
  offsetS: ["Offset", "偏移"],
  positionCm: ["Position", "位置"],
  bearingDeg: ["Bearing", "方位角"],
  // Limits and fences
  limits: ["Limits", "限值"],
  preset: ["Preset", "预设"],
  minDistanceM: ["Least distance", "最小间距"],
  minNavAltitudeM: ["Take-off layer", "起降层高度"],
  minAltitudeM: ["Lowest altitude", "最低高度"],
  maxAltitudeM: ["Highest altitude", "最大高度"],
  maxSpeedHorizontalMps: ["Horizontal speed", "水平速度"],
  maxClimbMps: ["Climb", "上升速度"],
  maxDescentMps: ["Descent", "下降速度"],
  maxAccelerationMps2: ["Acceleration", "加速度"],
  maxDeviationM: ["Largest deviation", "最大偏差"],
  maxFindings: ["Findings to list", "列出的问题数"],
  fences: ["Fence", "围栏"],
  kind: ["Kind", "类型"],
  kinds: ["Kind", "类型"],
  pointsCm: ["Corner", "顶点"],
  pointsGeo: ["Corner", "顶点"],
  floorM: ["Floor", "高度下限"],
  ceilingM: ["Ceiling", "高度上限"],
  aboveSea: ["Above sea level", "海拔高度"],
  anchorAltitudeM: ["Anchor's altitude", "锚点海拔"],
  notUnderstood: ["Not understood", "未识别的内容"],
  movesWithShow: ["Moves with the show", "随表演移动"],
  // Shows and playback
  name: ["Name", "名称"],
  showId: ["Show", "表演"],
  cues: ["Cue", "提示点"],
  timeS: ["Time", "时间"],
  pastEnd: ["Past the end", "越过结尾"],
  startS: ["Start", "开始时间"],
  endS: ["End", "结束时间"],
  firstId: ["First drone id", "起始无人机编号"],
  audioOffsetS: ["Audio offset", "音频偏移"],
  mode: ["Mode", "模式"],
  rate: ["Rate", "速率"],
  loop: ["Loop", "循环"],
  follow: ["Follow", "跟随"],
  followOffsetS: ["Clock offset", "时钟偏移"],
  slots: ["Slot", "机位"],
  slot: ["Slot", "机位"],
  aircraftId: ["Aircraft", "飞行器"],
  maxDistanceM: ["Largest distance", "最大距离"],
  toleranceCm: ["Tolerance", "容差"],
  toleranceM: ["Tolerance", "容差"],
  toleranceDeg: ["Attitude tolerance", "姿态容差"],
  toleranceColor: ["Colour tolerance", "颜色容差"],
  tracks: ["Track", "轨道"],
  track: ["Track", "轨道"],
  sections: ["Section", "片段"],
  curves: ["Curves", "曲线"],
  droneId: ["Drone", "无人机"],
  droneIds: ["Drones", "无人机"],
  ids: ["Drones", "无人机"],
  isRecording: ["Record", "录制"],
  record: ["Record", "录制"],
  index: ["Place in the list", "在列表中的位置"],
  value: ["Value", "数值"],
  interpolation: ["Interpolation", "插值"],
  inSlope: ["Slope in", "入斜率"],
  outSlope: ["Slope out", "出斜率"],
  moveS: ["Time shift", "时间位移"],
  moveValue: ["Change of value", "数值变化"],
  scaleTime: ["Time factor", "时间倍数"],
  scaleValue: ["Value factor", "数值倍数"],
  aboutS: ["Fixed time", "基准时间"],
  aboutValue: ["Fixed value", "基准数值"],
  blendS: ["Blend", "过渡"],
  slopes: ["Slopes", "斜率"],
  delete: ["Delete", "删除"],
  revision: ["Revision", "版本"],
  overwrite: ["Overwrite", "覆盖"],
  // Files
  filename: ["File name", "文件名"],
  encoding: ["Encoding", "编码"],
  format: ["Format", "格式"],
  frameRateHz: ["Frames a second", "每秒帧数"],
  rateHz: ["Frames a second", "每秒帧数"],
  vvizFrames: ["VVIZ frames", "VVIZ 帧"],
  timeUnit: ["Unit of time", "时间单位"],
  lengthUnit: ["Unit of length", "长度单位"],
  language: ["Language", "语言"],
  // Flight paths
  denoise: ["Denoise", "降噪"],
  spline: ["Smooth curve", "平滑曲线"],
  speedMps: ["Speed", "速度"],
  maxTurnDegPerS: ["Turn rate", "转弯速率"],
  attitude: ["Attitude", "姿态"],
  aboveTerrainM: ["Height above the terrain", "离地高度"],
  // Scenery
  timeOfDay: ["Time of day", "时段"],
  models: ["Model", "模型"],
  assetId: ["File", "文件"],
  scale: ["Scale", "缩放"],
  groundImage: ["Ground image", "地面图像"],
  centreCm: ["Centre", "中心"],
  widthM: ["Width", "宽度"],
  terrain: ["Terrain", "地形"],
  lowM: ["Height of black", "黑色的高度"],
  highM: ["Height of white", "白色的高度"],
  tileset: ["3D Tiles", "3D 瓦片"],
  errorPx: ["Detail", "细节"],
  geoidOffsetM: ["Geoid offset", "大地水准面差距"],
  points: ["Point of interest", "兴趣点"],
  point: ["Point of interest", "兴趣点"],
  seats: ["Audience seat", "观众席位"],
  seat: ["Audience seat", "观众席位"],
  droneModelId: ["Drone model", "无人机模型"],
  // Rehearsals and backends
  conditions: ["Conditions", "条件"],
  airframe: ["Airframe", "机型"],
  windMps: ["Wind", "风速"],
  windFromDeg: ["Wind from", "风向"],
  gustMps: ["Gusts", "阵风"],
  gpsNoiseM: ["GPS noise", "GPS 噪声"],
  seed: ["Seed", "随机种子"],
  failure: ["Failure", "故障"],
  backend: ["Backend", "后端"],
  options: ["Options", "选项"],
  overrideAircraft: ["Hide real aircraft", "遮蔽真实飞机"],
  // Pre-flight
  slotDistanceM: ["Distance from the slot", "距机位的距离"],
  slotHeadingDeg: ["Heading error", "朝向偏差"],
  text: ["Text", "内容"],
  code: ["Reason", "原因"],
  note: ["Note", "备注"],
  verdict: ["Verdict", "结论"],
  counts: ["Counts", "数量"],
  ready: ["Ready", "就绪"],
  notReady: ["Not ready", "未就绪"],
  unknown: ["Unknown", "未知"],
  since: ["Last tag", "上次的标记"],
  // People and stations
  role: ["Role", "角色"],
  token: ["Token", "令牌"],
  force: ["Take over", "强制接管"],
  view: ["View", "视图"],
  camera: ["Camera", "相机"],
  headingDeg: ["Heading", "朝向"],
  pitchDeg: ["Pitch", "俯仰角"],
  target: ["Target", "目标"],
  targetCm: ["Target", "目标"],
  distanceCm: ["Distance", "距离"],
  colorBy: ["Colour by", "着色方式"],
  selectedId: ["Selected drone", "选中的无人机"],
  director: ["Director", "导播"],
  shot: ["Shot", "镜头"],
  subject: ["Subject", "拍摄对象"],
  rules: ["Rules", "规则"],
  kiosk: ["Kiosk", "展示模式"],
  except: ["Stations left out", "排除的工作站"],
  status: ["Status", "状态"],
  offset: ["Start of the page", "起始位置"],
  limit: ["Length of the page", "每页数量"],
  before: ["Before entry", "起始条目"],
  ingest: ["Receiver", "接收端"],
  source: ["Source", "来源"],
  to: ["Recipient", "接收人"],
  byS: ["Time shift", "时间位移"],
  frames: ["Frames", "帧数"],
  id: ["Id", "编号"],
};

const WHOLE_REQUEST = { en: "The request", zh: "请求" };
const AXIS = /^[xyz]$/;
/** By the end of a field's name; the first that fits. `Cm` and `M` are lengths. */
const UNITS = Object.entries({
  DegPerS: "°/s",
  Mps2: " m/s²",
  Mps: " m/s",
  Deg: "°",
  itude: "°",
  Hz: " Hz",
  Px: " px",
  V: " V",
  S: " s",
});

/** A validation message's parameters as people read them: `localOriginCm.x` and 1e7 become "Local origin" and "100 km". */
export function withFieldLabel(params: CodedMessage["params"], language: Language): CodedMessage["params"] {
  const field = String(params.field ?? "");
  const bounds = ["minimum", "maximum"].map((bound) => [bound, fieldQuantity(field, Number(params[bound]))]);
  return { ...params, ...Object.fromEntries(bounds), field: fieldLabel(field, language) };
}

/** `fences[0].ceilingM` is "Fence 1 › Ceiling". */
export function fieldLabel(path: string, language: Language): string {
  const labels = stepsOf(path).map((step) => labelOf(step, language));
  // A path with unknown names is one in the user's own file, and is what they must look for there.
  return labels.includes(undefined) ? path : labels.join(" › ") || WHOLE_REQUEST[language];
}

/** A value of a field, with its unit. */
export function fieldQuantity(path: string, value: number): string {
  const name = stepsOf(path).at(-1)?.split("[")[0] ?? "";
  if (name.endsWith("Cm")) return fieldQuantity("M", value / 100);
  if (name.endsWith("M")) return Math.abs(value) >= 10_000 ? `${value / 1000} km` : `${value} m`;
  return `${value}${UNITS.find(([ending]) => name.endsWith(ending))?.[1] ?? ""}`;
}

function stepsOf(path: string): string[] {
  return path.split(".").filter((step) => step !== "" && !AXIS.test(step));
}

function labelOf(step: string, language: Language): string | undefined {
  const [name, index] = step.split(/[[\]]/);
  if (!Object.hasOwn(FIELD_LABELS, name)) return undefined;
  const label = FIELD_LABELS[name][language === "en" ? 0 : 1];
  return index === undefined ? label : `${label} ${Number(index) + 1}`;
}
