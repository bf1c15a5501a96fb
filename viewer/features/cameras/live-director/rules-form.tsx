import type { JSX } from "preact";
import { useScene } from "#scene/scene.ts";
import { liveDirectorOf } from "./live-director.ts";
import { strings } from "./strings.ts";

export function RulesForm(): JSX.Element {
  const { rules } = liveDirectorOf(useScene());
  const complaint = rules.complaint.value;
  const text = strings();
  return (
    <details class="director-rules" {...(complaint && { open: true })}>
      <summary>{text.rules}</summary>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          rules.apply();
        }}
      >
        <textarea
          rows={14}
          wrap="off"
          spellcheck={false}
          aria-label={text.rulesLabel}
          aria-invalid={!!complaint}
          value={rules.draft.value}
          onInput={(event) => (rules.draft.value = event.currentTarget.value)}
        />
        {complaint && (
          <p class="error" role="alert">
            {text.badRules(complaint)}
          </p>
        )}
        {rules.isUnsaved.value && <p class="warning">{text.unsavedRules}</p>}
        <div class="actions">
          <button type="button" class="raised" onClick={() => rules.reset()}>
            {text.reset}
          </button>
          <button type="submit" class="primary">
            {text.apply}
          </button>
        </div>
      </form>
    </details>
  );
}
