import { VERSION } from "#runtime/service/version.ts";
import { type Html, html } from "./html.ts";

export function masthead(title: string): Html {
  return html`<p class="masthead"><span>${title}</span><span>Swarmstage ${VERSION}</span></p>`;
}
