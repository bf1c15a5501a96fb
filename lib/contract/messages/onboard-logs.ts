import { defineMessages, type Wording } from "./define-messages.ts";

/** Reading an aircraft's own log: what was cut, damaged, skipped or missing. */
export const onboardLogMessages = defineMessages({
  onboardEmpty: {
    en: "The log holds no readable record of a flight. Download it from the aircraft again.",
    zh: "日志中没有可读取的飞行记录。请从飞行器重新下载。",
  },
  onboardUnrecognised: {
    en: "This is not an ArduPilot or PX4 log, or its beginning is lost. Use the .bin or .ulg file from the aircraft.",
    zh: "这不是 ArduPilot 或 PX4 日志，或其开头已丢失。请使用飞行器上的 .bin 或 .ulg 文件。",
  },
  onboardNewerFormat: {
    en: "The log uses a newer ULog format, which this version cannot read. Update Swarmstage.",
    zh: "日志使用了较新的 ULog 格式，当前版本无法读取。请更新 Swarmstage。",
  },
  onboardCut: {
    en: "The log ends in the middle of a record, as it does when power is cut. All before that was read.",
    zh: "日志在一条记录的中途结束，断电时即会如此。此前的内容均已读取。",
  },
  onboardDamagedBytes: {
    en: "Skipped {bytes:grouped} damaged {bytes:byte|bytes} in {places:grouped} {places:place|places}. Values near the damage may be wrong.",
    zh: "已跳过 {places:grouped} 处共 {bytes:grouped} 个损坏的字节。损坏处附近的数值可能有误。",
  },
  onboardDamagedLines: {
    en: "Skipped {count:grouped} unreadable {count:line|lines}, beginning with line {line}.",
    zh: "已跳过 {count:grouped} 个无法读取的行，首个为第 {line} 行。",
  },
  onboardDropouts: {
    en: "The aircraft could not write its log for {ms:grouped} ms in all.",
    zh: "飞行器累计有 {ms:grouped} 毫秒未能写入日志。",
  },
  onboardStrayTimes: {
    en: "Skipped {count:grouped} {count:record|records} with a time far from those around it.",
    zh: "已跳过 {count:grouped} 条时间与前后相差过大的记录。",
  },
  onboardStrayPositions: {
    en: "Skipped {count:grouped} impossible {count:position|positions}.",
    zh: "已跳过 {count:grouped} 个不可能的位置。",
  },
  onboardBoots: {
    en: "The autopilot's clock starts {count} times in this log. Each part has its own GPS time.",
    zh: "飞控时钟在此日志中启动了 {count} 次。各部分使用各自的 GPS 时间。",
  },
  onboardGaps: {
    en: "Positions are missing {count:grouped} {count:time|times}, for up to {longestS:grouped} s. The log may hold several flights.",
    zh: "位置缺失 {count:grouped} 次，最长 {longestS:grouped} 秒。日志可能包含多次飞行。",
  },
  onboardNoPositions: { en: "The log has no GPS position.", zh: "日志中没有 GPS 位置。" },
  onboardNoUtc: { en: "The log has no GPS time, so its date is unknown.", zh: "日志中没有 GPS 时间，因此日期未知。" },
  onboardUtcUncertain: {
    en: "GPS time and the autopilot's clock drift apart in this log, so its times may be off by {seconds:grouped} s.",
    zh: "此日志中 GPS 时间与飞控时钟不一致，时间可能偏差 {seconds:grouped} 秒。",
  },
  onboardNoSystemId: { en: "The log does not give the aircraft's system id.", zh: "日志未给出飞行器的系统 ID。" },
  onboardTooManyMessages: {
    en: "Left out the last {count:grouped} {count:message|messages}, beyond the first {most:grouped}.",
    zh: "已略去前 {most:grouped} 条之后的 {count:grouped} 条消息。",
  },
});

function casesOf(table: Record<number, readonly [en: string, zh: string]>): Record<string, Wording> {
  return Object.fromEntries(Object.entries(table).map(([number, [en, zh]]) => [number, { en, zh }]));
}

