import "./logbook.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Grounding } from "#contract/api/logbook-schemas.ts";
import { groundingFinder } from "#contract/health/groundings.ts";
import { CREW_LIMITS } from "#contract/limits/readiness-limits.ts";
import { displayName } from "#contract/messages/built-in-names.ts";
import { logbookMessages } from "#contract/messages/logbook.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { TextField } from "#ui/forms/text-field.tsx";
import { formatDateTime } from "#ui/language/date-time.ts";
import { language } from "#ui/language/strings.ts";
import { Notes } from "#ui/widgets/notes.tsx";
import { strings } from "./strings.ts";

const POLL_MS = 2000;

interface Props {
  id: number;
  name: string | null;
  /** With this, it also offers to ground an aircraft that is not. */
  onChange?(): void;
}

export function GroundingNotice({ id, name, onChange }: Props): JSX.Element | null {
  const { link } = useSession();
  const [changes, setChanges] = useState(0);
  const reading = usePoll(link, changes, POLL_MS, () => link.stage.getGroundings());
  const groundings = valueIn(reading)?.groundings;
  if (!groundings) return reading ? <Notes notes={[logbookMessages.logbookWithoutGroundings()]} /> : null;
  const grounding = groundingFinder(groundings)(id, name);
  const changed = (): void => {
    setChanges(changes + 1);
    onChange?.();
  };
  if (grounding) return <Grounded grounding={grounding} onChange={changed} />;
  return onChange ? <GroundingForm id={id} name={name} onChange={changed} /> : null;
}

function Grounded({ grounding, onChange }: { grounding: Grounding; onChange(): void }): JSX.Element {
  const { stage } = useSession().link;
  const { id, name, note, by } = grounding;
  const text = strings();
  return (
    <div class="grounding">
      <p>
        <b class="error">{text.grounded}</b> <bdi>{note}</bdi>
        <span class="hint">
          {displayName("person", by.name, language.value)} · {formatDateTime(by.time)}
        </span>
      </p>
      <CommandButton
        label={text.release}
        look="raised"
        needs="releaseAircraft"
        confirm={text.confirmRelease}
        run={() => stage.releaseAircraft({ params: { droneId: id }, query: name ? { name } : {} }).then(onChange)}
      />
    </div>
  );
}

function GroundingForm({ id, name, onChange }: Required<Props>): JSX.Element {
  const { stage } = useSession().link;
  const [note, setNote] = useState("");
  const command = useCommand();
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    command.run(() => stage.groundAircraft({ params: { droneId: id }, body: { note, name } }).then(onChange));
  };
  const text = strings();
  return (
    <form class="inline-form" onSubmit={onSubmit}>
      <Allowed needs="groundAircraft">
        <TextField label={text.note} value={note} maxLength={CREW_LIMITS.textLength} onInput={setNote} />
        <button type="submit" class="raised" disabled={!note.trim()} aria-busy={command.isRunning}>
          {text.ground}
        </button>
      </Allowed>
      <WhyNot needs="groundAircraft" />
      <Refusal error={command.error} />
    </form>
  );
}
