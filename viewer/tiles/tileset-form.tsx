import { serverText } from "../language/server-text.ts";
import { FileButton } from "../shell/file-button.tsx";
import "./tiles.css";
import type { JSX } from "preact";
import { formatBytes, numberFromText } from "../language/quantities.ts";
import { Allowed } from "../people/allowed.tsx";
import { CommandButton, Refusal, useCommand } from "../shell/command.tsx";
import { NumberRow } from "../shell/number-row.tsx";
import { TextField } from "../shell/text-field.tsx";
import { useStation } from "../station.ts";
import { strings } from "./strings.ts";
import { tilesOf } from "./tiles-state.ts";
import { type Draft, tilesetDeskOf } from "./tileset-desk.ts";

export function TilesetForm(): JSX.Element {
  const station = useStation();
  const { name, asset, complaint } = tilesOf(station);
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
      {[complaint.value, ...(asset.value?.warnings.map(serverText) ?? [])].filter(Boolean).map((warning) => (
        <p key={warning} class="hint warning">
          {warning}
        </p>
      ))}
      <Allowed needs="settings">
        <FileButtons name={name.value} />
        <Fields />
      </Allowed>
    </div>
  );
}

function FileButtons({ name }: { name: string }): JSX.Element {
  const desk = tilesetDeskOf(useStation());
  const command = useCommand();
  const uploading = desk.uploading.value;
  const text = strings();
  return (
    <>
      <div class="chips">
        <FileButton
          label={name ? text.replace : text.upload}
          accept=".zip,.3tz"
          isBusy={!!uploading}
          onPick={([file]) => command.run(() => desk.upload(file))}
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
            run={() => desk.remove()}
          />
        )}
      </div>
      <Refusal error={command.error} />
    </>
  );
}

/** An uploaded tileset is removed, which asks first, before an address can take its place. */
function Fields(): JSX.Element {
  const station = useStation();
  const desk = tilesetDeskOf(station);
  const command = useCommand();
  const tileset = station.link.venue.value?.tileset;
  const draft = desk.draft.value;
  const text = strings();
  const typeInto = (field: keyof Draft) => (typed: string) => (desk.draft.value = { ...draft, [field]: typed });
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
    if (canApply) command.run(() => desk.change(change));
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
