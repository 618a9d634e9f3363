// "Score this page": the same module and the same sources as an agent's `score_faf({})`.

import type { AgentsMd, Failure, Inspection } from "../generated/contract";
import { isFailure } from "../shared/failure";
import { pack } from "../shared/pack";
import { run } from "../shared/run";
import { button, fill, h, prose } from "../views/dom";
import { copy, download } from "../views/export";
import { grid, notes, summary } from "../views/score";

function showFailure(section: HTMLElement, failure: Failure, page: string): void {
  if (failure.error !== "not_found") {
    fill(section, h("p", { className: "problem" }, ...prose(failure.message)));
    return;
  }
  const url = `workbench.html#${new URLSearchParams({ draft: page })}`;
  fill(
    section,
    h("strong", {}, "This project has no .faf file"),
    h("details", { className: "muted" }, h("summary", {}, "What was tried"), ...prose(failure.message)),
    h(
      "div",
      {},
      button("Draft one", () => chrome.tabs.create({ url }), "primary"),
    ),
  );
}

export async function scorePage(section: HTMLElement, tabId: number, page: string): Promise<void> {
  section.hidden = false;
  fill(section, h("p", { className: "muted" }, "Looking for this page's .faf file…"));
  const found = await run<Inspection>("inspect", pack({}), { page, target: { tabId } });
  if (isFailure(found)) return showFailure(section, found, page);
  if (!found.score) return showFailure(section, found.failure as Failure, page);

  const agents = await run<AgentsMd>("emit_agents_md", pack({ yaml: found.yaml }));
  const status = h("p", { className: "muted", role: "status" });
  fill(
    section,
    summary(found.score),
    grid(found.slots, false),
    notes(found.score),
    isFailure(agents)
      ? h("p", { className: "problem" }, agents.message)
      : h(
          "div",
          { className: "row" },
          button("Copy AGENTS.md", () => copy("AGENTS.md", agents.markdown, status)),
          button("Download AGENTS.md", () => download("AGENTS.md", agents.markdown)),
        ),
    status,
    h("p", { className: "muted" }, `From ${found.score.source}`),
  );
}
