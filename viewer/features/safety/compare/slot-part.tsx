import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Slot, SlotTable } from "#client/index.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { Allowed, useNeedToEdit } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { FileButton } from "#ui/files/file-button.tsx";
import { EncodingChoice } from "#ui/forms/automatic-choice.tsx";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { TextField } from "#ui/forms/text-field.tsx";
import { messageText } from "#ui/language/messages.ts";
import { formatCount, numberFromText } from "#ui/language/quantities.ts";
import { SlotRows } from "./slot-rows.tsx";
import { strings } from "./strings.ts";

/** Which aircraft flies which of a show's drones. */
export function SlotPart({ showId }: { showId: string }): JSX.Element {
  const { stage } = useSession().link;
  const [table, setTable] = useState<SlotTable>();
  const [typed, setTyped] = useState({ slot: "", aircraft: "" });
  const [isUnreadable, setUnreadable] = useState(false);
  const [encoding, setEncoding] = useState<string>();
  const command = useCommand();
  const needs = useNeedToEdit("setSlots", showId);
  useEffect(() => command.run(() => stage.getSlots(showId).then(setTable)), [showId]);
  const slots = table?.slots ?? [];
  const text = strings();

  const onSubmit = (event: Event): void => {
    event.preventDefault();
    const slot = idFromText(typed.slot);
    const aircraftId = idFromText(typed.aircraft);
    const isReadable = slot !== undefined && (aircraftId !== undefined || typed.aircraft.trim() === "");
    setUnreadable(!isReadable);
    if (!isReadable) return;
    command.run(async () => {
      // Read afresh, so that another station's rows are not written over.
      const rows = (await stage.getSlots(showId)).slots.filter((row) => row.slot !== slot);
      if (aircraftId !== undefined) rows.push({ slot, aircraftId });
      setTable(await stage.setSlots(showId, rows));
    });
  };
  const choose = ({ slot, aircraftId }: Slot): void => setTyped({ slot: `${slot}`, aircraft: `${aircraftId}` });
  return (
    <section class="part" aria-label={text.slots}>
      <h3>{text.slots}</h3>
      {table && <p class="hint">{slots.length > 0 ? text.slotCount(formatCount(slots.length)) : text.noSlots}</p>}
      <Allowed needs={needs}>
        <div class="chips">
          <CommandButton
            label={text.fillNearest}
            look="raised"
            confirm={slots.length > 0 ? text.replaceSlots : undefined}
            run={() => stage.fillSlotsByPosition(showId).then(setTable)}
          />
          <FileButton
            label={text.fromCsv}
            hint={text.csvHint}
            accept=".csv,.tsv,.txt"
            onPick={([file]) => command.run(() => stage.importSlots(showId, file, { encoding }).then(setTable))}
          />
          {slots.length > 0 && (
            <CommandButton
              label={text.clear}
              look="raised"
              confirm={text.clearSlots}
              run={() => stage.setSlots(showId, []).then(setTable)}
            />
          )}
        </div>
        <EncodingChoice value={encoding} onChange={setEncoding} />
      </Allowed>
      {table?.notes.map((warning) => (
        <p key={warning.detail} class="hint warning">
          {messageText(warning)}
        </p>
      ))}
      {slots.length > 0 && <SlotRows slots={slots} chosenSlot={idFromText(typed.slot)} onChoose={choose} />}
      <Allowed needs={needs}>
        <form class="inline-form" onSubmit={onSubmit}>
          <TextField label={text.slot} example="" value={typed.slot} onInput={(slot) => setTyped({ ...typed, slot })} />
          <TextField
            label={text.aircraft}
            example={text.ownId}
            value={typed.aircraft}
            onInput={(aircraft) => setTyped({ ...typed, aircraft })}
          />
          <button type="submit" class="raised" aria-busy={command.isRunning}>
            {text.assign}
          </button>
          {isUnreadable && (
            <p class="error" role="alert">
              {text.badIds}
            </p>
          )}
          <Refusal error={command.error} />
        </form>
      </Allowed>
    </section>
  );
}

function idFromText(text: string): number | undefined {
  const id = numberFromText(text);
  return Number.isInteger(id) && id >= 0 && id < MAX_DRONES ? id : undefined;
}
