// Converts between a file's text, which may have CRLF and a byte-order mark, and the editor's, which has neither.

import type { ViewUpdate } from "@codemirror/view";

const BYTE_ORDER_MARK = "\ufeff";

export const withoutByteOrderMark = (text: string): string => text.replace(/^\ufeff/, "");

/** Removes the byte-order mark, and turns every line end into LF. */
export const normalised = (text: string): string => withoutByteOrderMark(text).replace(/\r\n?/g, "\n");

const lineEndsOf = (text: string): string[] => text.match(/\r\n?|\n/g) ?? [];

export const hasMixedEnds = (text: string): boolean => new Set(lineEndsOf(text)).size > 1;

/**
 * Undoes `normalised`, for the editor's text after an edit. Each line keeps the end that it had in `before`, and a new
 * line gets that of the line where it was typed. `file` gives the byte-order mark, and the line end if `before` has none.
 */
export function afterEdit(before: string, { changes, startState, state }: ViewUpdate, file: string): string {
  const oldEnds = lineEndsOf(before);
  const lastEnd = oldEnds.at(-1) ?? lineEndsOf(file)[0] ?? "\n";
  const backToStart = changes.invertedDesc;
  const text = state.doc.toString().replace(/\n/g, (_, position: number) => {
    const oldLine = startState.doc.lineAt(backToStart.mapPos(position, 1));
    return oldEnds[oldLine.number - 1] ?? lastEnd;
  });
  return file.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK + text : text;
}

/** Whether two texts are equal apart from line ends and trailing white space, which a forge's editor may change. */
export function isSameText(a: string | null | undefined, b: string | null | undefined): boolean {
  if (typeof a !== "string" || typeof b !== "string") return false;
  return normalised(a).trimEnd() === normalised(b).trimEnd();
}
