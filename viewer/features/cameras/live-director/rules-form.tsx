import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { RuleTable } from "#contract/api/director-rules.ts";
import { useScene } from "#scene/scene.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { Form } from "#ui/forms/form.tsx";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { ToggleButtons } from "#ui/widgets/toggle-buttons.tsx";
import { readRules } from "../director/read-rules.ts";
import { parseRules, writeRules } from "../director/rules-json.ts";
import { showRulesOf } from "../of-show/show-rules.ts";
import { strings as showStrings } from "../of-show/strings.ts";
import { liveDirectorOf } from "./live-director.ts";
import { ShotForm } from "./shot-form.tsx";
import { strings } from "./strings.ts";

const SCOPES = ["show", "browser"] as const;

/** One line for each fault; empty if there are none. */
const complaintOf = (json: string): string => ["", ...readRules(json).faults].join("\n");

export function RulesForm(): JSX.Element {
  const scene = useScene();
  const { rules } = liveDirectorOf(scene);
  const { stored, draft } = showRulesOf(scene.session);
  const scope = useSignal<(typeof SCOPES)[number]>("show");
  const complaint = useComputed(() => complaintOf(rules.applied.value)).value;
  // A draft outlasts someone else's removal of the rules.
  const showsJson = draft.value ?? (stored.value && writeRules(stored.value));
  const hasShows = typeof showsJson === "string";
  const text = showStrings();
  return (
    <details class="director-rules" {...(complaint && { open: true })}>
      <summary>{strings().rules}</summary>
      {stored.value && <p class="hint">{text.rulesInUse}</p>}
      {hasShows && (
        <div class="actions">
          <ToggleButtons
            options={SCOPES}
            value={scope.value}
            labelOf={(option) => text.scopes[option]}
            onChange={(option) => (scope.value = option)}
          />
        </div>
      )}
      {hasShows && scope.value === "show" ? <ShowRules json={showsJson} /> : <OwnRules complaint={complaint} />}
    </details>
  );
}

function OwnRules({ complaint }: { complaint: string }): JSX.Element {
  const scene = useScene();
  const { rules } = liveDirectorOf(scene);
  const ofShow = showRulesOf(scene.session);
  const { table } = parseRules(rules.draft.value);
  const text = strings();
  return (
    <Form submit={() => rules.apply()}>
      <RulesFields
        json={rules.draft.value}
        table={table}
        complaint={complaint}
        onEdit={(json) => (rules.draft.value = json)}
      />
      {rules.isUnsaved.value && <p class="warning">{text.unsavedRules}</p>}
      <div class="actions">
        {ofShow.showId.value && <SaveRules table={table} isAsked={!!ofShow.stored.value} />}
        <Button label={text.reset} class="raised" onClick={() => rules.reset()} />
        <button type="submit" class="primary">
          {text.apply}
        </button>
      </div>
    </Form>
  );
}

function ShowRules({ json }: { json: string }): JSX.Element {
  const editor = showRulesOf(useSession());
  const { table } = parseRules(json);
  const isEdited = editor.draft.value !== undefined;
  const text = showStrings();
  return (
    <div class="show-rules">
      <RulesFields json={json} table={table} complaint={complaintOf(json)} onEdit={(edited) => editor.edit(edited)} />
      {isEdited && <p class="warning">{text.unsaved}</p>}
      <div class="actions">
        {isEdited && <Button label={text.discard} class="raised" onClick={() => editor.edit(undefined)} />}
        {isEdited && <SaveRules table={table} isAsked={false} />}
        {!isEdited && (
          <CommandButton
            label={text.remove}
            look="raised"
            needs="setDirector"
            confirm={text.removeRules}
            run={() => editor.save(null)}
          />
        )}
      </div>
    </div>
  );
}

function SaveRules({ table, isAsked }: { table: RuleTable | undefined; isAsked: boolean }): JSX.Element {
  const editor = showRulesOf(useSession());
  const text = showStrings();
  return (
    <CommandButton
      label={text.save}
      look="raised"
      needs="setDirector"
      disabled={!table}
      confirm={isAsked ? text.replaceRules : undefined}
      run={async () => table && editor.save(table)}
    />
  );
}

interface FieldsProps {
  json: string;
  /** Undefined while the text has a fault. */
  table: RuleTable | undefined;
  complaint: string;
  onEdit(json: string): void;
}

function RulesFields({ json, table, complaint, onEdit }: FieldsProps): JSX.Element {
  const text = strings();
  return (
    <>
      <textarea
        rows={14}
        wrap="off"
        spellcheck={false}
        aria-label={text.rulesLabel}
        aria-invalid={!!complaint}
        value={json}
        onInput={(event) => onEdit(event.currentTarget.value)}
      />
      {complaint && <Alert text={text.badRules(complaint)} />}
      {table && <ShotForm table={table} onChange={(changed) => onEdit(writeRules(changed))} />}
    </>
  );
}
