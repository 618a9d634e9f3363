//! The `.faf` format: reading it, scoring it, and what is written from it.

pub mod agents;
pub mod draft;
pub mod edit;
pub mod notes;
pub mod score;
pub mod six_ws;
pub mod slots;
pub mod yaml;

/// Whether two keys differ at most in case and separators, as `ci-cd`, `CI/CD` and `cicd` do.
pub(crate) fn alike(a: &str, b: &str) -> bool {
    fn letters(key: &str) -> impl Iterator<Item = u8> {
        key.bytes().filter(|b| !matches!(b, b'_' | b'-' | b' ' | b'/' | b'.')).map(|b| b.to_ascii_lowercase())
    }
    // Nearly every comparison ends here.
    if let (Some(a), Some(b)) = (a.bytes().next(), b.bytes().next())
        && a.is_ascii_alphabetic()
        && b.is_ascii_alphabetic()
        && !a.eq_ignore_ascii_case(&b)
    {
        return false;
    }
    // No name that we look for is long, and an alias can repeat a huge key many times over.
    a.len().max(b.len()) <= 64 && letters(a).eq(letters(b))
}

pub(crate) fn alike_any(key: &str, names: &[&str]) -> bool {
    names.iter().any(|name| alike(key, name))
}
