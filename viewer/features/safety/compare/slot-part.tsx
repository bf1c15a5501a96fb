import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Slot, SlotTable } from "#client/index.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { Allowed, useNeedToEdit } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { FileButton } from "#ui/files/file-button.tsx";
import { EncodingChoice } from "#ui/forms/automatic-choice.tsx";
import { InlineForm } from "#ui/forms/form.tsx";
import { asNumber, optional, useForm } from "#ui/forms/use-form.ts";
import { messageText } from "#ui/language/messages.ts";
import { formatCount, numberFromText } from "#ui/language/quantities.ts";
import { SlotRows } from "./slot-rows.tsx";
import { strings } from "./strings.ts";

/** Which aircraft flies which of a show's drones. */
export function SlotPart({ showId }: { showId: string }): JSX.Element {
  const { stage } = useSession().link;
  const [table, setTable] = useState<SlotTable>();
  const [encoding, setEncoding] = useState<string>();
  const needs = useNeedToEdit("setSlots", showId);
  const slots = table?.slots ?? [];
  const text = strings();
  const asId = asNumber(text.badIds, (id) => Number.isInteger(id) && id >= 0 && id < MAX_DRONES);
  const form = useForm(
    {
      slot: { label: text.slot, parse: asId },
      aircraftId: { label: text.aircraft, example: text.ownId, parse: optional(asId) },
    },
    {
      keepsDraft: true,
      async submit({ slot, aircraftId }) {
        // Read afresh, so that another station's rows are not written over.
        const rows = (await stage.getSlots(showId)).slots.filter((row) => row.slot !== slot);
        if (aircraftId !== undefined) rows.push({ slot, aircraftId });
        setTable(await stage.setSlots(showId, rows));
      },
    },
  );
  const { command } = form;
  useEffect(() => command.run(() => stage.getSlots(showId).then(setTable)), [showId]);
  const choose = ({ slot, aircraftId }: Slot): void => form.edit({ slot: `${slot}`, aircraftId: `${aircraftId}` });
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
      {slots.length > 0 && <SlotRows slots={slots} chosenSlot={numberFromText(form.texts.slot)} onChoose={choose} />}
      <Allowed needs={needs}>
        <InlineForm form={form} label={text.assign} />
      </Allowed>
    </section>
  );
}
