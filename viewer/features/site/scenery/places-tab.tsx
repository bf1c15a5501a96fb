import type { JSX } from "preact";
import { Box3, MathUtils, Spherical, Vector3 } from "three";
import type { Place } from "#contract/api/venue-schemas.ts";
import { type Scene, useScene } from "#scene/scene.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { IconButton } from "#session/controls/icon-button.tsx";
import { useSession } from "#session/session.ts";
import type { Point } from "#session/swarm/scene-frame.ts";
import { unusedName } from "#ui/language/unused-name.ts";
import { BackdropForm } from "./backdrop-form.tsx";
import { rowKeys } from "./changes.ts";
import { NumbersForm } from "./numbers-form.tsx";
import { panelStateOf } from "./panel-state.ts";
import { PickButton } from "./pick-button.tsx";
import { centimetresOf, metresOf, RemoveButton, Row } from "./row.tsx";
import { strings } from "./strings.ts";

type List = "points" | "seats";

/** Above what was clicked. A seat is where the eyes are. */
const LIFT_CM = { points: 0, seats: 160 };
/** Looked at while there is no swarm. */
const EMPTY_SKY_M = new Vector3(0, 30, 0);
const EYE_ICON = "M2 10s3-5.5 8-5.5 8 5.5 8 5.5-3 5.5-8 5.5S2 10 2 10M10 7.7a2.3 2.3 0 1 0 0 4.6 2.3 2.3 0 0 0 0-4.6";

export function PlacesTab(): JSX.Element {
  return (
    <>
      <Places list="points" />
      <Places list="seats" />
    </>
  );
}

function Places({ list }: { list: List }): JSX.Element {
  const session = useSession();
  const panel = panelStateOf(session);
  const places = session.link.venue.value?.[list] ?? [];
  const text = strings();
  const add = async (groundCm: Point): Promise<void> => {
    const nameFor = list === "points" ? text.newPoint : text.newSeat;
    const place = { name: unusedName(places, nameFor), positionCm: lifted(list, groundCm) };
    await panel.change((venue) => ({ [list]: [...venue[list], place] }));
    panel.openRow.value = rowKeys(list, [place])[0];
  };
  return (
    <section class="part" aria-label={text[list]}>
      <h3>{text[list]}</h3>
      {places.length === 0 ? (
        <p class="hint">{list === "points" ? text.noPoints : text.noSeats}</p>
      ) : (
        <div>
          {rowKeys(list, places).map((key, index) => (
            <PlaceRow key={key} rowKey={key} list={list} place={places[index]} index={index} />
          ))}
        </div>
      )}
      <div class="chips">
        <PickButton label={text.addByClick} onPicked={add} />
        <CommandButton
          look="raised"
          label={text.addByTyping}
          needs="patchVenue"
          run={() => add({ x: 0, y: 0, z: 0 })}
        />
      </div>
    </section>
  );
}

interface RowProps {
  rowKey: string;
  list: List;
  place: Place;
  index: number;
}

function PlaceRow({ rowKey, list, place, index }: RowProps): JSX.Element {
  const scene = useScene();
  const panel = panelStateOf(scene.session);
  const text = strings();
  const set = (fields: Partial<Place>): Promise<void> =>
    panel.change((venue) => ({ [list]: venue[list].with(index, { ...place, ...fields }) }));
  const sit = (): void => viewFromSeat(scene, index);
  const aside = list === "seats" && <IconButton icon={EYE_ICON} label={text.viewFromSeat} onClick={sit} />;
  return (
    <Row rowKey={rowKey} name={place.name} aside={aside}>
      <NumbersForm
        formKey={rowKey}
        name={place.name}
        numbers={metresOf(place.positionCm)}
        apply={(typed, name) => set({ name, positionCm: centimetresOf(typed) })}
      >
        <PickButton label={text.moveByClick} onPicked={(groundCm) => set({ positionCm: lifted(list, groundCm) })} />
        <RemoveButton
          name={place.name}
          consequence={text.placeGoes}
          change={(venue) => ({ [list]: venue[list].toSpliced(index, 1) })}
        />
      </NumbersForm>
      {list === "seats" && <BackdropForm rowKey={rowKey} seat={place} onAdded={sit} />}
    </Row>
  );
}

function lifted(list: List, groundCm: Point): Point {
  return { ...groundCm, z: groundCm.z + LIFT_CM[list] };
}

/** Puts the camera there, facing the seat's photograph, or else the swarm. */
function viewFromSeat({ session, scenery, swarm, rig }: Scene, index: number): void {
  const eyeM = scenery.seats.peek()[index].positionM;
  const backdrop = session.link.venue.peek()?.seats[index].backdrop;
  const boxM = new Box3();
  swarm.measure(boxM);
  const targetM = boxM.isEmpty() ? EMPTY_SKY_M.clone() : boxM.getCenter(new Vector3());
  if (backdrop) {
    const [fromZenithRad, fromSouthRad] = [90 - backdrop.tiltDeg, 180 - backdrop.bearingDeg].map(MathUtils.degToRad);
    targetM.setFromSphericalCoords(targetM.distanceTo(eyeM), fromZenithRad, fromSouthRad).add(eyeM);
  }
  const { radius, theta, phi } = new Spherical().setFromVector3(eyeM.clone().sub(targetM));
  // This counts as user input, so that neither the director nor a followed station takes the camera back.
  rig.focusOn(targetM);
  rig.adopt({ targetM, distanceM: radius, azimuthRad: theta, elevationRad: Math.PI / 2 - phi });
}
