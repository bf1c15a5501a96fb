import { defineMessages } from "./define-messages.ts";

/** The warnings that a recording's file stores, and why a file cannot be read. */
export const recordingFileMessages = defineMessages({
  recordingHasNoDrones: {
    en: "It is empty: its source had no drones while it was made. Live input leaves out playbacks and rehearsals.",
    zh: "内容为空：录制期间，所选来源中没有无人机。实时输入不含回放和彩排。",
  },
  recordingHasSimulated: {
    en: "It holds SIMULATED drones, and is not the record of a real flight.",
    zh: "其中含有仿真无人机，不是真实飞行的记录。",
  },
  recordingWasRecovered: {
    en: "It was recovered after an interruption, and may lack its last 2 s.",
    zh: "此录制是在中断后恢复的，可能缺少最后 2 秒。",
  },
  framesMissing: { en: "Frames are missing in {gaps}: {cause}.", zh: "有帧缺失，{gaps}：{cause}。" },
  framesMissingCounted: {
    en: "Frames are missing ({frames}) in {gaps}: {cause}.",
    zh: "共缺 {frames} 帧，{gaps}：{cause}。",
  },
  oneGapAt: { en: "a gap at {timeS} s", zh: "位于 {timeS} 秒处" },
  severalGapsFrom: { en: "{count} gaps, the first at {timeS} s", zh: "共 {count} 段，第一段在 {timeS} 秒处" },
  gapLostOnBus: { en: "they did not arrive over the bus", zh: "这些帧未能通过总线送达" },
  gapStateRestarted: { en: "the state service restarted", zh: "state 服务曾重启" },
  gapDiskTooSlow: { en: "the disk or the processor was too slow", zh: "磁盘或处理器速度不足" },
  gapSequencerRestarted: { en: "the sequencer restarted", zh: "序列器曾重启" },
  gapBusDown: { en: "NATS was down", zh: "NATS 曾中断" },
  gapStateSilent: { en: "NATS or the state service did not answer", zh: "NATS 或 state 服务无响应" },
  gapIngestSilent: { en: "the ingest service hung, stopped or was cut off", zh: "ingest 服务曾卡住、停止或断开连接" },
  gapKernelDrops: {
    en: "the kernel dropped packets from a full receive buffer",
    zh: "接收缓冲区已满，内核丢弃了数据包",
  },
  gapLostBeforeState: {
    en: "they were lost on the bus between ingest and state",
    zh: "这些帧在 ingest 与 state 之间的总线上丢失",
  },
  gapCauseUnknown: { en: "the cause is unknown", zh: "原因不明" },

  // Refusals
  mcapUnreadable: {
    en: "{path} cannot be read ({reason}). Restore it from a copy.",
    zh: "无法读取 {path}（{reason}）。请从备份恢复。",
  },
  mcapUnreadableAt: {
    en: "{path} cannot be read at {timeS} s ({reason}). Restore it from a copy.",
    zh: "无法读取 {path} 的 {timeS} 秒处（{reason}）。请从备份恢复。",
  },
  mcapNotImportable: {
    en: "It cannot be read ({reason}). Give an MCAP file that Swarmstage recorded, as it was exported.",
    zh: "无法读取（{reason}）。请提供由 Swarmstage 录制、导出后未经改动的 MCAP 文件。",
  },
  mcapHasNoFrames: { en: "It holds no frames. Import another recording.", zh: "其中没有任何帧。请导入其他录制。" },
  mcapKeepsIds: {
    en: "A recording keeps its drones' ids, here from {id}. Leave the first id out.",
    zh: "录制会保留无人机原有的编号，此录制从 {id} 开始。请将起始无人机编号留空。",
  },

  // The `reason` in those
  mcapReadFailed: { en: "it is damaged or cannot be opened", zh: "文件已损坏或无法打开", api: "{error}" },
  mcapNoMagic: { en: "it is not an MCAP file", zh: "这不是 MCAP 文件" },
  mcapNotOurs: { en: "it is not a Swarmstage recording", zh: "这不是 Swarmstage 的录制" },
  mcapBadBeginning: {
    en: "it does not begin as a Swarmstage recording does",
    zh: "其开头不符合 Swarmstage 录制的格式",
  },
  mcapNewerFormat: {
    en: "it has format {format}, and this version reads up to {newest}",
    zh: "其格式版本为 {format}，而本版本最高只能读取 {newest}",
  },
  mcapBadDescription: { en: "its description is malformed", zh: "其描述信息格式有误" },
  mcapTooLong: { en: "it is longer than a show can be", zh: "其时长超过了表演的上限" },
  mcapDamagedAt: { en: "it is damaged at byte {at}", zh: "在第 {at} 字节处损坏" },
  mcapIndexBeyondEnd: { en: "its index points beyond its end", zh: "其索引指向文件末尾之外" },
  mcapTruncated: { en: "it is shorter than its index says", zh: "文件比其索引记载的短" },
  mcapAttachmentMisplaced: {
    en: "its attachment {name} is not where its index says",
    zh: "其附件 {name} 不在索引记载的位置",
  },
  mcapAttachmentMissing: { en: "its attachment {name} is missing", zh: "其附件 {name} 缺失" },
  mcapAttachmentMalformed: { en: "its attachment {name} is malformed", zh: "其附件 {name} 格式有误" },
  mcapChunkMissing: { en: "a chunk is missing", zh: "缺少一个数据块" },
  mcapBadChunkHeader: { en: "a chunk's header is malformed", zh: "数据块的块头格式有误" },
  mcapBadCompression: { en: "a chunk does not decompress", zh: "数据块无法解压" },
  mcapBadChecksum: { en: "a chunk fails its checksum", zh: "数据块的校验和不符" },
  mcapChunkEmpty: { en: "a chunk has no frames", zh: "数据块中没有帧" },
  mcapNoKeyframe: { en: "a chunk does not open with a keyframe", zh: "数据块不以关键帧开头" },
  mcapBadFrame: { en: "a frame is malformed", zh: "某一帧格式有误" },
  mcapBadDroneList: { en: "a frame's list of drones is malformed", zh: "某一帧的无人机列表格式有误" },
  mcapBadSampleTimes: { en: "a frame's sample times are malformed", zh: "某一帧的采样时间格式有误" },
});
