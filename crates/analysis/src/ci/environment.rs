//! The variables that a step of CI runs with.

use syntax::manifest::Value;

use super::{Job, Step, gitlab};
use crate::files::Files;

/// The key under which GitHub, GitLab and CircleCI each list the variables of a workflow, a job or a step.
const KEYS: [&str; 3] = ["env", "variables", "environment"];

/// The value that `name` has in `step`: from its own line, an earlier `export`, or the nearest list around it.
pub fn variable<'a>(files: &'a Files, job: &'a Job, step: &'a Step, name: &str) -> Option<&'a str> {
    let shares_its_shell = |other: &Step| other.script_line == step.script_line || job.file == gitlab::FILE;
    let earlier = job.steps.iter().take_while(|other| !std::ptr::eq(*other, step));
    let exports = earlier.filter(|other| other.words[0] == "export" && shares_its_shell(other));
    let assignments = exports.flat_map(|export| &export.words).chain(&step.variables);
    let assigned = assignments.filter_map(|it| it.strip_prefix(name)?.strip_prefix('=')).last();
    assigned.map(|value| value.trim_matches(['"', '\''])).or_else(|| {
        let around = values_around(files.parsed(&step.file), step)?;
        around.into_iter().find_map(|value| KEYS.iter().find_map(|key| value[*key][name].text()))
    })
}

/// The values that hold the script of `step`, from the innermost out to `value`. `None` if `value` does not hold it.
fn values_around<'a>(value: &'a Value, step: &Step) -> Option<Vec<&'a Value>> {
    if let Value::Text { text, line } = value {
        return (*line as usize == step.script_line && text.contains(&step.words[0])).then(Vec::new);
    }
    // A value that is no list is its own only item.
    let items = value.items().iter().filter(|item| !std::ptr::eq(*item, value));
    let mut inner = value.entries().iter().map(|(_, entry)| entry).chain(items);
    let mut around = inner.find_map(|inner| values_around(inner, step))?;
    around.push(value);
    Some(around)
}
