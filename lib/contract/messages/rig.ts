import { defineMessages } from "./define-messages.ts";

/** The site's lighting rig, and its patch. */
export const rigMessages = defineMessages({
  noRig: {
    en: "This site has no rig. Import an MVR file, or add fixtures.",
    zh: "该场地没有灯光系统。请导入 MVR 文件或添加灯具。",
  },
  siteHasRig: {
    en: "This site has a rig of its own. Remove that first, or switch to another site.",
    zh: "该场地已有灯光系统。请先将其清除，或切换到其他场地。",
  },
  noSuchFixture: {
    en: "That fixture is no longer there. Choose another.",
    zh: "该灯具已不存在。请选择其他灯具。",
    api: "There is no fixture {id}. GET /rig lists them.",
  },
  noSuchProfile: {
    en: "The rig has no profile {profile}. Import its GDTF file, or choose one of {profiles}.",
    zh: "没有灯库 {profile}。请导入其 GDTF 文件，或从以下灯库中选择：{profiles}。",
  },
  noSuchProfileMode: {
    en: "{profile} has no mode {mode}. Choose one of {modes}.",
    zh: "{profile} 没有模式 {mode}。请从以下模式中选择：{modes}。",
  },
  noSuchDmxBreak: {
    en: "{fixture} has {count} {count:address|addresses} in this mode. Choose a break up to {count}.",
    zh: "{fixture} 在此模式下有 {count} 个地址。请选择不大于 {count} 的地址段。",
  },
  profileNotInUse: {
    en: "No fixture has the profile {profile}. Choose one that is in use.",
    zh: "没有灯具使用灯库 {profile}。请选择正在使用的灯库。",
  },
  profileInUse: {
    en: "{count} {count:fixture has|fixtures have} the profile {profile}. Replace it with another first.",
    zh: "有 {count} 台灯具使用灯库 {profile}。请先将其替换为其他灯库。",
  },
  profileNotImported: {
    en: "The rig has no imported profile {profile}. Choose one that came from a file.",
    zh: "没有已导入的灯库 {profile}。请选择从文件导入的灯库。",
  },
  patchNeedsBoth: {
    en: "Give both a universe and an address.",
    zh: "请同时填写 Universe 和地址。",
  },
  addressTooHigh: {
    en: "{fixture} takes {slots} slots, so from {address} it would run past slot 512. Give an address up to {highest}.",
    zh: "{fixture} 占用 {slots} 个通道，从 {address} 开始会超出第 512 通道。请填写不大于 {highest} 的地址。",
  },
  fixtureSpansUniverses: {
    en: "{fixture} takes {slots} slots, which is more than a universe. Patch each of its breaks by itself.",
    zh: "{fixture} 占用 {slots} 个通道，超过一个 Universe。请分别配接每个地址段。",
  },
  rigNewer: {
    en: "A newer version of Swarmstage stored this rig. Update this one, or import the MVR file again.",
    zh: "该灯光系统由更新版本的 Swarmstage 存储。请升级本程序，或重新导入 MVR 文件。",
  },
  runPastLastUniverse: {
    en: "The fixtures would run past the last universe. Start at a lower one.",
    zh: "这些灯具会超出最后一个 Universe。请从更小的编号开始。",
  },
  footprintUnknown: {
    en: "It is not known how many slots {fixture} takes. Give it a profile and a mode first.",
    zh: "无法得知 {fixture} 占用多少通道。请先为其指定灯库和模式。",
  },
  rigFull: {
    en: "A rig may have {fixtures:grouped} fixtures, with {parts:grouped} parts in all. Delete some, or use simpler profiles.",
    zh: "灯光系统最多可有 {fixtures:grouped} 台灯具，共 {parts:grouped} 个部件。请删除一些，或改用更简单的灯库。",
  },
  rigUploadTooLarge: {
    en: "A lighting file may have {most}. Export it again without the venue's meshes and textures.",
    zh: "灯光文件最大为 {most}。请去掉场馆模型和贴图后重新导出。",
  },
  rigCopyDamaged: {
    en: "The stored copy of the rig is missing or damaged. Import its MVR file again, or remove the rig.",
    zh: "已存储的灯光系统丢失或损坏。请重新导入 MVR 文件，或清除灯光系统。",
  },
  noSuchRigFile: {
    en: "The rig has changed since. Read it again.",
    zh: "灯光系统已更改。请重新读取。",
  },
  siteFileLacksRig: {
    en: "Its copy of the rig is missing or damaged. Export the site again, and copy the whole file.",
    zh: "其中的灯光系统丢失或损坏。请重新导出该场地，并完整复制文件。",
  },
  fixturesOverlap: {
    en: "{count} fixtures share slots, so the desk cannot drive them apart: {fixtures}.",
    zh: "{count} 台灯具的通道重叠，控台无法分别控制：{fixtures}。",
  },
  fixturesPastEnd: {
    en: "{count} {count:fixture runs|fixtures run} past slot 512: {fixtures}. Give a lower address.",
    zh: "{count} 台灯具超出第 512 通道：{fixtures}。请改用更小的地址。",
  },
  fixturesUnpatched: {
    en: "{count} {count:fixture is|fixtures are} not patched, and will stay dark.",
    zh: "{count} 台灯具未配接，不会点亮。",
  },
  fixturesWithoutProfile: {
    en: "{count} {count:fixture has|fixtures have} a stub profile, or a missing profile or mode, and will stay dark. Import the makers' GDTF files, and replace {profiles}.",
    zh: "{count} 台灯具使用占位灯库，或缺少灯库或模式，不会点亮。请导入厂家的 GDTF 文件并替换：{profiles}。",
  },
});
