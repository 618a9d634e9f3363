//! C and C++: Meson.

use super::Nesting;
use super::prelude::*;

const MANIFEST: &str = "meson.build";

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    label: "meson",
    languages: &[Language::C, Language::Cpp, Language::Header],
    manifests: &[MANIFEST],
    reads: &["meson.options", "meson_options.txt"],
    nesting: Nesting::Fragment,
    programs: &["meson", "ninja"],
    read,
    ..Ecosystem::BASE
};

fn read(folder: Folder) -> Option<Project> {
    let mut project = Project::new(folder, MANIFEST);
    let script = code::without_comments(folder.text(MANIFEST));
    // `project(…)` must be the first statement.
    let Some(declaration) = script.trim_start().strip_prefix("project") else {
        return script.is_empty().then_some(project);
    };
    let declaration = declaration.trim_start().trim_start_matches('(').split(')').next().unwrap_or_default();
    project.identity = Identity::from_fields(&|key| match key {
        "name" => code::leading_string(declaration).map(|(name, _)| name),
        key => code::string_after(declaration, key),
    });
    let languages = [("'cpp'", Language::Cpp), ("'c'", Language::C)];
    project.language = languages.into_iter().find(|(name, _)| declaration.contains(name)).map(|(_, it)| it);
    project.state(Slot::Build, "Meson");

    let options: String = ECOSYSTEM.reads.iter().map(|name| folder.text(name)).collect();
    project.offer(Build, &format!("meson setup build{} && meson compile -C build", test_switch(&options)));
    if script.contains("subdir('test") || script.lines().any(|line| line.trim_start().starts_with("test(")) {
        project.offer(Test, "meson test -C build");
    }
    Some(project)
}

/// The argument that turns the tests on, where an option leaves them off.
fn test_switch(options: &str) -> String {
    for option in code::after(options, "option") {
        let Some((name, rest)) = code::leading_string(option) else { continue };
        let is_for_tests = matches!(name, "test" | "tests" | "build_tests" | "build-tests" | "enable_tests");
        let rest = rest[..rest.floor_char_boundary(400)].split("option(").next().unwrap_or_default();
        let default = code::after(rest, "value").first().and_then(|value| code::words(value).next());
        match default {
            Some("false") if is_for_tests => return format!(" -D{name}=true"),
            Some("disabled") if is_for_tests => return format!(" -D{name}=enabled"),
            _ => {}
        }
    }
    String::new()
}
