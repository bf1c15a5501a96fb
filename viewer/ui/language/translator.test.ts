import { expect, test } from "vitest";
import { translator } from "./server-zh/catalogue.ts";

test.each([
  ["No show is loaded. Load one with PUT /transport.", "尚未加载表演。请从“表演库”或用 PUT /transport 加载。"],
  ["rate is 9. Give a number from 0.1 to 4.", "播放速率为 9。请输入 0.1 至 4 的数字。"],
  ["fences[0].name is missing. Give a text.", "缺少 fences[0].name。请输入文本。"],
  ["a.zip: It is damaged in the ZIP (its checksum is wrong).", "a.zip：它在 ZIP 中已损坏（校验和不符）。"],
  ["show.json: swarm.drones is not a list.", "show.json：swarm.drones 不是列表。"],
  ["a.vviz: version is missing.", "a.vviz：缺少 version。"],
  ["Line 3: slot 5 is listed already (Line 2).", "第 3 行：机位 5 已经列出（第 2 行）。"],
  [
    "a.json: Track 0, drone 7, curve z, key 2: timeS is missing.",
    "a.json：轨道 0，无人机 7，曲线 z，关键帧 2：缺少 timeS。",
  ],
  ["Dropped 1,200 points without a time.", "已丢弃没有时间的 1,200 个点。"],
  ["This needs the role admin, and Ann has viewer.", "此操作需要管理员角色，而 Ann 是观看者。"],
  [
    'Track 0 ("A"), drone 7, curve z, key 2: value is "x". Give a number from -5 to 5 (centimetres).',
    '轨道 0（"A"），无人机 7，曲线 z，关键帧 2：value 的值为 "x"。请输入 -5 至 5（厘米）的数字。',
  ],
])("joined sentences and nested reasons are translated: %s", (english, chinese) => {
  expect(translator.translate(english)).toBe(chinese);
});

test.each([
  ["Drone 1.csv, line 4: This row never ends.", "Drone 1.csv 第 4 行：此行没有结束。"],
  ["Track 1. Love is all $&.gpx: It is empty.", "Track 1. Love is all $&.gpx：内容为空。"],
  ['"It is empty. <b>{0}" is still being recorded.', "“It is empty. <b>{0}”仍在录制。"],
  ['a.csv: Drone "Drone is 1" goes back from 2 s to 1 s.', 'a.csv：无人机 "Drone is 1" 的时间从 2 秒倒退到 1 秒。'],
  ["Drone Team A made this binding.", "此绑定由 Drone Team A 创建。"],
  ["It lacks its tiles: Track 1, all is well.glb and 3 more.", "缺少瓦片：Track 1, all is well.glb，另有 3 个。"],
  ["The venue uses St. Mary.glb as models[0].", "场景正将 St. Mary.glb 用作 models[0]。"],
])("users' text stays as it is: %s", (english, chinese) => {
  expect(translator.translate(english)).toBe(chinese);
});

test("a sentence that is not known stays English, beside those that are", () => {
  expect(translator.translate("Request body is too large")).toBe("Request body is too large");
  expect(translator.translate("The moon is made of cheese. Export it again.")).toBe(
    "The moon is made of cheese. 请重新导出。",
  );
});

test.each(["a is b: ", '"\\', "Drone ", ". ", ", key "])("a flood of %j ends, with nothing lost", (piece) => {
  for (const times of [400, 400_000]) {
    const flood = `${piece.repeat(times)}END`;
    expect(translator.translate(flood)).toContain("END");
  }
});
