//! A `Makefile`'s targets.

use super::folder::Folder;
use super::{Findings, MAKEFILE};

/// Not `install`, which by convention copies the product into the system.
const TARGETS: [&str; 8] = ["setup", "bootstrap", "deps", "build", "dev", "test", "lint", "check"];

pub fn read(folder: Folder, findings: &mut Findings) {
    let mut defined = Vec::new();
    let mut in_define = false;
    for line in folder.text(MAKEFILE).unwrap_or_default().lines() {
        in_define = line.starts_with("define ") || in_define && !line.starts_with("endef");
        let Some((targets, rest)) = line.split_once(':') else { continue };
        // `test := x` and `test: FLAGS = x` set variables.
        let sets_variable = rest.split([';', '#']).next().is_some_and(|rest| rest.contains('='));
        if !in_define
            && !sets_variable
            && !line.starts_with(['\t', ' '])
            && !targets.contains(['#', '=', '$'])
        {
            defined.extend(targets.split_whitespace());
        }
    }
    for target in TARGETS.into_iter().filter(|target| defined.contains(target)) {
        findings.command(folder, target, &["make ", target].concat(), MAKEFILE);
    }
}
