import type { JSX } from "preact";
import { useSession } from "#session/session.ts";
import { Check } from "#ui/forms/check.tsx";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { NumberForm } from "./number-form.tsx";
import { strings } from "./strings.ts";

const NUDGES_S = [-1, -0.1, 0.1, 1];

/** Keeps the plan in step with the fleet. */
export function ClockPart(): JSX.Element {
  const { link, playback } = useSession();
  const { stage } = link;
  const followed = link.transport.value?.following;
  const following = followed?.source === "fleet" ? followed : undefined;
  const command = useCommand();
  const text = strings();
  return (
    <section class="part">
      <h3>{text.clock}</h3>
      <Check
        label={text.follow}
        checked={following !== undefined}
        onChange={(follows) => command.run(() => stage.patchTransport({ follow: follows ? "fleet" : null }))}
      />
      <Refusal error={command.error} />
      {following && (
        <p class={following.status === "freewheeling" ? "warning" : "hint"}>{text.following[following.status]}</p>
      )}
      <div class="nudges">
        {text.nudge}
        {NUDGES_S.map((byS) => (
          // Not `useCommand`, which ignores a click while a request is in flight: every nudge must count.
          <button key={byS} type="button" class="raised" onClick={() => void playback.run(() => stage.nudge(byS))}>
            {`${byS < 0 ? "−" : "+"}${Math.abs(byS)} s`}
          </button>
        ))}
      </div>
      {following && (
        <NumberForm
          name="fleet clock offset"
          label={text.followOffset}
          value={following.offsetS}
          save={(followOffsetS) => stage.patchTransport({ followOffsetS })}
        />
      )}
    </section>
  );
}
