import type { JSX } from "preact";
import { useScene } from "#scene/scene.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { showPinsOf } from "../of-show/show-pins.ts";
import { strings } from "../of-show/strings.ts";
import { trackingOf } from "./tracking.ts";

/** Saves pins to the staged show, and removes them from it. */
export function ShowPinActions(): JSX.Element | null {
  const scene = useScene();
  const { pins } = trackingOf(scene);
  const ofShow = showPinsOf(scene.session);
  const { editor } = ofShow;
  const own = pins.own.value.filter(({ droneId }) => !pins.isOfShow(droneId));
  const count = editor.stored.value?.length ?? 0;
  const isEdited = !!editor.draft.value;
  const command = { look: "raised", needs: "setPins" } as const;
  const text = strings();
  if (!editor.showId.value || (count === 0 && own.length === 0 && !isEdited)) return null;
  return (
    <section class={isEdited ? "show-pins edited" : "show-pins"}>
      {!isEdited && count > 0 && <p class="hint">{text.pinCount(count)}</p>}
      {isEdited && <p class="warning">{text.unsaved}</p>}
      <div class="actions">
        {isEdited && <Button label={text.discard} class="raised" onClick={() => editor.edit(undefined)} />}
        {isEdited && <CommandButton {...command} label={text.save} run={() => ofShow.save()} />}
        {!isEdited && own.length > 0 && (
          <CommandButton {...command} label={text.addPins} run={() => ofShow.save(own)} />
        )}
        {!isEdited && count > 0 && (
          <CommandButton {...command} label={text.remove} confirm={text.removePins} run={() => editor.save([])} />
        )}
      </div>
    </section>
  );
}
