/** A `Content-Disposition` header for a download, safe for any name. */
export function contentDisposition(name: string, extension: string): string {
  const stem = name.replace(/[\p{C}"*/:<>?\\|]/gu, "_").replace(/^[. ]+|[. ]+$/g, "") || "show";
  const plain = stem.replace(/[^\w .()-]/g, "_");
  const encoded = encodeURIComponent(stem).replace(/['()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `attachment; filename="${plain}.${extension}"; filename*=UTF-8''${encoded}.${extension}`;
}
