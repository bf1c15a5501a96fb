import { computed, type ReadonlySignal } from "@preact/signals";
import type { Pin } from "#contract/limits/pins.ts";
import { convertedPins, joinedPins, slotMapping } from "#model/cameras/pins.ts";
import { perSession, type Session } from "#session/session.ts";
import { slotsOf } from "#session/staging/slots.ts";
import { type EditedPart, PartEditor } from "./part-editor.ts";

export const SHOW_PINS: EditedPart<Pin[]> = {
  async ofShow(api, { id, staging }) {
    const { revision, pins } = staging.pins ? await api.getPins(id) : { revision: 0, pins: [] };
    return { revision, value: pins };
  },
  async write({ link }, showId, { revision, value }) {
    const saved = await link.stage.setPins(showId, { pins: value }, { revision });
    return { revision: saved.revision, value: saved.pins };
  },
};

/** The staged show's pins. It stores them by its own ids; outside this class they are on the aircraft in the picture. */
class ShowPins {
  readonly editor: PartEditor<Pin[], Pin[]>;
  /** With this station's unsaved edits. */
  readonly onStage: ReadonlySignal<readonly Pin[]>;
  readonly #inShow: ReadonlySignal<Pin[]>;
  readonly #ids: ReadonlySignal<ReturnType<typeof slotMapping>>;

  constructor(session: Session) {
    this.editor = new PartEditor(session, SHOW_PINS);
    this.#ids = computed(() => slotMapping(slotsOf(session).value));
    this.#inShow = computed(() => this.editor.draft.value ?? this.editor.stored.value ?? []);
    this.onStage = computed(() => convertedPins(this.#inShow.value, this.#ids.value.aircraftOf));
  }

  /** A pin whose slot no aircraft flies is not on stage, and stays as it is. */
  edit(onStage: readonly Pin[]): void {
    const { aircraftOf } = this.#ids.peek();
    const unflown = this.#inShow.peek().filter(({ droneId }) => aircraftOf(droneId) === undefined);
    this.editor.edit(joinedPins(this.#byShowId(onStage), unflown));
  }

  /** Saves the edits, and adds a browser's pins. Too many are left for the server to refuse. */
  save(added: readonly Pin[] = []): Promise<void> {
    return this.editor.save(joinedPins(this.#inShow.peek(), this.#byShowId(added), Infinity));
  }

  #byShowId(pins: readonly Pin[]): Pin[] {
    return convertedPins(pins, (id) => this.#ids.peek().slotOf(id) ?? id);
  }
}

export const showPinsOf = perSession((session) => new ShowPins(session));
