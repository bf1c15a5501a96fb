import type { JSX } from "preact";
import { useState } from "preact/hooks";
import {
  formatTimecode,
  parseTimecode,
  secondsOf,
  type Timecode,
  type TimecodeRate,
  timecodeAt,
} from "#core/time/timecode.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { useSession } from "#session/session.ts";
import { Check } from "#ui/forms/check.tsx";
import { InlineForm } from "#ui/forms/form.tsx";
import { Invalid, useForm } from "#ui/forms/use-form.ts";
import { strings } from "./strings.ts";

/** The usual start timecode on lighting consoles. */
const USUAL_START = "01:00:00:00";

/** Makes the loaded show follow timecode. `rate` is that of the incoming timecode, once some has been received. */
export function FollowForm({ rate = 30 }: { rate: TimecodeRate | undefined }): JSX.Element {
  const session = useSession();
  const { link, playback } = session;
  const [lastStart, setLastStart] = useState(USUAL_START);
  const text = strings();
  const transport = link.transport.value;
  const following = transport?.following?.source === "timecode" ? transport.following : undefined;
  const start = {
    label: text.start,
    example: USUAL_START,
    saved: following ? formatTimecode(timecodeAt(-following.offsetS, rate)) : lastStart,
    parse: (typed: string) => parseTimecode(typed, rate) ?? new Invalid(text.badStart),
  };
  const follow = async ({ start: timecode }: { start: Timecode }): Promise<boolean> => {
    const isDone = await playback.run(async (override) => {
      // Only transport commands accept `overrideAircraft`, so a pause binds the show's drones first.
      if (transport?.state === "stopped") await link.stage.pause(override);
      await link.stage.patchTransport({ follow: "timecode", followOffsetS: -secondsOf(timecode) });
    });
    if (isDone) setLastStart(form.texts.start);
    return isDone;
  };
  const form = useForm({ start }, { draft: keptDraft(session, "timecode start"), submit: follow });
  if (!transport?.showId) return <p class="hint">{text.loadFirst}</p>;
  return (
    <Allowed needs="patchTransport">
      {/* Only the switch starts following: Enter must not. */}
      <InlineForm
        form={following ? form : { ...form, submit() {} }}
        label={following ? text.set : ""}
        disabled={!form.isEdited}
      />
      <Check
        label={text.follow}
        checked={following !== undefined}
        onChange={(follows) => void (follows ? form.submit() : playback.change({ follow: null }))}
      />
      {following && (
        <p class={following.status === "freewheeling" ? "warning" : "hint"}>{text.following[following.status]}</p>
      )}
    </Allowed>
  );
}
