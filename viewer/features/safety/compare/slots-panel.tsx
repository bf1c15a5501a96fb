import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Slot, SlotTable } from "#client/index.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { Allowed, useNeedToEdit } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { FitToFleet } from "#session/fit/fit-to-fleet.tsx";
import { useSession } from "#session/session.ts";
import { ShowChoice } from "#session/shows/show-choice.tsx";
import { FileButton } from "#ui/files/file-button.tsx";
import { EncodingChoice } from "#ui/forms/automatic-choice.tsx";
import { InlineForm } from "#ui/forms/form.tsx";
import { asNumber, optional, useForm } from "#ui/forms/use-form.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { formatCount, numberFromText } from "#ui/language/quantities.ts";
import { useVirtualList } from "#ui/lists/use-virtual-list.ts";
import { Button } from "#ui/widgets/button.tsx";
import { Notes } from "#ui/widgets/notes.tsx";
import { strings } from "./strings.ts";

const ROW_PX = matchMedia("(pointer: coarse)").matches ? 36 : 26;
const ROWS_IN_VIEW = 7;

/** Which aircraft flies which of a show's drones. It opens on the plan, or else on the loaded show. */
export function SlotsPanel(): JSX.Element {
  const { link, plan, layout } = useSession();
  const [chosenId, setChosenId] = useState<string>();
  const shows = link.shows.value?.shows.filter(({ isRecording }) => !isRecording) ?? [];
  const wantedIds = [chosenId, plan.showId.value, link.loadedShow.value?.id, shows.at(0)?.id];
  const showId = wantedIds.find((wantedId) => shows.some(({ id }) => id === wantedId));
  const text = strings();
  if (!link.shows.value) return <p class="panel-body hint">{commonStrings().unknownOffline}</p>;
  return (
    <div class="panel-body compact">
      {showId && <ShowChoice label={text.show} shows={shows} showId={showId} onChange={setChosenId} />}
      {showId ? (
        <SlotsOfShow key={showId} showId={showId} />
      ) : (
        <Button label={text.noShowsForSlots} class="raised" onClick={() => layout.show("shows")} />
      )}
    </div>
  );
}

function SlotsOfShow({ showId }: { showId: string }): JSX.Element {
  const { stage, shows } = useSession().link;
  const isPlaceable = shows.value?.shows.some(({ id, kind }) => id === showId && kind === "curves");
  const [table, setTable] = useState<SlotTable>();
  const [encoding, setEncoding] = useState<string>();
  const [hasOpenedFile, setOpenedFile] = useState(false);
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
  const readTable = (): void => command.run(() => stage.getSlots(showId).then(setTable));
  useEffect(readTable, [showId]);
  const openFile = ([file]: File[]): void => {
    setOpenedFile(true);
    command.run(() => stage.importSlots(showId, file, { encoding }).then(setTable));
  };
  const choose = ({ slot, aircraftId }: Slot): void => form.edit({ slot: `${slot}`, aircraftId: `${aircraftId}` });
  return (
    <div class="field">
      {table && <p class="hint">{slots.length > 0 ? text.slotCount(formatCount(slots.length)) : text.noSlots}</p>}
      <Allowed needs={needs}>
        <div class="chips">
          <CommandButton
            label={text.fillNearest}
            look="raised"
            confirm={slots.length > 0 ? text.replaceSlots : undefined}
            run={() => stage.fillSlotsByPosition(showId).then(setTable)}
          />
          <FileButton label={text.fromCsv} hint={text.csvHint} accept=".csv,.tsv,.txt" onPick={openFile} />
          {slots.length > 0 && (
            <CommandButton
              label={text.clear}
              look="raised"
              confirm={text.clearSlots}
              run={() => stage.setSlots(showId, []).then(setTable)}
            />
          )}
        </div>
        {hasOpenedFile && <EncodingChoice value={encoding} onChange={setEncoding} />}
      </Allowed>
      {isPlaceable && <FitToFleet showId={showId} onApplied={readTable} />}
      <Notes notes={table?.notes} />
      {slots.length > 0 && <SlotRows slots={slots} chosenSlot={numberFromText(form.texts.slot)} onChoose={choose} />}
      <Allowed needs={needs}>
        <InlineForm form={form} label={text.assign} />
      </Allowed>
    </div>
  );
}

interface Props {
  slots: Slot[];
  chosenSlot: number;
  onChoose(row: Slot): void;
}

/** Draws only the rows in view. Tab passes them by: typing a slot below finds its row. */
function SlotRows({ slots, chosenSlot, onChoose }: Props): JSX.Element {
  const list = useVirtualList(slots.length, ROW_PX);
  useLayoutEffect(() => list.reveal(slots.findIndex(({ slot }) => slot === chosenSlot)), [slots, chosenSlot]);
  const shown = list.indexes.map((index) => slots[index]);
  const text = strings();
  return (
    <div
      ref={list.scroller}
      class="slot-rows"
      style={{ "--row": `${ROW_PX}px`, maxHeight: `${ROWS_IN_VIEW * ROW_PX}px` }}
    >
      <div style={list.style}>
        {shown.map((row) => (
          <button
            key={row.slot}
            type="button"
            tabIndex={-1}
            aria-pressed={row.slot === chosenSlot}
            onClick={() => onChoose(row)}
          >
            <span>{`${text.slot} ${row.slot}`}</span>
            <b>{`${text.aircraft} ${row.aircraftId}`}</b>
          </button>
        ))}
      </div>
    </div>
  );
}
