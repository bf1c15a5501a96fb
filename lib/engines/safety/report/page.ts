import { type Content, type Html, html } from "./markup/html.ts";
import { STYLE } from "./style.ts";

interface Head {
  /** The language's. */
  tag: string;
  title: string;
  /** Added to that of every report. */
  style?: Html;
  /** Which it holds as `data:` addresses. */
  hasPictures?: boolean;
}

/** A report's whole document, which loads nothing and runs no script. */
export function pageOf({ tag, title, style, hasPictures = false }: Head, body: Content): string {
  return html`<!doctype html>
<html lang="${tag}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'${hasPictures && "; img-src data:"}">
<title>${title}</title>
<style>${STYLE}${style ?? null}</style>
</head>
<body><main>${body}</main></body>
</html>
`.text;
}
