// Why an aircraft is not ready. A code is for good, but its place is not: codes travel as text.

/** Not imported, since messages are worded from these reasons. */
type Language = "en" | "zh";

/** `error` makes an aircraft's state `fault`, `warning` makes it `warning`, and `info` says what is `unknown`. */
export type ReasonSeverity = "error" | "warning" | "info";

export interface Reason {
  severity: ReasonSeverity;
  /** Short enough for a table's cell. */
  label: Record<Language, string>;
  /** What is wrong, and the remedy. */
  detail: Record<Language, string>;
}

type Texts = readonly [labelEn: string, labelZh: string, detailEn: string, detailZh: string];

export function reasonsOf<Code extends string>(
  severity: ReasonSeverity,
  table: Record<Code, Texts>,
): Record<Code, Reason> {
  const entries = Object.entries<Texts>(table).map(([code, [labelEn, labelZh, en, zh]]) => [
    code,
    { severity, label: { en: labelEn, zh: labelZh }, detail: { en, zh } },
  ]);
  return Object.fromEntries(entries);
}

// biome-ignore format: a table of words
const FAULTS = reasonsOf("error", {
  batteryCritical: ["Battery critical", "电量严重不足",
    "The battery is critically low. Replace it; in flight, tell the pilot.",
    "电池电量严重不足。请更换电池；若在飞行中，请通知飞手。"],
  failsafe: ["Failsafe", "失效保护",
    "The autopilot is in a failsafe. Its messages say which.",
    "飞控已进入失效保护。具体原因见其消息。"],
  errorStage: ["Show error", "表演出错",
    "The show firmware is in its error stage. Read its messages, then restart it.",
    "表演固件处于错误阶段。请查看其消息，然后重启。"],
  crashed: ["Crashed", "已坠机",
    "It has crashed, or its flight was terminated. Find it and inspect it.",
    "飞行器已坠机或飞行已被终止。请找到并检查。"],
  rebootedInFlight: ["Rebooted in flight", "空中重启",
    "It rebooted in flight, and may have fallen. Find it and inspect it.",
    "飞行器在空中重启，可能已坠落。请找到并检查。"],
  unplannedLanding: ["Unplanned landing", "计划外降落",
    "It left the show to land, or its motors stopped in the air. Find it and inspect it.",
    "飞行器脱离表演降落，或电机在空中停转。请找到并检查。"],
  noFix: ["No GPS fix", "未定位",
    "It has no GPS fix. Give it a clear view of the sky, and check its receiver.",
    "没有 GPS 定位。请置于开阔处，并检查接收机。"],
  fenceBreached: ["Outside geofence", "越出围栏",
    "It is outside its geofence. Check where it is, and the fence that it was given.",
    "飞行器在地理围栏之外。请检查其位置及所设围栏。"],
  batteryFault: ["Battery fault", "电池故障",
    "The autopilot reports a battery fault or failsafe. Replace the battery.",
    "飞控报告电池故障或电池失效保护。请更换电池。"],
  compassFault: ["Compass failed", "罗盘故障",
    "The compass has failed. Move it away from metal, then calibrate the compass.",
    "罗盘故障。请远离金属物体后校准罗盘。"],
  gyroscopeFault: ["Gyroscope failed", "陀螺仪故障",
    "A gyroscope has failed. Restart it while it stands still.",
    "陀螺仪故障。请在静止状态下重启。"],
  accelerometerFault: ["Accelerometer failed", "加速度计故障",
    "An accelerometer has failed. Calibrate it, or use a spare.",
    "加速度计故障。请校准或换用备机。"],
  barometerFault: ["Barometer failed", "气压计故障",
    "The barometer has failed. Restart it, or use a spare.",
    "气压计故障。请重启或换用备机。"],
  gpsFault: ["GPS failed", "GPS 故障",
    "The GPS receiver is not healthy. Check it and its cable.",
    "GPS 接收机异常。请检查接收机及其线缆。"],
  motorFault: ["Motor fault", "电机故障",
    "A motor or its controller reports a fault. Use a spare.",
    "电机或电调报告故障。请换用备机。"],
  sensorFault: ["Sensor failed", "传感器故障",
    "Another sensor or controller has failed. Its telemetry says which.",
    "其他传感器或控制器故障。详见其遥测数据。"],
  estimatorFault: ["Position estimate bad", "位置估计失效",
    "The autopilot cannot trust its position or attitude. Let it settle, or restart it.",
    "飞控无法确定位置或姿态。请等待其稳定，或重启。"],
  vibrationSevere: ["Severe vibration", "振动严重",
    "It vibrates too much to hold its position. Check its propellers and frame.",
    "振动过大，无法保持位置。请检查桨叶和机架。"],
  noShow: ["No show file", "无表演文件",
    "It has no show file. Upload the show from the ground station.",
    "没有表演文件。请从地面站上传。"],
  noOrigin: ["No show origin", "未设表演原点",
    "The show's origin or orientation is not set. Upload the show again.",
    "未设置表演原点或朝向。请重新上传表演。"],
  preArmFailing: ["Pre-arm checks fail", "解锁检查未通过",
    "Its pre-arm checks fail, so it will not arm. Its messages say why.",
    "解锁前检查未通过，无法解锁。原因见其消息。"],
  signalBad: ["Bad signal", "信号很差",
    "Its radio signal is bad. Check the antennas and the access point.",
    "无线信号很差。请检查天线和接入点。"],
  otherError: ["Other error", "其他错误",
    "It reports another error. Look up its error codes in the ground station.",
    "飞行器报告了其他错误。请在地面站查看其错误码。"],
});

