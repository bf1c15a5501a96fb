import { defineMessages } from "./define-messages.ts";

export const replicaMessages = defineMessages({
  changeRefusedWithoutQuorum: {
    en: "Nothing was changed, because too few NATS servers answer to keep a copy. Bring them back, then try again.",
    zh: "未作任何更改：应答的 NATS 服务器太少，无法保存副本。请恢复这些服务器后重试。",
  },
  changeUnconfirmed: {
    en: "NATS did not confirm its copy of this change, so it may or may not last. Check the NATS servers, then whether it took effect.",
    zh: "NATS 未确认已保存此更改的副本，因此无法确定它是否会保留。请检查 NATS 服务器，然后确认更改是否已生效。",
  },
  replicaFull: {
    en: "JetStream has no room for a copy of the data. Delete recordings or assets, or give the NATS servers more disk space.",
    zh: "JetStream 没有空间保存数据副本。请删除录制或素材，或为 NATS 服务器增加磁盘空间。",
  },
});
