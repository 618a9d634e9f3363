//! A project's name, goal, version and licence.

use facts::{Evidence, ProjectFacts};
use repository::path;
use syntax::text::words;

use super::record;
use crate::findings::{Identity, Members, Project};
use crate::folder::Folder;
use crate::parts::Part;
use crate::survey::Survey;

/// All of it comes from one manifest, so that the licence of a package of assets is never the product's.
pub fn add(
    facts: &mut ProjectFacts,
    scope: Folder,
    survey: &Survey,
    parts: &[Part],
    repository: Option<&str>,
) {
    let repository = repository.filter(|_| scope.path.is_empty());
    let mut in_scope = parts.iter().filter_map(|part| part.project_in(scope.path));
    let main = parts.first().filter(|part| part.is_main).and_then(|part| part.project_in(scope.path));
    if let Some(project) = in_scope.find(|project| !project.is_auxiliary).or(main) {
        let stated = |value: &Option<String>| record::stated(value.as_ref()?, Evidence::file(&project.file));
        let Identity { name, description, version, license } = &project.identity;
        // An application is not published as a package, so its manifest may still say what its template did.
        if survey.is_small()
            || name.as_deref().zip(repository).is_none_or(|(name, it)| is_named_after(name, it))
        {
            facts.name = stated(name);
            facts.description = stated(description);
        }
        if survey.is_small() {
            facts.version = stated(version).filter(|version| is_kept_up(&version.value, project));
            facts.license = stated(license);
        }
    }
    if facts.name.is_none() {
        facts.name = match repository {
            Some(name) => record::stated(name, Evidence::RepositoryName),
            None => record::stated(path::name_of(scope.path), Evidence::FolderName),
        };
    }
}

fn is_named_after(name: &str, repository: &str) -> bool {
    let (name, repository) = (name.to_lowercase(), repository.to_lowercase());
    words(&name).any(|word| repository.contains(word))
}

/// A product that is released from tags, or from a member's manifest, leaves the version that its template gave it.
fn is_kept_up(version: &str, project: &Project) -> bool {
    const OF_TEMPLATES: [&str; 6] = ["0", "0.0.0", "0.0.1", "0.1.0", "1.0", "1.0.0"];
    let number = version.split(['-', '+']).next().unwrap_or_default();
    let only_holds_members = project.is_auxiliary && !matches!(project.members, Members::None);
    version.contains(|c: char| c.is_ascii_digit()) && !OF_TEMPLATES.contains(&number) && !only_holds_members
}
