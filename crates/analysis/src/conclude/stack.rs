//! What the product is built with, from what each of its projects states.

use facts::{Aspect, Evidence, ProjectFacts};
use repository::path::{self, is_within};
use syntax::text::has_word;

use super::record;
use crate::docs::Docs;
use crate::findings::{Fact, Identity, Project};
use crate::folder::Folder;
use crate::languages::Language;
use crate::parts::Part;
use crate::survey::Survey;
use crate::{layout, toolchain};

/// A project with more values than this for an aspect connects to them all, and is built on none of them.
const MOST_RIVALS: [(Aspect, usize); 4] =
    [(Aspect::Framework, 3), (Aspect::Backend, 2), (Aspect::Database, 2), (Aspect::Connection, 2)];

/// Of the workspace around the scope, only its tools are the scope's too.
const SHARED_BY_A_WORKSPACE: [Aspect; 3] = [Aspect::PackageManager, Aspect::MonorepoTool, Aspect::Runtime];

/// What only a server has. A front end's package may list the same for its tooling.
const OF_A_SERVER: [Aspect; 4] = [Aspect::Backend, Aspect::Api, Aspect::Database, Aspect::Connection];

/// The aspects that are known only by a dependency.
#[rustfmt::skip]
const OF_DEPENDENCIES: [Aspect; 9] = [
    Aspect::Framework, Aspect::Css, Aspect::UiLibrary, Aspect::State, Aspect::Backend, Aspect::Api, Aspect::Database,
    Aspect::Connection, Aspect::Search,
];

/// Frameworks that shape all of a project, so that none has them for one feature.
#[rustfmt::skip]
const FOUNDATIONS: &[&str] = &[
    "Android", "Angular", "ASP.NET Core", "Django", "Flutter", "Hotwire", "Kotlin Multiplatform", "Laravel", "NestJS",
    "Next.js", "Nuxt", "Phoenix", "Phoenix LiveView", "Quarkus", "Rails", "React", "Spring Boot", "Svelte", "SvelteKit",
    "Symfony", "Vue",
];

/// Beside a main project, a part that has one of these is as often its website as its front end.
const SITE_BUILDERS: [&str; 3] = ["Astro", "Gatsby", "Next.js"];

pub fn add(facts: &mut ProjectFacts, scope: Folder, survey: &Survey, parts: &[&Part]) {
    let has_main = parts.first().is_some_and(|part| part.is_main);
    let mut lacks_main_runtime = false;
    for part in parts.iter().copied().filter(|part| is_central(part, scope.path, survey, has_main)) {
        let own = part.leading_project(scope.path);
        if let Some((runtime, file)) =
            toolchain::pinned(Folder { path: &own.folder, ..scope }, part.ecosystem)
        {
            add_runtime(facts, &runtime, &file);
        }
        for project in part.projects() {
            let is_own = project.folder == own.folder || project.folder == part.root.folder;
            if is_own || is_central_member(project, part) {
                add_project(facts, scope, part, project, is_own);
            }
        }
        lacks_main_runtime |= part.is_main && facts.values_of(Aspect::Runtime).next().is_none();
    }
    // Alone, the Node.js that builds a front end would pass for what the product runs on.
    if lacks_main_runtime {
        record::withdraw(facts, Aspect::Runtime);
    }
    for (aspect, most) in MOST_RIVALS {
        if facts.values_of(aspect).count() > most {
            record::withdraw(facts, aspect);
        }
    }
    drop_unclear_services(facts, scope);
    if !survey.is_small() {
        drop_lone_dependencies(facts, scope);
    }
    if let [only] = parts {
        for aspect in only.root.inapplicable {
            record::rule_out(facts, *aspect, Evidence::file(&only.root.file));
        }
    }
}

/// Whether a part says what the product is built on, which a small one off to one side does not.
fn is_central(part: &Part, scope: &str, survey: &Survey, has_main: bool) -> bool {
    let total = survey.product.total();
    let (has_a_tenth, has_a_quarter) = (part.source_count * 10 >= total, part.source_count * 4 >= total);
    if part.project_in(scope).is_some() {
        return part.is_main || survey.is_small() || has_a_tenth;
    }
    let mut facts = part.projects().flat_map(|project| &project.facts);
    let may_be_a_site =
        has_main && !part.is_main && facts.any(|fact| SITE_BUILDERS.contains(&fact.value.as_str()));
    if may_be_a_site && !survey.is_small() || layout::is_platform_wrapper(&part.root.folder) {
        return false;
    }
    has_a_quarter || has_a_tenth && layout::is_named_like_a_part(&part.root.folder)
}

