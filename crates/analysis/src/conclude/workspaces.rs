//! The aspects that describe a monorepo.

use facts::{Aspect, Evidence, ProjectFacts};

use super::record;
use crate::ecosystems::Membership;
use crate::findings::Members;
use crate::folder::Folder;
use crate::layout::Role;
use crate::parts::Part;
use crate::survey::Survey;
use repository::path;
use repository::path::is_within;
use syntax::globs::Globs;

const ONLY_FOR_MONOREPOS: [Aspect; 7] = [
    Aspect::MonorepoTool,
    Aspect::Workspaces,
    Aspect::PackageCount,
    Aspect::BuildOrchestrator,
    Aspect::Versioning,
    Aspect::SharedConfigs,
    Aspect::RemoteCache,
];

/// Returns the folders of the members that are part of the product.
pub fn add<'a>(facts: &mut ProjectFacts, scope: Folder, survey: &Survey<'a>, parts: &[Part]) -> Vec<&'a str> {
    let (mut all, mut of_product) = (Vec::new(), Vec::new());
    // A listing that hides folders may hide a member, such as `packages/cache`.
    let may_hide_members = scope.files.is_complete && !scope.files.lists_everything();
    let (mut evidence, mut is_counted) = (None, !may_hide_members);
    let mut all_globs = Vec::new();
    for part in parts {
        let root = part.root.folder.as_str();
        let Members::Globs { globs, file } = &part.root.members else { continue };
        let from_repository_root = |glob: &String| match glob.strip_prefix('!') {
            Some(excluded) => ["!", &path::join(root, excluded)].concat(),
            None => path::join(root, glob),
        };
        let shown: Vec<String> = globs.iter().take(100).map(from_repository_root).collect();
        if shown.len() == globs.len() {
            all_globs.extend(shown);
        }
        // The survey has no manifests outside the scope.
        is_counted &= is_within(root, scope.path);
        // Where the root is a package too, some would count it among the members and some would not.
        is_counted &= part.root.is_auxiliary || part.root.identity.name.is_none();
        evidence.get_or_insert(file);
        let globs = Globs::new(globs);
        let below = survey.manifests.iter().filter(|it| it.folder != root && is_within(it.folder, root));
        for manifest in below.filter(|manifest| manifest.ecosystem == part.ecosystem) {
            match globs.name(manifest.folder[root.len()..].trim_start_matches('/')) {
                Some(true) => {
                    all.push(manifest.folder);
                    of_product.extend((manifest.role == Role::Product).then_some(manifest.folder));
                }
                Some(false) => is_counted &= part.ecosystem.membership != Membership::AlsoByDependency,
                None => is_counted = false,
            }
        }
    }
    if let Some(file) = evidence {
        record::state(facts, Aspect::Workspaces, &some_of(&all_globs), file);
    }
    all.sort_unstable();
    all.dedup();
    if let Some(file) = evidence.filter(|_| is_counted && all.len() > 1) {
        record::state(facts, Aspect::PackageCount, &all.len().to_string(), file);
    }

    let is_alone = survey.manifests.iter().all(|it| it.folder.is_empty() || it.role != Role::Product);
    let may_have_members = parts.iter().any(|part| {
        !matches!(part.root.members, Members::None)
            || part.ecosystem.membership == Membership::WithoutManifests
    });
    if scope.files.lists_everything()
        && scope.path.is_empty()
        && !parts.is_empty()
        && is_alone
        && !may_have_members
    {
        ONLY_FOR_MONOREPOS.into_iter().for_each(|aspect| record::rule_out(facts, aspect, Evidence::Listing));
    }
    of_product
}

/// A long list of members tells an agent nothing that the manifest would not.
fn some_of(globs: &[String]) -> String {
    const MOST_NAMED: usize = 8;
    match globs.split_at_checked(MOST_NAMED) {
        Some((named, rest)) if !rest.is_empty() => format!("{} and {} more", named.join(", "), rest.len()),
        _ => globs.join(", "),
    }
}
