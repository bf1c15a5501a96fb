import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ChecklistItem, Readiness } from "#contract/api/readiness-schemas.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { ChecklistEditor } from "./checklist-editor.tsx";
import { panelStateOf } from "./panel-state.ts";
import { feedOf } from "./session-feed.ts";
import { strings } from "./strings.ts";
import { signatureText, signedText, verdictText } from "./wording.ts";

export function ChecklistTab({ readiness }: { readiness: Readiness }): JSX.Element {
  const { isEditingChecklist } = panelStateOf(useSession());
  const { checklist } = readiness;
  const text = strings();
  if (isEditingChecklist.value) {
    return (
      <>
        <ChecklistEditor checklist={checklist} />
        <Button label={text.done} class="raised" onClick={() => (isEditingChecklist.value = false)} />
      </>
    );
  }
  return (
    <>
      <div class="readiness-card">
        {checklist.length === 0 && <p class="hint">{text.emptyChecklist}</p>}
        <Allowed needs="tickChecklistItem">
          {checklist.map((item) => (
            <Tick key={item.id} item={item} />
          ))}
        </Allowed>
        <Allowed needs="patchChecklistItem">
          <Button label={text.edit} class="raised" onClick={() => (isEditingChecklist.value = true)} />
        </Allowed>
      </div>
      <SignOffPart readiness={readiness} />
    </>
  );
}

function Tick({ item: { id, text, ticked } }: { item: ChecklistItem }): JSX.Element {
  const session = useSession();
  const command = useCommand();
  const [isWanted, setWanted] = useState(false);
  const change = (isTicked: boolean): void => {
    const method = isTicked ? "tickChecklistItem" : "untickChecklistItem";
    if (!command.isRunning) setWanted(isTicked);
    command.run(() => feedOf(session).adopt(session.link.stage[method]({ params: { id } })));
  };
  return (
    <>
      <label class="readiness-tick">
        <input
          type="checkbox"
          checked={command.isRunning ? isWanted : !!ticked}
          aria-busy={command.isRunning}
          onChange={(event) => change(event.currentTarget.checked)}
        />
        <span>
          {text}
          {ticked && <span class="hint">{signatureText(ticked)}</span>}
        </span>
      </label>
      <Refusal error={command.error} />
    </>
  );
}

function SignOffPart({ readiness: { verdict, counts, checklist, signOff } }: { readiness: Readiness }): JSX.Element {
  const session = useSession();
  const { stage } = session.link;
  const feed = feedOf(session);
  const isOpen = checklist.some(({ ticked }) => !ticked);
  const text = strings();
  return (
    <section class="part" aria-label={text.signOff}>
      <h3>{text.signOff}</h3>
      {signOff && (
        <div>
          <b>{signedText(signOff)}</b>
          <p class="hint">{signatureText(signOff.by)}</p>
          {signOff.outdated && <p class="warning">{text.outdated[signOff.outdated]}</p>}
        </div>
      )}
      {isOpen && <p class="hint">{text.tickFirst}</p>}
      {(signOff?.verdict !== verdict || signOff.outdated) && (
        <CommandButton
          label={text.signOffAs(verdictText(verdict))}
          look={verdict === "go" ? "primary" : "raised"}
          needs="signOff"
          disabled={isOpen}
          run={() => feed.adopt(stage.signOff({ body: { verdict, counts } }))}
        />
      )}
      {signOff && (
        <CommandButton
          label={text.withdrawSignOff}
          look="raised"
          needs="withdrawSignOff"
          run={() => feed.adopt(stage.withdrawSignOff())}
        />
      )}
      <CommandButton
        label={text.reset}
        needs="resetReadiness"
        confirm={text.resetQuestion}
        run={() => feed.adopt(stage.resetReadiness())}
      />
      <WhyNot needs="signOff" />
    </section>
  );
}
