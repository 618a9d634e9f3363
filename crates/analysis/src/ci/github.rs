//! Workflows of GitHub Actions, and of Gitea and Forgejo, which share their format.

use repository::path;
use syntax::manifest::Value;
use syntax::shell;
use syntax::text::has_word;

use super::{JobReader, names};
use crate::files::Files;

/// The paths of the workflows that this one's jobs call.
pub fn called(workflow: &Value) -> Vec<&str> {
    everyday_jobs(workflow).filter_map(|(_, job)| job["uses"].text()?.strip_prefix("./")).collect()
}

/// The paths of the repository's own actions that this workflow's steps use.
pub fn actions_used(workflow: &Value, files: &Files) -> Vec<String> {
    let jobs = everyday_jobs(workflow).filter(|(id, _)| !names::is_special(id));
    jobs.flat_map(|(_, job)| job["steps"].items()).filter_map(|step| action_of(step, files)).collect()
}

fn action_of(step: &Value, files: &Files) -> Option<String> {
    let folder = path::resolve("", step["uses"].text()?.strip_prefix("./")?)?;
    ["action.yml", "action.yaml"]
        .map(|name| path::join(&folder, name))
        .into_iter()
        .find(|it| files.may_have(it))
}

fn everyday_jobs(workflow: &Value) -> impl Iterator<Item = &(String, Value)> {
    let jobs = if runs_on_changes(&workflow["on"]) { workflow["jobs"].entries() } else { &[] };
    jobs.iter().filter(|(id, job)| !names::is_shipping(id) && !is_off_for_changes(&job["if"]))
}

pub fn read(workflow: &Value, reader: &mut JobReader) {
    let is_special_workflow = names::is_special(path::name_of(&reader.file));
    let workflow_folder = &workflow["defaults"]["run"]["working-directory"];
    for (id, job) in everyday_jobs(workflow) {
        let steps = job["steps"].items();
        // What such a job runs may be another project's commands.
        let checks_out_another = |step: &Value| {
            step["with"]["repository"].text().is_some_and(|it| !it.contains("${{"))
                && !step["with"].has("path")
        };
        if steps.iter().any(checks_out_another) {
            continue;
        }
        let services =
            job["services"].entries().iter().map(|(_, service)| service["image"].or(service).text_or_empty());
        reader.start_job(&services.collect::<Vec<_>>());
        let is_special = is_special_workflow
            || [id, job["runs-on"].text_or_empty()].into_iter().any(names::is_special)
            || job["continue-on-error"].is("true")
            || changes_the_build(&job["env"])
            || steps.iter().any(uses_nightly_toolchain);
        let folder = job["defaults"]["run"]["working-directory"].or(workflow_folder);
        let defaults = Defaults { folder, matrix: &job["strategy"]["matrix"], is_special };
        for step in steps {
            let Some(is_special) = add_step(step, &defaults, reader) else { continue };
            if let Some(action) = action_of(step, reader.files) {
                add_action(action, is_special, reader);
            }
        }
    }
}

/// What a step takes from its job.
struct Defaults<'a> {
    folder: &'a Value,
    matrix: &'a Value,
    is_special: bool,
}

/// Returns whether the step is special, or `None` if an ordinary run skips it.
fn add_step(step: &Value, defaults: &Defaults, reader: &mut JobReader) -> Option<bool> {
    if names::is_shipping(step["name"].text_or_empty()) || is_off_for_changes(&step["if"]) {
        return None;
    }
    let folder = step["working-directory"].or(defaults.folder).text().unwrap_or(".");
    let folder = expand(folder.trim_start_matches("${{ github.workspace }}/"), defaults.matrix);
    let mut folder = path::resolve("", &folder).filter(|_| shell::is_plain(&folder));
    let is_special =
        defaults.is_special || !holds_on_a_usual_run(&step["if"]) || changes_the_build(&step["env"]);
    reader.add_script(&step["run"], &|script| expand(script, defaults.matrix), &mut folder, is_special);
    Some(is_special)
}