/// A driver shows that a project can reach a service, not that it is built on it: it may be one of many backends, or
/// for an import. Rivals stay or go together, since one alone would read as the only one.
fn drop_unclear_services(facts: &mut ProjectFacts, scope: Folder) {
    let docs = Docs::of(scope.files, scope.path);
    let has_sqlite = facts.values_of(Aspect::Database).any(|it| it.value == "SQLite");
    let misses_sqlite = !has_sqlite && docs.readme_mentions("SQLite");
    // Python needs no driver for SQLite, so its one driver is often just an option.
    let is_python = facts.language.as_ref().is_some_and(|it| it.value == Language::Python.name());
    let has_models = facts.values_of(Aspect::Connection).next().is_some();
    let drivers_tell = !is_python && (has_models || facts.values_of(Aspect::Database).count() == 1);
    let is_plain = |aspect, name: &str| match aspect {
        Aspect::Database => {
            !misses_sqlite && (drivers_tell || is_run_by_ci(name, scope) || docs.readme_mentions(name))
        }
        _ => is_run_by_ci(name, scope),
    };
    for aspect in [Aspect::Database, Aspect::Search] {
        if !facts.values_of(aspect).all(|it| is_plain(aspect, &it.value)) {
            record::withdraw(facts, aspect);
        }
    }
}

/// In a large product, a router may serve only a login's callback, and a store one dialog. So a dependency needs a
/// second witness: the docs name it, or CI runs it as a service.
fn drop_lone_dependencies(facts: &mut ProjectFacts, scope: Folder) {
    let docs = Docs::of(scope.files, scope.path);
    let is_sure = |name: &str| FOUNDATIONS.contains(&name) || docs.mention(name) || is_run_by_ci(name, scope);
    if !facts.values_of(Aspect::Database).all(|it| is_sure(&it.value)) {
        record::withdraw(facts, Aspect::Database);
    }
    facts.stack.retain(|(aspect, stated)| !OF_DEPENDENCIES.contains(aspect) || is_sure(&stated.value));
}

fn is_run_by_ci(service: &str, scope: Folder) -> bool {
    let start = service[..service.len().min(5)].to_ascii_lowercase();
    scope.jobs.iter().flat_map(|job| &job.services).any(|image| image.starts_with(&start))
}

fn is_central_member(member: &Project, part: &Part) -> bool {
    let name = path::name_of(&member.folder);
    member.source_count * 5 >= part.source_count
        || layout::is_named_like_a_part(name)
        || matches!(name, "db" | "core")
}

/// `is_own` is false for a member of a workspace that the user is not in.
fn add_project(facts: &mut ProjectFacts, scope: Folder, part: &Part, project: &Project, is_own: bool) {
    let only_serves_assets = !part.is_main && part.root.is_auxiliary && part.root.folder == scope.path;
    for Fact { aspect, value, file } in &project.facts {
        let applies = is_within(&project.folder, scope.path) || SHARED_BY_A_WORKSPACE.contains(aspect);
        match aspect {
            _ if !applies || only_serves_assets && OF_A_SERVER.contains(aspect) => {}
            Aspect::Runtime if is_own => add_runtime(facts, value, file),
            Aspect::Runtime => {}
            Aspect::Api if !is_served(value, project) => {}
            _ => record::state(facts, *aspect, value, file),
        }
    }
    for warning in &project.warnings {
        record::warn(facts, warning, Evidence::file(&project.file));
    }
}

/// Many projects have gRPC or MCP only to call someone else's service, or as one feature among many.
fn is_served(api: &str, project: &Project) -> bool {
    let Identity { name, description, .. } = &project.identity;
    let is_named = [name, description].into_iter().flatten().any(|text| has_word(text, &[api]));
    is_named || !matches!(api, "gRPC" | "MCP")
}

/// Only the first version of a runtime counts, so a pin outranks a manifest's range.
fn add_runtime(facts: &mut ProjectFacts, runtime: &str, file: &str) {
    if facts
        .values_of(Aspect::Runtime)
        .all(|known| known.value.split(' ').next() != runtime.split(' ').next())
    {
        record::state(facts, Aspect::Runtime, runtime, file);
    }
}
