import type { JSX } from "preact";
import type { ChecklistItem } from "#contract/api/readiness-schemas.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { useSession } from "#session/session.ts";
import { InlineForm } from "#ui/forms/form.tsx";
import { asName, useForm } from "#ui/forms/use-form.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { feedOf } from "./session-feed.ts";
import { strings } from "./strings.ts";

export function ChecklistEditor({ checklist }: { checklist: ChecklistItem[] }): JSX.Element {
  const session = useSession();
  const text = strings();
  const form = useForm(
    { text: { label: text.newItem, example: text.itemExample, parse: asName(text.noText) } },
    {
      draft: keptDraft(session, "checklistItem"),
      submit: (body) => feedOf(session).adopt(session.link.stage.addChecklistItem({ body })),
    },
  );
  return (
    <>
      <Allowed needs="patchChecklistItem">
        {checklist.map((item, index) => (
          <ItemEditor key={item.id} item={item} index={index} isLast={index === checklist.length - 1} />
        ))}
        <InlineForm form={form} label={text.add} />
      </Allowed>
      <WhyNot needs="patchChecklistItem" />
    </>
  );
}

function ItemEditor({ item, index, isLast }: { item: ChecklistItem; index: number; isLast: boolean }): JSX.Element {
  const session = useSession();
  const { stage } = session.link;
  const params = { id: item.id };
  const patch = (body: { text?: string; index?: number }): Promise<void> =>
    feedOf(session).adopt(stage.patchChecklistItem({ params, body }));
  const text = strings();
  const form = useForm(
    { text: { label: text.item(index + 1), saved: item.text, parse: asName(text.noText) } },
    { draft: keptDraft(session, `checklistItem ${item.id}`), submit: patch },
  );
  return (
    <article class="readiness-card" aria-label={item.text}>
      <InlineForm form={form} label={form.isEdited ? commonStrings().save : ""} />
      <div class="chips">
        <CommandButton label={text.up} disabled={index === 0} run={() => patch({ index: index - 1 })} />
        <CommandButton label={text.down} disabled={isLast} run={() => patch({ index: index + 1 })} />
        <CommandButton
          label={text.remove}
          confirm={{ question: text.removeQuestion(item.text), consequence: text.removeConsequence }}
          run={() => feedOf(session).adopt(stage.deleteChecklistItem({ params }))}
        />
      </div>
    </article>
  );
}
