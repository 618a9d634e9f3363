import type { AgentsMd, Inspection } from "../generated/contract";
import { load } from "../shared/engine";
import { isFailure } from "../shared/failure";
import { pack } from "../shared/pack";
import { run } from "../shared/run";
import { byId, fill, h } from "../views/dom";
import { copy, download } from "../views/export";
import { grid, notes, summary } from "../views/score";
import { editor, showLines } from "./editor";
import { keep, restore } from "./kept";
import { showAnswers } from "./six-ws";
import { offerSources } from "./sources";

let markdown = "";

async function render(): Promise<void> {
  const yaml = editor.value;
  const detail = byId<HTMLSelectElement>("detail").value;
  const found = yaml.trim() ? await run<Inspection>("inspect", pack({ yaml })) : undefined;
  const {
    score,
    slots = [],
    failure = null,
  } = isFailure(found) ? { score: null, failure: found } : (found ?? {});
  const agents = score && (await run<AgentsMd>("emit_agents_md", pack({ yaml, detail })));
  markdown = agents && !isFailure(agents) ? agents.markdown : "";

  const waiting = failure ? "Fix the error to see this." : "Paste, open or draft a .faf file to see this.";
  showLines(failure);
  showAnswers(slots, !failure);
  if (score) fill(byId("score"), summary(score), grid(slots, true), notes(score));
  else fill(byId("score"), h("p", { className: "muted" }, waiting));
  fill(byId("preview"), markdown || (isFailure(agents) ? agents.message : waiting));
  fill(byId("copied"));
  for (const id of ["copy", "download"]) byId<HTMLButtonElement>(id).disabled = !markdown;
  byId<HTMLButtonElement>("save").disabled = !yaml.trim();
}

byId("copy").onclick = () => copy("AGENTS.md", markdown, byId("copied"));
byId("download").onclick = () => download("AGENTS.md", markdown);
byId("save").onclick = () => download("project.faf", editor.value);
document.oninput = () => {
  render();
  keep();
};

restore();
offerSources();
// The six Ws call the module as they are typed, even while the text is empty.
load();
render();
