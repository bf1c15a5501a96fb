import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ShowSummary } from "#client/index.ts";
import { useSession } from "#session/session.ts";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { placeStrings } from "#ui/forms/place.ts";
import { TextField } from "#ui/forms/text-field.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { changeFrom, fieldsOf, originFields, type PlacementFields, wrongFields } from "./placement-fields.ts";
import { strings } from "./strings.ts";

export function PlacementForm({ show, onClose }: { show: ShowSummary; onClose(): void }): JSX.Element {
  const { stage } = useSession().link;
  const [opened] = useState(() => fieldsOf(show));
  const [typed, setTyped] = useState(opened);
  const [wasTried, setTried] = useState(false);
  const command = useCommand();
  const wrong = wrongFields(typed);
  const text = strings();
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    setTried(true);
    if (wrong.length === 0) command.run(() => stage.patchShow(show.id, changeFrom(opened, typed)).then(onClose));
  };
  const field = (name: keyof PlacementFields, example = "", complaint = text.badNumber): JSX.Element => (
    <TextField
      label={text[name]}
      example={example}
      value={typed[name]}
      complaint={wasTried && wrong.includes(name) && complaint}
      onInput={(value) => setTyped({ ...typed, [name]: value })}
    />
  );
  return (
    <form class="part" onSubmit={onSubmit}>
      <div class="field-row">
        {field("north")}
        {field("east")}
        {field("up")}
      </div>
      <div class="field-row">
        {field("bearing")}
        {field("firstId")}
      </div>
      {field("place", text.atAnchor, placeStrings().badPlace)}
      {typed.place.trim() && field("altitude", "", placeStrings().badAltitude)}
      {show.location && (
        <button type="button" class="raised" onClick={() => setTyped({ ...typed, ...originFields(show.location) })}>
          {text.useLocation}
        </button>
      )}
      <p class="hint">{text.placementHint}</p>
      <div class="actions">
        <button type="button" onClick={onClose}>
          {commonStrings().cancel}
        </button>
        <button type="submit" class="primary" aria-busy={command.isRunning}>
          {commonStrings().save}
        </button>
      </div>
      <Refusal error={command.error} />
    </form>
  );
}
