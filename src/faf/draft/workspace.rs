//! A workspace's globs, and its members among the given files.

use super::Findings;
use super::folder::Folder;

/// No real glob or member path is longer, and matching takes the product of the two.
const LONGEST: usize = 200;
const MOST_GLOBS: usize = 500;

/// Records `globs`, and returns the members that are part of the product. A glob with `!` excludes.
pub fn members<'a>(
    root: Folder<'a>,
    globs: &[String],
    manifest: &str,
    file: &str,
    findings: &mut Findings,
) -> Vec<Folder<'a>> {
    let rooted = |glob: &String| {
        glob.strip_prefix('!').map_or_else(|| root.path(glob), |glob| format!("!{}", root.path(glob)))
    };
    findings.add("stack.workspaces", &globs.iter().map(rooted).collect::<Vec<_>>().join(", "), file);
    let is_member = |folder: &Folder| {
        let dir = &folder.dir[root.path("").len()..];
        let globs = || globs.iter().take(MOST_GLOBS);
        folder.has(manifest)
            && globs().any(|glob| matches(glob, dir))
            && !globs().filter_map(|glob| glob.strip_prefix('!')).any(|glob| matches(glob, dir))
    };
    let members: Vec<_> = root.descendants().filter(is_member).collect();
    // Whether the root counts differs by tool, so the value says what was counted.
    if !members.is_empty() {
        let place = if root.dir.is_empty() { "the root" } else { root.dir };
        findings.add("monorepo.packages_count", &format!("{} below {place}", members.len()), file);
    }
    members.into_iter().filter(|member| member.is_product()).collect()
}

fn matches(glob: &str, dir: &str) -> bool {
    let segments = |path: &'_ str| {
        path.split('/').filter(|s| !matches!(*s, "" | ".")).map(String::from).collect::<Vec<_>>()
    };
    let same_name =
        |glob: &String, name: &String| wildcard(glob.as_bytes(), name.as_bytes(), &b'*', &|a, b| a == b);
    glob.len().max(dir.len()) <= LONGEST
        && wildcard(&segments(glob), &segments(dir), &"**".into(), &same_name)
}

/// Whether `items` fits `pattern`, in which `star` stands for any run.
fn wildcard<T: PartialEq>(pattern: &[T], items: &[T], star: &T, same: &dyn Fn(&T, &T) -> bool) -> bool {
    let (mut p, mut i, mut last_star) = (0, 0, None);
    while i < items.len() {
        match (pattern.get(p), last_star) {
            (Some(part), _) if part == star => (p, last_star) = (p + 1, Some((p + 1, i))),
            (Some(part), _) if same(part, &items[i]) => (p, i) = (p + 1, i + 1),
            (_, Some((after, from))) => (p, i, last_star) = (after, from + 1, Some((after, from + 1))),
            _ => return false,
        }
    }
    pattern[p..].iter().all(|part| part == star)
}
