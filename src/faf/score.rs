//! The official score: populated slots over those not ignored.

use serde::Serialize;

use super::slots::{BASE, SECTIONS, SLOTS, SlotState};
use super::yaml::{Node, Tree};

/// The lowest score of each tier.
const TIERS: [(u32, &str); 8] = [
    (100, "TROPHY"),
    (99, "GOLD"),
    (95, "SILVER"),
    (85, "BRONZE"),
    (70, "GREEN"),
    (55, "YELLOW"),
    (1, "RED"),
    (0, "WHITE"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Tally {
    pub score: u32,
    pub populated: u32,
    pub active: u32,
}

impl Tally {
    fn of(states: &[SlotState]) -> Self {
        let count = |wanted| states.iter().filter(|&&state| state == wanted).count() as u32;
        let populated = count(SlotState::Populated);
        let active = populated + count(SlotState::Empty);
        let score = (populated * 200 + active).checked_div(active * 2).unwrap_or(0);
        Self { score, populated, active }
    }

    pub fn tier(self) -> &'static str {
        TIERS.iter().find(|(floor, _)| self.score >= *floor).map_or("WHITE", |(_, name)| name)
    }
}

/// What one document says for each slot, in slot order.
pub struct Scorecard<'t> {
    pub states: [SlotState; SLOTS.len()],
    /// The key that decided each state, as the file spells it, and its value.
    pub entries: [Option<(&'t str, Node<'t>)>; SLOTS.len()],
    /// The keys of the four sections that name no slot: section, key and value.
    pub others: Vec<(&'t str, &'t str, Node<'t>)>,
}

impl<'t> Scorecard<'t> {
    pub fn of(tree: &'t Tree) -> Self {
        let mut card = Self {
            states: [SlotState::Empty; SLOTS.len()],
            entries: [None; SLOTS.len()],
            others: Vec::new(),
        };
        for (section, fields) in tree.root().fields().filter(|(name, _)| SECTIONS.contains(name)) {
            for (key, value) in fields.fields() {
                let index = SLOTS
                    .iter()
                    .position(|slot| (slot.key == key || slot.alias == Some(key)) && slot.section == section);
                let Some(index) = index else {
                    card.others.push((section, key, value));
                    continue;
                };
                let state = SlotState::of(value);
                let outranks_alias = SLOTS[index].key == key && state != SlotState::Empty;
                if card.states[index] == SlotState::Empty || outranks_alias {
                    card.states[index] = state;
                    card.entries[index] = Some((key, value));
                }
            }
        }
        card
    }

    pub fn all(&self) -> Tally {
        Tally::of(&self.states)
    }

    pub fn base(&self) -> Tally {
        Tally::of(&self.states[..BASE])
    }

    pub fn gaps(&self) -> Vec<&'static str> {
        let slots = SLOTS.iter().zip(self.states);
        slots.filter(|(_, state)| *state == SlotState::Empty).map(|(slot, _)| slot.path).collect()
    }
}
