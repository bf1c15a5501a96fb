import { defineStrings } from "../../language/strings.ts";

/** Each action's pattern, where `*` is one part of the path, and its words in English and Chinese. The first fit wins. */
const ACTIONS: [pattern: string, en: string, zh: string][] = [
  ["POST /session", "Sign in", "登录"],
  ["DELETE /session", "Sign out", "退出登录"],
  ["POST /tokens", "Make a token", "创建令牌"],
  ["DELETE /tokens/*", "Revoke a token", "吊销令牌"],
  ["PUT /hold", "Hold the transport", "取得播放控制权"],
  ["POST /hold/ask", "Ask for the transport", "请求播放控制权"],
  ["DELETE /hold", "Give up the transport", "放弃播放控制权"],
  ["PUT /lock", "Lock the show", "锁定表演"],
  ["DELETE /lock", "Unlock the show", "解锁表演"],
  ["PUT /transport", "Load or unload a show", "加载或卸载表演"],
  ["PATCH /transport", "Change the playback", "更改播放方式"],
  ["POST /transport/play", "Play", "播放"],
  ["POST /transport/pause", "Pause", "暂停"],
  ["POST /transport/stop", "Stop", "停止"],
  ["POST /transport/seek", "Move the playhead", "移动播放头"],
  ["POST /transport/step", "Step by frames", "逐帧移动"],
  ["POST /transport/nudge", "Nudge the clock", "微调时钟"],
  ["POST /transport/cue", "Go to a cue", "跳转到提示点"],
  ["PATCH /config", "Change settings", "更改设置"],
  ["PUT /anchor", "Set the anchor", "设置锚点"],
  ["POST /anchor/from-first-drone", "Set the anchor from a drone", "按无人机设置锚点"],
  ["POST /anchor/from-parked-fleet", "Set the ground from the parked fleet", "按停放的机群设置地面高度"],
  ["DELETE /services/*", "Retire a service", "停用服务"],
  ["DELETE /anchor", "Reset the anchor", "重置锚点"],
  ["PATCH /safety/limits", "Change the live limits", "更改实时限值"],
  ["PATCH /comparison", "Change the allowed deviation", "更改允许偏差"],
  ["DELETE /drones", "Clear the drones", "清除无人机"],
  ["POST /bindings", "Bind drones", "绑定无人机"],
  ["DELETE /bindings/*", "Release a binding", "解除绑定"],
  ["POST /recordings", "Start recording", "开始录制"],
  ["POST /recordings/*/stop", "Stop recording", "停止录制"],
  ["POST /problems/*/acknowledge", "Acknowledge a problem", "确认问题"],
  ["POST /shows", "Make a show", "新建表演"],
  ["POST /shows/import", "Import a show", "导入表演"],
  ["DELETE /shows/*", "Delete a show", "删除表演"],
  ["POST /shows/*/check", "Check a show", "检查表演"],
  ["POST /shows/*/drop-zone", "Compute a drop zone", "计算坠落区"],
  ["DELETE /shows/*/drop-zone", "Take a drop zone out of the report", "从报告中移除坠落区"],
  ["POST /rehearsal", "Start a rehearsal", "开始彩排"],
  ["DELETE /rehearsal", "End the rehearsal", "结束彩排"],
  ["PATCH /simulator", "Change the simulated conditions", "更改仿真条件"],
  ["POST /simulator/failures", "Simulate a failure", "模拟故障"],
  ["DELETE /simulator/failures/*", "Remove a simulated failure", "移除模拟故障"],
  ["POST /routes", "Make a route from a GPS track", "由 GPS 轨迹生成航线"],
  ["POST /shows/*/bake", "Turn a recording into curves", "将录制转为曲线"],
  ["* /shows/**", "Edit a show", "编辑表演"],
];

const FORMS = ACTIONS.map(
  ([pattern]) => new RegExp(`^${pattern.replace(/\*+/g, (stars) => (stars === "*" ? "[^/]+" : ".+"))}$`),
);

/** An action that has no words is shown as it was logged. */
function actionIn(column: 1 | 2): (action: string) => string {
  return (action) => ACTIONS[FORMS.findIndex((form) => form.test(action))]?.[column] ?? action;
}

export const strings = defineStrings(
  {
    action: actionIn(1),
    filter: "Filter by name or action",
    onlyRefused: "Only what was refused or failed",
    refused: "Refused",
    failed: "Failed",
    empty: "Nothing has been done yet. Every command will be listed here.",
    noMatch: (count: string) => `None of the latest ${count} entries fits the filter.`,
    older: "Show older",
  },
  {
    action: actionIn(2),
    filter: "按名称或操作筛选",
    onlyRefused: "仅显示被拒绝或失败的操作",
    refused: "已拒绝",
    failed: "失败",
    empty: "还没有任何操作。每条命令都会列在这里。",
    noMatch: (count) => `最近 ${count} 条记录中没有符合筛选条件的。`,
    older: "显示更早的记录",
  },
);
