import type { RuleTable } from "#contract/api/director-rules.ts";
import { perSession } from "#session/session.ts";
import { type EditedPart, PartEditor } from "./part-editor.ts";

export const SHOW_RULES: EditedPart<RuleTable | null> = {
  async ofShow(api, { id, staging }) {
    if (!staging.director) return { revision: 0, value: null };
    const { revision, rules } = await api.getDirector(id);
    return { revision, value: rules };
  },
  async write({ link }, showId, { revision, value }) {
    const saved = await link.stage.setDirector(showId, { rules: value }, { revision });
    return { revision: saved.revision, value: saved.rules };
  },
};

/** The staged show's rules. A draft is their text, and directs nothing until it is saved. */
export const showRulesOf = perSession((session) => new PartEditor<RuleTable | null, string>(session, SHOW_RULES));
