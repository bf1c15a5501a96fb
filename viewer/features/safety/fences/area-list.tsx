import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { AudienceArea } from "#client/index.ts";
import { useScene } from "#scene/scene.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { IconButton } from "#session/controls/icon-button.tsx";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { unusedName } from "#ui/language/unused-name.ts";
import { Button } from "#ui/widgets/button.tsx";
import { Confirm } from "#ui/widgets/confirm.tsx";
import { AREA_KINDS, type AreaList, changeAreas, fenceOfArea } from "./areas.ts";
import { beginDraft } from "./begin-draft.ts";
import { FenceKey, ICONS } from "./fence-list.tsx";
import { strings } from "./strings.ts";

export function Areas({ list }: { list: AreaList }): JSX.Element {
  const scene = useScene();
  const { link } = scene.session;
  const command = useCommand();
  const [toDelete, setToDelete] = useState<AudienceArea>();
  const areas = link.venue.value?.[list] ?? [];
  const kind = AREA_KINDS[list];
  const text = strings();
  const edit = (area: AudienceArea): void => beginDraft(scene, list, fenceOfArea(area));
  const draw = (): void => edit({ id: "", name: unusedName(areas, text[kind].numbered), pointsCm: [] });
  const onAnswer = (isConfirmed: boolean): void => {
    setToDelete(undefined);
    if (isConfirmed)
      command.run(() => changeAreas(link, list, (present) => present.filter(({ id }) => id !== toDelete?.id)));
  };
  return (
    <>
      <Allowed needs="patchVenue">
        <Button label={text[kind].draw} class="raised" onClick={draw} />
      </Allowed>
      <Refusal error={command.error} />
      {areas.map((area) => (
        <article key={area.id} class="fence" aria-label={area.name}>
          <FenceKey kind={kind} />
          <div>
            <b>{area.name}</b> <span class="hint">{text[kind].kind}</span>
          </div>
          <IconButton icon={ICONS.edit} label={text.edit(area.name)} needs="patchVenue" onClick={() => edit(area)} />
          <IconButton
            icon={ICONS.delete}
            label={text.deleteNamed(area.name)}
            needs="patchVenue"
            onClick={() => setToDelete(area)}
          />
        </article>
      ))}
      {toDelete && (
        <Confirm
          question={text[kind].deleteQuestion(toDelete.name)}
          consequence={text[kind].deleteConsequence}
          action={text.delete}
          onAnswer={onAnswer}
        />
      )}
    </>
  );
}
