import type { JSX } from "preact";
import type { SettingFlag } from "#client/index.ts";
import { defineStrings } from "#ui/language/strings.ts";

const strings = defineStrings(
  {
    note: (given: string) =>
      `Swarmstage was started with ${given}, by flag or variable. That wins again at the next start.`,
  },
  { note: (given) => `Swarmstage 启动时通过参数或环境变量指定了 ${given}，下次启动时仍以它为准。` },
);

/** Says that a change to these settings lasts only until the next start. */
export function FlagNote({ flags }: { flags: SettingFlag[] }): JSX.Element | null {
  // One flag may set a switch and a port, and several gateways may have it.
  const given = new Set(flags.map(({ flag, value }) => `${flag} ${value}`));
  return given.size > 0 ? <p class="hint">{strings().note([...given].join(" "))}</p> : null;
}
