//! Keys as people mean them, whatever their case, separators and invisible characters.

/// What is left of a key without its case and separators, so that `ci-cd`, `CI/CD` and `cicd` are equal.
/// It is one number, since each key of a document is compared with whole tables of names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spelling(u128);

impl Spelling {
    /// Of any key that is too long or too odd to be a name that we look for.
    const UNKNOWN: Self = Self(u128::MAX);

    pub const fn of(key: &str) -> Self {
        let (mut rest, mut packed) = (key.as_bytes(), 0u128);
        while let [byte, after @ ..] = rest {
            rest = after;
            // Six bits for each of up to 21 letters and digits.
            let code = match byte.to_ascii_lowercase() {
                letter @ b'a'..=b'z' => letter - b'a' + 1,
                digit @ b'0'..=b'9' => digit - b'0' + 27,
                b'_' | b'-' | b' ' | b'/' | b'.' => continue,
                _ => return Self::UNKNOWN,
            };
            if packed >> 120 != 0 {
                return Self::UNKNOWN;
            }
            packed = packed << 6 | code as u128;
        }
        Self(packed)
    }

    pub const fn of_each<const N: usize>(keys: [&str; N]) -> [Self; N] {
        let (mut spellings, mut index) = ([Self::UNKNOWN; N], 0);
        while index < N {
            spellings[index] = Self::of(keys[index]);
            index += 1;
        }
        spellings
    }
}

/// Zero-width spaces and joiners, direction marks and soft hyphens, which come along with pasted text.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// What a word processor makes of quotes. To YAML they are letters.
pub fn is_curly_quote(c: char) -> bool {
    matches!(c, '“' | '”' | '‘' | '’' | '„')
}

/// A key or a word without the curly quotes and invisible characters around it.
pub fn undisguised(text: &str) -> &str {
    if text.is_ascii() { text } else { text.trim_matches(|c| is_invisible(c) || is_curly_quote(c)) }
}
