import { defineMessages } from "./define-messages.ts";

/** Shows and their edits, audio, exports, bakes and checks. */
export const libraryMessages = defineMessages({
  noSuchShow: {
    en: "That show is not in the library. It may have been deleted.",
    zh: "表演库中没有该表演，它可能已被删除。",
    api: 'There is no show "{id}". GET /shows lists them.',
  },
  noSuchCurveShow: {
    en: "That show of curves is not in the library. It may have been deleted.",
    zh: "表演库中没有该曲线表演，它可能已被删除。",
    api: 'There is no show of curves "{id}". GET /shows lists them.',
  },
  showRevisionStale: {
    en: "Someone else changed this show first, so your change was not saved. Look at theirs, then try again.",
    zh: "其他人已先修改了此表演，您的更改未保存。请查看对方的更改后重试。",
    api: 'Someone else has changed "{name}": it is at revision {revision}, not {ifRevision}. Load it again, then repeat the edit.',
  },
  limitsRevisionStale: {
    en: "Someone else has changed these limits. Load them again, then repeat the change.",
    zh: "其他人已修改了这些限值。请重新加载后再次修改。",
  },
  showNeedsAnchor: {
    en: "A show with a GPS origin needs the stage's anchor, and there is none. Set the anchor, or place the show without an origin.",
    zh: "带 GPS 原点的表演需要舞台锚点，但目前没有锚点。请设置锚点，或不使用原点摆放表演。",
  },
  renumberBeyondLastId: {
    en: "A first id of {firstId} puts the last drone beyond id {lastId}. Give at most {most}.",
    zh: "起始编号为 {firstId} 时，最后一架无人机的编号将超过 {lastId}。起始编号最大为 {most}。",
    api: "{@firstId} is {firstId}, which puts the last drone beyond id {lastId}. Give at most {most}.",
  },
  renumberWhileArmed: {
    en: '"{name}" has sections that record. Turn that off, then renumber it.',
    zh: "“{name}”中有片段被设为录制。请先关闭录制，再重新编号。",
  },
  curveExportFormatUnknown: {
    en: 'A show of curves exports as json, skybrush-csv, vviz or kmz, not as "{format}".',
    zh: "曲线表演可导出为 json、skybrush-csv、vviz 或 kmz，不能导出为“{format}”。",
    api: 'format is "{format}". A show of curves exports as json, skybrush-csv, vviz or kmz.',
  },

  showHasNoAudio: {
    en: '"{name}" has no audio. Add some first.',
    zh: "“{name}”没有音频。请先添加。",
    api: '"{name}" has no audio. Give it some with PUT /shows/{id}/audio.',
  },
  audioKindUnknown: {
    en: "The file is not audio of a known kind. Give MP3, WAV, Ogg, FLAC, AAC or M4A.",
    zh: "该文件不是已知格式的音频。请提供 MP3、WAV、Ogg、FLAC、AAC 或 M4A。",
  },
  audioOfUnknownKindLeftOut: {
    en: "Its audio is not MP3, WAV, Ogg, FLAC, AAC or M4A, and was left out.",
    zh: "其音频不是 MP3、WAV、Ogg、FLAC、AAC 或 M4A，已忽略。",
  },

  newTrackLabel: { en: "The new track", zh: "新轨道" },
  noSuchShowTrack: {
    en: '"{name}" has no track {track}. Its tracks are numbered 0 to {last}.',
    zh: "“{name}”中没有轨道 {track}。其轨道序号为 0 至 {last}。",
  },
  showHasNoTracks: {
    en: '"{name}" has no track {track}. It has no tracks.',
    zh: "“{name}”中没有轨道 {track}。其中没有任何轨道。",
  },
  noSuchSection: {
    en: "{track} has no section for drone {droneId}. Add one first.",
    zh: "{track} 中没有无人机 {droneId} 的片段。请先添加。",
  },
  sectionExists: {
    en: "{track} already holds drone {droneId}. Edit its section, or use another track.",
    zh: "{track} 中已有无人机 {droneId}。请编辑其片段，或使用其他轨道。",
  },
  trackIndexOutOfRange: {
    en: "A track cannot go at position {index}. Give a whole number from 0 to {most}.",
    zh: "轨道不能放在位置 {index}。请输入 0 至 {most} 的整数。",
    api: "index is {index}. Give a whole number from 0 to {most}.",
  },
  trackLimitReached: {
    en: "A show may have {most} tracks. Remove one, or add to one.",
    zh: "一场表演最多有 {most} 条轨道。请删除一条，或添加到现有轨道中。",
  },
  newTrackRepeatsDrone: {
    en: "The new track has drone {droneId} twice. Merge its sections, or leave one out.",
    zh: "新轨道中无人机 {droneId} 出现了两次。请合并其片段，或去掉一个。",
  },
  editBodyMissing: { en: "The body is missing. Send the edit as JSON.", zh: "缺少请求内容。请以 JSON 发送编辑内容。" },
  editBodyNotJson: {
    en: "The edit is not JSON. Correct it, and send it again.",
    zh: "编辑内容不是 JSON。请修正后重新发送。",
    api: "The body is not JSON ({reason}). Correct it, and send it again.",
  },

  bakeNeedsRecording: {
    en: '"{name}" is curves already. Bake a recording.',
    zh: "“{name}”已经是曲线。请选择一个录制来烘焙。",
  },
  bakeTooLong: {
    en: "The recording lasts {durationS} s, and a show of curves at most {mostS} s. Play it as it is.",
    zh: "该录制长 {durationS} 秒，而曲线表演最长为 {mostS} 秒。请直接播放该录制。",
  },
  bakeTooManyKeys: {
    en: "The curves would have over {most} keys. Give larger tolerances.",
    zh: "曲线的关键帧将超过 {most} 个。请增大容差。",
  },
  bakeDarkensFarDrones: {
    en: "Drones are dark while they are over {reachKm} km from the origin ({count}).",
    zh: "有 {count} 架无人机在距原点超过 {reachKm} km 期间不亮灯。",
  },
  bakeHasNewFindings: {
    en: "Its check has findings that its recording's has not: curves are checked exactly, with no allowance for noise or for the tolerance.",
    zh: "其检查结果中有原录制所没有的违规项：曲线按精确值检查，不为噪声或容差留余量。",
  },

  dropZoneTerrainUnknown: {
    en: "The venue's terrain could not be read. Start the control service, then find the drop zone again.",
    zh: "无法读取场地地形。请启动 control 服务，然后重新计算坠落区。",
  },
  checkOutOfMemory: {
    en: "Checking the show takes more memory than there is. Ask for fewer findings, or split the show.",
    zh: "内存不足，无法检查该表演。请减少要列出的问题数量，或拆分表演。",
  },
  importOutOfMemory: {
    en: "Reading the file takes more memory than there is. Split the show.",
    zh: "内存不足，无法读取该文件。请拆分表演。",
  },
  flightPathOutOfMemory: {
    en: "The route takes more memory than there is. Split the track.",
    zh: "内存不足，无法生成该航线。请拆分轨迹。",
  },
});
