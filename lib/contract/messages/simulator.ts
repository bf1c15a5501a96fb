import { defineMessages } from "./define-messages.ts";

/** The simulator service. */
export const simulatorMessages = defineMessages({
  tooManyFailures: {
    en: "The list holds {most} failures at most. Delete some first.",
    zh: "列表中最多只能有 {most} 个故障。请先删除一些。",
  },
  noSuchFailure: {
    en: "There is no such failure. It may have been deleted already.",
    zh: "该故障不存在，可能已被删除。",
    api: "There is no such failure. GET /simulator lists them.",
  },
  droneNotSimulated: {
    en: "The simulator is not flying drone {id}. Rehearse, or bind it first.",
    zh: "无人机 {id} 不由仿真器驱动。请先开始彩排，或绑定该无人机。",
  },
  rehearsalBindingObsolete: { en: "That rehearsal has ended.", zh: "该彩排已结束。" },
});
