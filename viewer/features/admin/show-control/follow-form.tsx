import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatTimecode, parseTimecode, secondsOf, type TimecodeRate, timecodeAt } from "#core/time/timecode.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { useSession } from "#session/session.ts";
import { Check } from "#ui/forms/check.tsx";
import { TextField } from "#ui/forms/text-field.tsx";
import { strings } from "./strings.ts";

/** The usual start timecode on lighting consoles. */
const USUAL_START = "01:00:00:00";

/** Makes the loaded show follow timecode. `rate` is that of the incoming timecode, once some has been received. */
export function FollowForm({ rate = 30 }: { rate: TimecodeRate | undefined }): JSX.Element {
  const { link, playback } = useSession();
  const [draft, setDraft] = useState<string>();
  const [lastStart, setLastStart] = useState(USUAL_START);
  const [isUnreadable, setUnreadable] = useState(false);
  const text = strings();
  const transport = link.transport.value;
  if (!transport?.showId) return <p class="hint">{text.loadFirst}</p>;

  const following = transport.following?.source === "timecode" ? transport.following : undefined;
  const start = draft ?? (following ? formatTimecode(timecodeAt(-following.offsetS, rate)) : lastStart);
  const follow = async (): Promise<void> => {
    const timecode = parseTimecode(start, rate);
    setUnreadable(!timecode);
    if (!timecode) return;
    const isDone = await playback.run(async (override) => {
      // Only transport commands accept `overrideAircraft`, so a pause binds the show's drones first.
      if (transport.state === "stopped") await link.stage.pause(override);
      await link.stage.patchTransport({ follow: "timecode", followOffsetS: -secondsOf(timecode) });
    });
    if (!isDone) return;
    setLastStart(start);
    setDraft(undefined);
  };
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    if (following) void follow();
  };
  return (
    <Allowed needs="patchTransport">
      <form class="inline-form" onSubmit={onSubmit}>
        <TextField label={text.start} example={USUAL_START} value={start} onInput={setDraft} />
        {following && (
          <button type="submit" class="raised" disabled={draft === undefined}>
            {text.set}
          </button>
        )}
        {isUnreadable && (
          <p class="error" role="alert">
            {text.badStart}
          </p>
        )}
      </form>
      <Check
        label={text.follow}
        checked={following !== undefined}
        onChange={(follows) => void (follows ? follow() : playback.change({ follow: null }))}
      />
      {following && (
        <p class={following.status === "freewheeling" ? "warning" : "hint"}>{text.following[following.status]}</p>
      )}
    </Allowed>
  );
}
