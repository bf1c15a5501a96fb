import type { JSX } from "preact";
import type { Backdrop, Seat, VenueAsset } from "#contract/api/venue-schemas.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { rowKeys } from "./changes.ts";
import { NumbersForm } from "./numbers-form.tsx";
import { panelStateOf } from "./panel-state.ts";
import { strings } from "./strings.ts";
import { UploadButton } from "./upload.tsx";

interface Props {
  rowKey: string;
  seat: Seat;
  onAdded(): void;
}

/** A seat's photograph, and the lens that lines it up. */
export function BackdropForm({ rowKey, seat: { positionCm, backdrop }, onAdded }: Props): JSX.Element {
  const panel = panelStateOf(useSession());
  const text = strings();
  // By its key, since the seats may change during an upload.
  const set = (backdrop: (Partial<Backdrop> & { assetId: string }) | undefined): Promise<void> =>
    panel.change(({ seats }) => {
      const index = rowKeys("seats", seats).indexOf(rowKey);
      return { seats: seats.map((seat, at) => (at === index ? { ...seat, backdrop } : seat)) };
    });
  const add = async ({ id }: VenueAsset): Promise<void> => {
    const toOriginDeg = Math.round((Math.atan2(0 - positionCm.y, 0 - positionCm.x) * 180) / Math.PI);
    await set({ bearingDeg: toOriginDeg, ...backdrop, assetId: id });
    onAdded();
  };
  if (!backdrop) {
    return (
      <div class="chips">
        <UploadButton kind="image" label={text.addPhoto} use={add} />
      </div>
    );
  }
  const { assetId, bearingDeg, tiltDeg, rollDeg, widthDeg, brightness } = backdrop;
  return (
    <>
      <p class="hint">{text.photoHint}</p>
      <NumbersForm
        formKey={`${rowKey} backdrop`}
        numbers={{ bearing: bearingDeg, tilt: tiltDeg, roll: rollDeg, view: widthDeg, brightness }}
        apply={({ bearing, tilt, roll, view, brightness }) =>
          set({ assetId, bearingDeg: bearing, tiltDeg: tilt, rollDeg: roll, widthDeg: view, brightness })
        }
      >
        <UploadButton kind="image" label={text.replacePhoto} use={add} />
        <CommandButton look="raised" label={text.removePhoto} needs="patchVenue" run={() => set(undefined)} />
      </NumbersForm>
    </>
  );
}
