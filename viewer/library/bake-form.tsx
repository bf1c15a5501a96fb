import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ShowSummary } from "#client/index.ts";
import { numberFromText } from "../language/quantities.ts";
import { strings as shellStrings } from "../shell/strings.ts";
import { TextField } from "../shell/text-field.tsx";
import { useStation } from "../station.ts";
import { isWorking, startWork } from "./long-work.tsx";
import { strings } from "./strings.ts";

export function BakeForm({ show, onClose }: { show: ShowSummary; onClose(): void }): JSX.Element {
  const { stage } = useStation().link;
  const [typed, setTyped] = useState("");
  const toleranceCm = typed.trim() ? numberFromText(typed) : undefined;
  const isWrong = toleranceCm !== undefined && !(toleranceCm >= 0);
  const text = strings();
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    void startWork("bake", show.name, (signal) => stage.bakeShow(show.id, { toleranceCm }, { signal }));
    onClose();
  };
  return (
    <form class="part" onSubmit={onSubmit}>
      <TextField
        label={text.tolerance}
        example={text.usualTolerance}
        value={typed}
        complaint={isWrong && text.badTolerance}
        onInput={setTyped}
      />
      <p class="hint">{text.bakeHint}</p>
      <div class="actions">
        <button type="button" onClick={onClose}>
          {shellStrings().cancel}
        </button>
        <button type="submit" class="primary" disabled={isWrong || isWorking()}>
          {text.bake}
        </button>
      </div>
    </form>
  );
}
