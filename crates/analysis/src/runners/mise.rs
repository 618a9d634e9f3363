//! mise's tasks: those in its settings, in the TOML files that they include, and scripts in its task folders.

use super::{MOST_TARGETS, Runner, Target, Targets};
use crate::folder::Folder;
use repository::path;
use syntax::globs::name_fits;
use syntax::manifest::Value;

pub const RUNNER: Runner = Runner {
    kind: facts::Runner::Mise,
    program: "mise run",
    file_names: &[
        "mise.toml",
        ".mise.toml",
        ".mise/config.toml",
        ".config/mise.toml",
        ".config/mise/config.toml",
    ],
    read,
};

/// Where tasks are, unless the settings say otherwise.
const TASK_FOLDERS: [&str; 5] =
    ["mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks"];
/// Each script in a task folder takes a request, so only those of these names are read.
const SCRIPT_TASKS: [&str; 3] = ["test", "lint", "build"];
const MOST_INCLUDES: usize = 8;
const MOST_PREREQUISITES: usize = 16;

fn read(folder: Folder, file_name: &str) -> Targets {
    let mut tables = vec![&folder.parsed(file_name)["tasks"]];
    let mut list = Vec::new();
    for name in included(folder, file_name) {
        if name.ends_with(".toml") {
            tables.push(folder.parsed(&name));
        } else if let Some(script) = folder.text(&name) {
            list.push(script_target(path::name_of(&name).trim_end_matches(".sh"), script));
        }
    }
    let tasks: Vec<_> = tables.into_iter().flat_map(Value::entries).take(MOST_TARGETS).collect();
    let names: Vec<&str> = tasks.iter().map(|(name, _)| name.as_str()).collect();
    list.extend(tasks.iter().map(|(name, task)| target(name, task, &names)));
    // The settings of parent folders, and the user's own, add tasks too.
    Targets { list, is_complete: false }
}

/// The other files that define tasks, as paths from `folder`.
pub fn included(folder: Folder, file_name: &str) -> Vec<String> {
    let includes = &folder.parsed(file_name)["task_config"]["includes"];
    let places = if includes.exists() { includes.texts() } else { TASK_FOLDERS.to_vec() };
    let mut names = Vec::new();
    for place in places.into_iter().take(MOST_INCLUDES).map(|place| place.trim_start_matches("./")) {
        if place.ends_with(".toml") {
            names.push(place.into());
        } else {
            let scripts = SCRIPT_TASKS.iter().flat_map(|task| [task.to_string(), format!("{task}.sh")]);
            names.extend(scripts.map(|script| path::join(place, &script)));
        }
    }
    names.retain(|name| folder.has(name));
    names
}

/// A task is a command, a list of them, or a table that holds either. `names` are those of all tasks.
fn target(name: &str, task: &Value, names: &[&str]) -> Target {
    let steps = task["run"].or(&task["file"]).or(task);
    let recipe = super::in_folder(&task["dir"], steps.texts().join("\n"));
    let depends = task["depends"].items().iter().chain(task["depends_post"].items());
    let mut wanted: Vec<&str> = depends.filter_map(|other| other["task"].or(other).text()).collect();
    for step in steps.items() {
        wanted.extend(step["task"].or(&step["tasks"]).texts());
    }
    // A name may have arguments after it, and may be a pattern such as `lint:*`.
    let patterns = wanted.into_iter().take(MOST_PREREQUISITES).filter_map(|it| it.split(' ').next());
    let others = patterns.flat_map(|pattern| names.iter().filter(move |name| name_fits(pattern, name)));
    let needs_argument = task["usage"].text_or_empty().lines().any(requires_argument)
        || recipe.lines().any(|line| line.contains("arg(") && line.contains("{{") && !is_optional(line));
    Target {
        name: name.into(),
        aliases: task["alias"].texts().into_iter().map(String::from).collect(),
        is_unusable: needs_argument || task["hide"].is("true") || task.has("confirm"),
        prerequisites: others.take(MOST_PREREQUISITES).map(|name| name.to_string()).collect(),
        recipe,
        ..Target::default()
    }
}

/// A script has its settings in comments, such as `#MISE hide=true` and `#USAGE arg "<file>"`.
fn script_target(name: &str, script: &str) -> Target {
    let is_barred = |line: &str| {
        line.contains("MISE") && (line.replace(' ', "").contains("hide=true") || line.contains("confirm"))
            || line.contains("USAGE") && requires_argument(line)
    };
    let (comments, commands): (Vec<&str>, Vec<&str>) = script.lines().partition(|line| line.starts_with('#'));
    let is_unusable = comments.into_iter().any(is_barred);
    Target { name: name.into(), is_unusable, recipe: commands.join("\n"), ..Target::default() }
}

fn requires_argument(usage: &str) -> bool {
    (usage.contains("arg \"<") || usage.contains("arg '<")) && !is_optional(usage)
}

fn is_optional(argument: &str) -> bool {
    argument.contains("default") || argument.contains("required=false")
}
