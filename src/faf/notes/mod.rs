//! Why a score is not what the file's author expects. Notes never change the score.

mod claims;
mod keys;
mod layout;
mod values;

use super::score::Scorecard;

const MOST: usize = 5;

type Check = fn(&Scorecard) -> Option<String>;

/// Most useful first: what hides whole sections, then single slots, then what is only unexpected.
const CHECKS: &[Check] = &[
    layout::version_one,
    layout::no_break_spaces,
    layout::section_is_no_mapping,
    layout::merge_key,
    keys::near_misses,
    keys::misplaced,
    layout::no_slots,
    claims::stands_for_another,
    claims::claims_a_score,
    values::not_applicable_in_words,
    values::tagged,
    values::placeholders,
    values::enterprise_unmarked,
];

pub fn notes(card: &Scorecard) -> Vec<String> {
    CHECKS.iter().filter_map(|check| check(card)).take(MOST).collect()
}

/// The first few of `items` joined by commas, then a count of the rest. `None` where there are none.
fn some_of<T>(
    mut items: impl Iterator<Item = T>,
    shown: usize,
    show: impl Fn(T) -> String,
) -> Option<String> {
    let mut out = show(items.next()?);
    for item in items.by_ref().take(shown - 1) {
        out.push_str(", ");
        out.push_str(&show(item));
    }
    match items.count() {
        0 => Some(out),
        rest => Some(format!("{out} and {rest} more")),
    }
}
