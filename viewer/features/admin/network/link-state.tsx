import type { JSX } from "preact";
import type { LinkState } from "#contract/limits/skybrush-limits.ts";
import { defineStrings } from "#ui/language/strings.ts";

const strings = defineStrings(
  {
    connecting: "Connecting",
    connected: "Connected",
    down: "Not reached; trying again",
    signInNeeded: "Needs sign-in",
    signInRefused: "Sign-in refused",
  },
  {
    connecting: "正在连接",
    connected: "已连接",
    down: "无法连接，正在重试",
    signInNeeded: "需要登录",
    signInRefused: "登录被拒绝",
  },
);

export function LinkStateText({ state }: { state: LinkState }): JSX.Element {
  return <b class={state === "connecting" || state === "connected" ? "" : "warning"}>{strings()[state]}</b>;
}
