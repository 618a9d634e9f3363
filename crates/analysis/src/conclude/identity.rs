//! A project's name, goal, version and licence.

use facts::{Evidence, ProjectFacts};
use repository::path;
use syntax::text::{has_word, words};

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
            facts.version = stated(version).filter(|version| is_kept_up(&version.value, project));
            let may_be_stock = !survey.is_small() && license.as_deref() == project.stock_license;
            facts.license = stated(license).filter(|_| !may_be_stock);
        }
    }
    if facts.name.is_none() {
        facts.name = match repository {
            Some(name) => record::stated(name, Evidence::RepositoryName),
            None => record::stated(path::name_of(scope.path), Evidence::FolderName),
        };
    }
}

/// Whether the two share a whole word that tells something, or the name is the start of the repository's, as `task` is
/// of `taskwarrior`. How their words are joined does not matter.
fn is_named_after(name: &str, repository: &str) -> bool {
    const OF_ANY_PRODUCT: &[&str] = &["app", "my", "project"];
    let joined = |text| words(text).collect::<String>().to_ascii_lowercase();
    let is_shared = |word: &str| has_word(repository, &[word]) && !has_word(word, OF_ANY_PRODUCT);
    let is_its_start =
        joined(repository).starts_with(&joined(name)) && !has_word(&joined(name), OF_ANY_PRODUCT);
    words(name).any(is_shared) || has_word(name, &[&joined(repository)]) || is_its_start
}

/// A product that is released from tags, or from a member's manifest, leaves the version that its template gave it.
fn is_kept_up(version: &str, project: &Project) -> bool {
    const OF_TEMPLATES: [&str; 6] = ["0", "0.0.0", "0.0.1", "0.1.0", "1.0", "1.0.0"];
    let number = version.split(['-', '+']).next().unwrap_or_default();
    let only_holds_members = project.is_auxiliary && !matches!(project.members, Members::None);
    version.contains(|c: char| c.is_ascii_digit()) && !OF_TEMPLATES.contains(&number) && !only_holds_members
}
