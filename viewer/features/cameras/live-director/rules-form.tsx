import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useScene } from "#scene/scene.ts";
import { Form } from "#ui/forms/form.tsx";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { readRules } from "../director/read-rules.ts";
import { liveDirectorOf } from "./live-director.ts";
import { strings } from "./strings.ts";

export function RulesForm(): JSX.Element {
  const { rules } = liveDirectorOf(useScene());
  // One line for each fault; empty if there are none.
  const complaint = useComputed(() => ["", ...readRules(rules.applied.value).faults].join("\n")).value;
  const text = strings();
  return (
    <details class="director-rules" {...(complaint && { open: true })}>
      <summary>{text.rules}</summary>
      <Form submit={() => rules.apply()}>
        <textarea
          rows={14}
          wrap="off"
          spellcheck={false}
          aria-label={text.rulesLabel}
          aria-invalid={!!complaint}
          value={rules.draft.value}
          onInput={(event) => (rules.draft.value = event.currentTarget.value)}
        />
        {complaint && <Alert text={text.badRules(complaint)} />}
        {rules.isUnsaved.value && <p class="warning">{text.unsavedRules}</p>}
        <div class="actions">
          <Button label={text.reset} class="raised" onClick={() => rules.reset()} />
          <button type="submit" class="primary">
            {text.apply}
          </button>
        </div>
      </Form>
    </details>
  );
}