// biome-ignore format: a table of words
const WARNINGS = reasonsOf("warning", {
  batteryLow: ["Battery low", "电量低",
    "The battery is low. Replace it before the flight.",
    "电池电量低。请在起飞前更换。"],
  noGeofence: ["No geofence", "无地理围栏",
    "Its geofence is off. Upload one from the ground station.",
    "地理围栏未启用。请从地面站上传。"],
  fenceWarning: ["Geofence warning", "围栏警告",
    "It warns of its geofence, or its show does not fit inside. Check the fence and where it stands.",
    "飞行器发出围栏警告，或其表演超出围栏。请检查围栏及其位置。"],
  misplaced: ["Off take-off point", "偏离起飞点",
    "It says that it is not on its take-off point. Move it there.",
    "飞行器报告不在起飞点上。请将其移到起飞点。"],
  offCourse: ["Off course", "偏离航线",
    "It says that it is away from its planned position. Tell the pilot.",
    "飞行器报告已偏离计划位置。请通知飞手。"],
  poorFix: ["Poor GPS fix", "定位精度不足",
    "Its kind of GPS fix is not precise enough. Wait, or check the RTK corrections.",
    "定位类型精度不足。请等待，或检查 RTK 差分数据。"],
  fewSatellites: ["Poor sky view", "卫星条件差",
    "It has too few satellites, or too high an HDOP. Give it a clear view of the sky.",
    "卫星数过少或水平精度因子过高。请置于开阔处。"],
  rtkStopped: ["No RTK corrections", "RTK 差分中断",
    "Its RTK corrections have stopped. Check the base station and its link.",
    "RTK 差分数据已中断。请检查基站及其链路。"],
  clockUnset: ["No GPS time", "时间未同步",
    "Its clock is not synchronised, so it cannot start on time. Wait for GPS time.",
    "时钟未同步，无法准时开始。请等待 GPS 授时。"],
  notInShowMode: ["Not in show mode", "未进入表演模式",
    "It is not in show mode, so it will not start. Switch it from the ground station.",
    "未进入表演模式，不会起飞。请从地面站切换。"],
  notAuthorised: ["Not authorised", "未授权起飞",
    "Its start is less than a minute away, or past, and is not authorised. Authorise it from the ground station.",
    "距开始不足一分钟或已过开始时间，但尚未授权。请从地面站授权。"],
  lightsOnly: ["Lights only", "仅灯光",
    "It is authorised for lights only, and will not take off. Change that in the ground station.",
    "仅授权灯光，不会起飞。请在地面站更改授权。"],
  motorsBlocked: ["Safety switch on", "安全开关未解除",
    "The safety switch blocks its motors. Release it.",
    "安全开关锁定了电机。请解除。"],
  notStarted: ["Starting or asleep", "启动中或休眠",
    "It is starting up, calibrating or asleep. Wait, or wake it.",
    "飞行器正在启动、校准或休眠。请等待或将其唤醒。"],
  preArmOff: ["Pre-arm checks off", "解锁检查已关闭",
    "Its pre-arm checks are switched off. Switch them on.",
    "解锁前检查已关闭。请将其开启。"],
  preArmPending: ["Pre-arm not passed", "解锁检查待通过",
    "Its pre-arm checks are still running, or gave a warning. Wait, or read its messages.",
    "解锁前检查仍在进行或有警告。请等待，或查看其消息。"],
  estimatorWarning: ["Sensors disagree", "传感器不一致",
    "Its sensors disagree on its position or heading. Let it settle, away from metal.",
    "各传感器的位置或航向不一致。请远离金属物体，等待其稳定。"],
  vibrationHigh: ["High vibration", "振动偏大",
    "It vibrates strongly. Check its propellers and frame.",
    "振动偏大。请检查桨叶和机架。"],
  signalWeak: ["Weak signal", "信号弱",
    "Its radio signal is weak. Check the antennas and the access point.",
    "无线信号弱。请检查天线和接入点。"],
  rcLost: ["RC link lost", "遥控信号丢失",
    "It has lost the remote control. Switch the transmitter on.",
    "遥控信号丢失。请打开遥控器。"],
  alarmStands: ["Alarm not acknowledged", "警报未确认",
    "It raised an alarm in flight that nobody has acknowledged. Check the aircraft, then acknowledge the alarm.",
    "它在飞行中触发的警报尚未确认。请检查飞行器，然后确认警报。"],
  otherWarning: ["Other warning", "其他警告",
    "It reports another warning. Look up its error codes in the ground station.",
    "飞行器报告了其他警告。请在地面站查看其错误码。"],
});

