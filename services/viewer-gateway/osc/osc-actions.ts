import type { Caller } from "../access/actor.ts";
import type { CommandDispatcher } from "../access/command-dispatcher.ts";
import type { OscAction } from "./osc-requests.ts";

/** Runs the command as an operator named for the sender, so that the hold and the audit log apply. */
export async function runOscAction(commands: CommandDispatcher, action: OscAction, address: string): Promise<void> {
  const actor = { id: `osc:${address}`, name: `OSC ${address}`, role: "operator" } as const;
  const caller: Caller = { actor, via: "osc", address };

  if (action.verb === "seek") await commands.run(caller, "seek", { body: { timeS: action.timeS } });
  else if (action.verb !== "cue") await commands.run(caller, action.verb, {});
  else {
    const timeS = await timeOfNumberedCue(commands, caller, action.cue);
    // By its time, since two cues may have one name.
    if (timeS === undefined) await commands.run(caller, "goToCue", { body: { name: action.cue } });
    else await commands.run(caller, "seek", { body: { timeS } });
  }
}

/** Cues count from 1 in the order of time. Unset if `cue` is no such number, or is also some cue's name. */
async function timeOfNumberedCue(
  commands: CommandDispatcher,
  caller: Caller,
  cue: string,
): Promise<number | undefined> {
  if (!/^\d+$/.test(cue)) return undefined;
  const { showId } = await commands.run(caller, "getTransport", {});
  if (showId === null) return undefined;
  const { cues } = await commands.run(caller, "getShow", { params: { id: showId } });
  if (cues.some(({ name }) => name === cue)) return undefined;
  return cues.toSorted((a, b) => a.timeS - b.timeS)[Number(cue) - 1]?.timeS;
}
