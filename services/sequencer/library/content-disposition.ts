/** A `Content-Disposition` for a download named after a user's text, whatever that text holds. */
export function contentDisposition(name: string, extension: string): string {
  const stem = name.replace(/[\p{C}"*/:<>?\\|]/gu, "_").replace(/^[. ]+|[. ]+$/g, "") || "show";
  const plain = stem.replace(/[^\w .()-]/g, "_");
  const encoded = encodeURIComponent(stem).replace(/['()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `attachment; filename="${plain}.${extension}"; filename*=UTF-8''${encoded}.${extension}`;
}
