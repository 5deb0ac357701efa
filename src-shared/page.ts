export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A content security policy that allows a page nothing but this. */
export function policyAllowing(...directives: string[]): string {
  return ["default-src 'none'", ...directives, "base-uri 'none'", "form-action 'none'"].join('; ');
}

export interface Page {
  title: string;
  /** By default, it may load nothing and run nothing. Null where a header carries it. */
  policy?: string | null;
  style?: string;
  /** These two are HTML, in which users' text is escaped already. */
  head?: string;
  body: string;
}

/** The shell of every page that Tiltyard writes or serves. */
export function htmlPage({
  title,
  policy = policyAllowing("style-src 'unsafe-inline'"),
  style,
  head,
  body,
}: Page): string {
  const lines = [
    '<!doctype html>',
    '<html lang="en">',
    '<head>',
    '<meta charset="utf-8">',
    policy && `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">',
    `<title>${escapeHtml(title)}</title>`,
    style && `<style>${style.replace(/<\/style/gi, '<\\/style')}</style>`,
    head,
    '</head>',
    `<body>\n${body}\n</body>`,
    '</html>\n',
  ];
  return lines.filter(Boolean).join('\n');
}
