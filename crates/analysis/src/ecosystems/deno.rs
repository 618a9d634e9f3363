//! Deno: `deno.json`.

use super::prelude::*;
use crate::tasks;

const MANIFESTS: &[&str] = &["deno.json", "deno.jsonc"];

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    label: "deno",
    languages: &[Language::TypeScript, Language::JavaScript, Language::Component],
    manifests: MANIFESTS,
    programs: &["deno"],
    options: Options {
        alone: &[
            "-A",
            "-P",
            "--allow-all",
            "--allow-env",
            "--allow-net",
            "--allow-read",
            "--allow-write",
            "--doc",
            "--parallel",
            "--frozen",
        ],
        with_value: &[],
    },
    read,
    ..Ecosystem::BASE
};

fn read(folder: Folder) -> Option<Project> {
    let name = folder.first_of(MANIFESTS)?;
    let mut project = Project::new(folder, name);
    let manifest = folder.parsed(name);
    project.identity = Identity::from_fields(&|key| manifest[key].text());
    project.language = Some(Language::TypeScript);
    project.state(Aspect::Runtime, "Deno");
    project.state(Aspect::PackageManager, "Deno");
    project.add_entry_points(folder, &manifest["exports"]["."].or(&manifest["exports"]).texts());
    let members = manifest["workspace"]["members"].or(&manifest["workspace"]);
    project.set_members(&members.texts(), &[], &folder.path_of(name));
    project.is_auxiliary = members.exists() && !manifest.has("exports");

    // Deno fetches what a module imports as it runs.
    project.offer(Install, "deno install").claim(Claim::Unproven);
    for (name, task) in manifest["tasks"].entries() {
        tasks::offer_script(&mut project, &["deno task"], name, task["command"].or(task).text_or_empty());
    }
    let has_tests = ["test.ts", "test.js", "test.tsx"].iter().any(|end| folder.has_file_ending(end));
    project.offer(Test, "deno test -A").also_written(&["deno test"]).claim(if has_tests {
        Claim::Fallback
    } else {
        Claim::Unproven
    });
    project.offer(Lint, "deno lint").claim(Claim::Fallback);
    project.offer(Format, "deno fmt --check").claim(Claim::Unproven);
    Some(project)
}
