import { useScene } from "#scene/scene.ts";
import { useSession } from "#session/session.ts";
import { FileButton } from "#ui/files/file-button.tsx";
import { messageText } from "#ui/language/messages.ts";
import "./tiles.css";
import type { JSX } from "preact";
import { Allowed } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { NumberRow } from "#ui/forms/number-row.tsx";
import { TextField } from "#ui/forms/text-field.tsx";
import { formatBytes, numberFromText } from "#ui/language/quantities.ts";
import { strings } from "./strings.ts";
import { tilesOf } from "./tiles-state.ts";
import { type Draft, tilesetFormOf } from "./tileset-form-state.ts";

export function TilesetForm(): JSX.Element {
  const scene = useScene();
  const { name, asset, complaint } = tilesOf(scene);
  const text = strings();
  return (
    <div class="tileset">
      {name.value ? (
        <p>
          <b>{name.value}</b> {asset.value && <span class="hint">{formatBytes(asset.value.sizeBytes)}</span>}
        </p>
      ) : (
        <p class="hint">{text.empty}</p>
      )}
      {[complaint.value, ...(asset.value?.notes.map(messageText) ?? [])].filter(Boolean).map((warning) => (
        <p key={warning} class="hint warning">
          {warning}
        </p>
      ))}
      <Allowed needs="patchVenue">
        <FileButtons name={name.value} />
        <Fields />
      </Allowed>
    </div>
  );
}

function FileButtons({ name }: { name: string }): JSX.Element {
  const form = tilesetFormOf(useSession());
  const command = useCommand();
  const uploading = form.uploading.value;
  const text = strings();
  return (
    <>
      <div class="chips">
        <FileButton
          label={name ? text.replace : text.upload}
          accept=".zip,.3tz"
          isBusy={!!uploading}
          onPick={([file]) => command.run(() => form.upload(file))}
        />
        {uploading && (
          <button type="button" class="raised" onClick={() => uploading.abort()}>
            {text.cancel}
          </button>
        )}
        {name && !uploading && (
          <CommandButton
            label={text.remove}
            look="raised"
            confirm={{ question: text.removeQuestion(name), consequence: text.removeConsequence }}
            run={() => form.remove()}
          />
        )}
      </div>
      <Refusal error={command.error} />
    </>
  );
}

/** An uploaded tileset is removed, which asks first, before an address can take its place. */
function Fields(): JSX.Element {
  const session = useSession();
  const form = tilesetFormOf(session);
  const command = useCommand();
  const tileset = session.link.venue.value?.tileset;
  const draft = form.draft.value;
  const text = strings();
  const typeInto = (field: keyof Draft) => (typed: string) => (form.draft.value = { ...draft, [field]: typed });
  const numberRow = (field: "geoidOffsetM" | "errorPx", label: string, unit: string, hint: string): JSX.Element => {
    const typed = draft[field] ?? String(tileset?.[field]);
    const isInvalid = Number.isNaN(numberFromText(typed));
    return (
      <div>
        <NumberRow label={label} unit={unit} text={typed} isInvalid={isInvalid} onInput={typeInto(field)} />
        <p class={isInvalid ? "error" : "hint"}>{isInvalid ? text.badNumber : hint}</p>
      </div>
    );
  };
  const change = Object.fromEntries(
    Object.entries(draft).map(([field, typed]) => [field, field === "url" ? typed.trim() : numberFromText(typed)]),
  );
  const canApply = Object.keys(change).length > 0 && !Object.values(change).some(Number.isNaN);
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    if (canApply) command.run(() => form.change(change));
  };
  return (
    <form onSubmit={onSubmit}>
      {!tileset?.assetId && (
        <TextField
          label={text.address}
          example="https://…/tileset.json"
          value={draft.url ?? tileset?.url ?? ""}
          onInput={typeInto("url")}
        />
      )}
      {tileset && numberRow("geoidOffsetM", text.geoidOffset, "m", text.geoidHint)}
      {tileset && numberRow("errorPx", text.error, "px", text.errorHint)}
      <div class="chips">
        <button type="submit" class="raised" disabled={!canApply} aria-busy={command.isRunning}>
          {text.apply}
        </button>
      </div>
      <Refusal error={command.error} />
    </form>
  );
}
