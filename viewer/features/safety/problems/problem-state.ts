import { computed, signal } from "@preact/signals";
import { perSession } from "#session/session.ts";
import { whyUnknown, worstFirst } from "./standing.ts";

/** What the strip, the panel and the palette share. */
export const problemsOf = perSession(({ link, layout }) => {
  /** The panel scrolls to this problem, and then forgets it. */
  const wantedCode = signal<string | undefined>();
  return {
    wantedCode,
    list: computed(() => worstFirst(link.status.value?.problems ?? [])),
    unknown: computed(() =>
      whyUnknown({
        isStreamFailing: link.stage.isFailing.value,
        isConnected: link.connected.value,
        hasStatus: !!link.status.value,
        isSafetyChecking: link.isSafetySilent.value ? false : link.safety.value && true,
      }),
    ),
    open(code?: string): void {
      wantedCode.value = code;
      layout.show("problems");
    },
  };
});