/// A composite action's steps run in the job that uses it, but without that job's folder and matrix.
fn add_action(file: String, is_special: bool, reader: &mut JobReader) {
    let steps = reader.files.parsed(&file)["runs"]["steps"].items();
    let workflow = std::mem::replace(&mut reader.file, file);
    // One action may be used over and over, so even a step with no script is charged.
    let steps = &steps[..steps.len().min(reader.steps_left)];
    reader.steps_left -= steps.len();
    for step in steps {
        add_step(step, &Defaults { folder: Value::null(), matrix: Value::null(), is_special }, reader);
    }
    reader.file = workflow;
}

/// Whether a push to a branch, a pull request or another workflow starts it.
fn runs_on_changes(triggers: &Value) -> bool {
    let push = &triggers["push"];
    let only_tags = push.has("tags") && !push.has("branches") && !push.has("branches-ignore");
    [triggers.texts(), triggers.keys()].concat().into_iter().any(|trigger| match trigger {
        "push" => !only_tags,
        other => matches!(other, "pull_request" | "pull_request_target" | "merge_group" | "workflow_call"),
    })
}

fn uses_nightly_toolchain(step: &Value) -> bool {
    step["uses"].text_or_empty().ends_with("@nightly")
        || step["with"]["toolchain"].text_or_empty().starts_with("nightly")
}

/// Whether a step runs whatever came before it, on Linux or the stable toolchain, or whenever its code has changed.
fn holds_on_a_usual_run(condition: &Value) -> bool {
    let Some(text) = condition.text() else { return true };
    has_word(text, &["always", "cancelled", "success", "linux", "ubuntu", "stable", "changed", "changes"])
        && !text.contains("!=")
        && !names::is_special(text)
}

/// Whether a condition is never true, or true only for a release, on a schedule or on request.
fn is_off_for_changes(condition: &Value) -> bool {
    const OTHER_EVENTS: [&str; 5] = ["refs/tags", "'tag'", "'release'", "'schedule'", "'workflow_dispatch'"];
    let text = condition.text_or_empty().trim().trim_start_matches("${{").trim_end_matches("}}");
    let is_never_true = |term: &str| {
        matches!(term.trim(), "false" | "0")
            || !term.contains('!') && OTHER_EVENTS.iter().any(|event| term.contains(event))
    };
    let is_negated_as_a_whole = text.contains("!(");
    !is_negated_as_a_whole && text.split("||").all(|alternative| alternative.split("&&").any(is_never_true))
}

/// Whether these variables make a compiler accept what it otherwise would not, or build for another platform.
fn changes_the_build(variables: &Value) -> bool {
    variables["RUSTFLAGS"].text_or_empty().contains("--cfg")
        || ["RUSTC_BOOTSTRAP", "GOOS", "GOARCH", "GOEXPERIMENT"].iter().any(|name| variables.has(name))
}

/// `script` as the first run of `matrix` has it. Any other `${{ … }}` becomes a shell variable, which no draft takes.
fn expand(script: &str, matrix: &Value) -> String {
    const MOST_RESOLVED: usize = 32;
    let first_value = |expression: &str| {
        let key = expression.trim().strip_prefix("matrix.")?;
        let first_included = matrix["include"].items().first().map_or(Value::null(), |row| &row[key]);
        let value = matrix[key].items().first().unwrap_or(first_included).text()?;
        (value.len() < 100 && !value.contains(['$', '\n'])).then_some(value)
    };
    let mut pieces = script.split("${{");
    let mut expanded = pieces.next().unwrap_or_default().to_string();
    for (index, piece) in pieces.enumerate() {
        let (expression, rest) = piece.split_once("}}").unwrap_or_default();
        // In `test:${{ matrix.group }}`, the matrix shares the work out, and its first value is only one share.
        let names_a_share = expanded.ends_with([':', '-', '_']);
        let value = if index < MOST_RESOLVED && !names_a_share { first_value(expression) } else { None };
        expanded.extend([value.unwrap_or(super::UNKNOWN), rest]);
    }
    expanded
}
