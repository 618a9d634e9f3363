// Takes in a project that was just read, without replacing work that was done on it here.

import { button } from "../views/dom";
import { change, current, show } from "./current";
import { say } from "./notice";
import { copyOf, hasEdits, type Project } from "./project";
import * as store from "./store";

/** A button that swaps the user's text for what was read, and keeps theirs as a project of its own. */
export function loadButton(label: string, read: Project): HTMLElement {
  return button(label, () => {
    const mine = store.get(read.id);
    if (mine) store.put(copyOf(mine));
    change({ ...read, refused: {} }, mine ?? read);
    show(read);
    say(`Loaded it. Your text is under Projects, as ${read.name} (copy).`);
  });
}

function take(read: Project, news: string): [message: string, action: HTMLElement | false] {
  const mine = store.get(read.id);
  if (!mine?.edited || mine.text === read.text) {
    change({ ...read, refused: mine?.refused ?? {} }, mine ?? read);
    return [news, false];
  }
  const hasChanged = mine.faf.text !== read.faf.text;
  // The edits stay tied to the text that they started from, so that they are not saved over a newer one.
  const faf = hasChanged ? { ...mine.faf, seen: 0 } : read.faf;
  change({ origin: read.origin, faf, agents: read.agents, touched: read.touched }, mine);
  if (hasChanged) {
    const message = `\`${read.faf.path}\` in ${read.name} is not the one that your edits here started from.`;
    return [message, loadButton("Load that version", read)];
  }
  return [`Your edits to ${read.name} are still here.`, hasEdits(mine) && loadButton("Start again", read)];
}

let lastRequest = 0;

/**
 * Call it when the user asks for a project, and its result when that arrives. If they have moved on by then,
 * the project is listed but does not take the screen. `isLatest` is false once they have asked for another.
 */
export function expectProject(): { arrive(read: Project, news: string): void; isLatest(): boolean } {
  const [request, before] = [++lastRequest, current()];
  const isLatest = () => request === lastRequest;
  const arrive = (read: Project, news: string) => {
    const { id, text, refused } = current();
    const hasMovedOn =
      id !== before.id || text !== before.text || JSON.stringify(refused) !== JSON.stringify(before.refused);
    const [message, action] = take(read, news);
    if (!isLatest()) return;
    const reveal = () => {
      show(store.get(read.id) ?? read);
      say(message, action);
    };
    if (hasMovedOn && id !== read.id) say(`${read.name} is ready.`, button("Show it", reveal));
    else reveal();
  };
  return { arrive, isLatest };
}