// biome-ignore format: a table of words
const UNKNOWNS = reasonsOf("info", {
  silent: ["Not heard", "无信号",
    "It has not been heard lately. Check its power and its link.",
    "近期没有收到其数据。请检查电源和链路。"],
  batteryUnknown: ["Battery unknown", "电量未知",
    "It has not lately reported a voltage, or a percentage that can be trusted. Check its battery monitor and telemetry.",
    "近期未报告电压或可信的电量。请检查电池监测和遥测设置。"],
  cellsUnknown: ["Cell count unknown", "电芯数未知",
    "Its voltage may be that of a flat pack with more cells, or does not fit the number that is set. Set the right number in the settings.",
    "该电压可能来自电芯更多但已耗尽的电池，或与所设电芯数不符。请在设置中填写正确的电芯数。"],
  fixUnknown: ["GPS fix unknown", "定位状态未知",
    "It has not lately reported its GPS fix. Check its telemetry.",
    "近期未报告定位状态。请检查遥测设置。"],
  statusUnknown: ["Status unknown", "状态未知",
    "Its heartbeat, sensor status or show status has not come lately. Check that all its telemetry is forwarded.",
    "近期未收到其心跳、传感器状态或表演状态。请确认遥测数据已全部转发。"],
});

export const REASONS = { ...FAULTS, ...WARNINGS, ...UNKNOWNS };
export type ReasonCode = keyof typeof REASONS;
/** The worst first. */
export const REASON_CODES = Object.keys(REASONS) as ReasonCode[];

/** A code from a newer version is shown as it is, and counts as a warning. */
export function reasonOf(code: string): Reason {
  if (Object.hasOwn(REASONS, code)) return REASONS[code as ReasonCode];
  return { severity: "warning", label: { en: code, zh: code }, detail: { en: code, zh: code } };
}