/** What ArduPilot logs as numbers, in words. */
export const onboardRecordMessages = defineMessages({
  onboardMode: { en: "Mode {mode}", zh: "模式 {mode}" },
  onboardModeBecause: { en: "Mode {mode} ({reason})", zh: "模式 {mode}（{reason}）" },
  onboardModeReason: {
    en: "reason {reason}",
    zh: "原因 {reason}",
    by: "reason",
    // biome-ignore format: a table of words
    cases: casesOf({
      1: ["by RC", "由遥控器切换"], 2: ["by the ground station", "由地面站切换"], 3: ["RC failsafe", "遥控失效保护"],
      4: ["battery failsafe", "电池失效保护"], 5: ["ground link failsafe", "地面链路失效保护"],
      6: ["estimator failsafe", "估计器失效保护"], 7: ["GPS glitch", "GPS 跳变"], 8: ["end of the mission", "任务结束"],
      10: ["fence breached", "越出围栏"], 19: ["crash", "坠机"], 25: ["failsafe", "失效保护"], 26: ["start-up", "启动"],
    }),
  },
  onboardSubsystem: {
    en: "Subsystem {subsystem}",
    zh: "子系统 {subsystem}",
    by: "subsystem",
    // biome-ignore format: a table of words
    cases: casesOf({
      1: ["Main loop", "主循环"], 2: ["Radio", "遥控接收机"], 3: ["Compass", "罗盘"], 5: ["RC failsafe", "遥控失效保护"],
      6: ["Battery failsafe", "电池失效保护"], 7: ["GPS failsafe", "GPS 失效保护"],
      8: ["Ground link failsafe", "地面链路失效保护"], 9: ["Fence breach", "越出围栏"], 11: ["GPS", "GPS"],
      12: ["Crash check", "坠机检测"], 15: ["Parachute", "降落伞"], 16: ["Estimator check", "估计器检查"],
      17: ["Estimator failsafe", "估计器失效保护"], 18: ["Barometer", "气压计"], 19: ["CPU", "CPU"],
      22: ["Navigation", "导航"], 25: ["Thrust loss", "推力损失"], 26: ["Sensor failsafe", "传感器失效保护"],
      29: ["Vibration failsafe", "振动失效保护"], 30: ["Internal error", "内部错误"], 31: ["Dead reckoning", "航位推算"],
    }),
  },
  onboardError: { en: "{subsystem}: fault, code {error}", zh: "{subsystem}：故障，代码 {error}" },
  onboardErrorCleared: { en: "{subsystem}: cleared", zh: "{subsystem}：已解除" },
  onboardModeRefused: { en: "Refused to change to mode number {mode}", zh: "拒绝切换到 {mode} 号模式" },
  onboardEstimatorSwitched: { en: "Switched to estimator {core}", zh: "已切换到估计器 {core}" },
  onboardEvent: {
    en: "Event {event}",
    zh: "事件 {event}",
    by: "event",
    // biome-ignore format: a table of words
    cases: casesOf({
      10: ["Armed", "已解锁"], 11: ["Disarmed", "已上锁"], 15: ["Auto-armed", "已自动解锁"],
      17: ["Perhaps landed", "可能已降落"], 18: ["Landed", "已降落"], 19: ["GPS lost", "GPS 丢失"],
      25: ["Home set", "已设置返航点"], 28: ["Left the ground", "已离地"], 41: ["Fence on", "围栏已开启"],
      42: ["Fence off", "围栏已关闭"], 51: ["Parachute released", "降落伞已打开"],
      54: ["Emergency motor stop", "电机紧急停转"], 56: ["Motor interlock off", "电机联锁已关闭"],
      57: ["Motor interlock on", "电机联锁已开启"], 60: ["Altitude reset", "高度已重置"], 62: ["Yaw reset", "航向已重置"],
      67: ["GPS receiver switched", "已切换 GPS 接收机"], 248: ["Show started by RC", "由遥控器启动表演"],
      249: ["Collective return by RC", "由遥控器触发集体返航"],
    }),
  },
  onboardShowEvent: {
    en: "Show event {type} ended with result {result}",
    zh: "表演事件 {type} 的结果为 {result}",
    by: "result",
    cases: casesOf({
      0: ["Show event {type} done", "表演事件 {type} 已执行"],
      1: ["Show event {type} failed", "表演事件 {type} 失败"],
      2: ["Show event {type} is not supported", "不支持表演事件 {type}"],
      3: ["Show event {type} skipped as unsafe", "表演事件 {type} 因不安全而跳过"],
      4: ["Show event {type} skipped as too late", "表演事件 {type} 因过迟而跳过"],
    }),
  },
});
