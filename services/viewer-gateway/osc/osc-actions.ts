import { z } from "zod";
import { transport } from "#contract/api/show-schemas.ts";
import type { Caller } from "../access/actor.ts";
import type { CommandDispatcher } from "../access/command-dispatcher.ts";
import type { OscAction } from "./osc-requests.ts";

const cueList = z.object({ cues: z.array(z.object({ name: z.string(), timeS: z.number() })) });

/** Gives the command as an operator named for the sender, so that the hold and the audit log apply. */
export async function runOscAction(commands: CommandDispatcher, action: OscAction, address: string): Promise<void> {
  const caller: Caller = {
    actor: { id: `osc:${address}`, name: `OSC ${address}`, role: "operator" },
    via: "osc",
    address,
  };
  const post = (verb: string, body?: object): Promise<unknown> =>
    commands.run(caller, "POST", `/transport/${verb}`, body);

  if (action.verb === "seek") await post("seek", { timeS: action.timeS });
  else if (action.verb !== "cue") await post(action.verb);
  else {
    const timeS = await timeOfNumberedCue(commands, caller, action.cue);
    // By its time, since two cues may have one name.
    await (timeS === undefined ? post("cue", { name: action.cue }) : post("seek", { timeS }));
  }
}

/** Cues count from 1 in the order of time. Unset if `cue` is no such number, or is also some cue's name. */
async function timeOfNumberedCue(
  commands: CommandDispatcher,
  caller: Caller,
  cue: string,
): Promise<number | undefined> {
  if (!/^\d+$/.test(cue)) return undefined;
  const { showId } = transport.parse(await commands.run(caller, "GET", "/transport"));
  if (showId === null) return undefined;
  const { cues } = cueList.parse(await commands.run(caller, "GET", `/shows/${encodeURIComponent(showId)}`));
  if (cues.some(({ name }) => name === cue)) return undefined;
  return cues.toSorted((a, b) => a.timeS - b.timeS)[Number(cue) - 1]?.timeS;
}
