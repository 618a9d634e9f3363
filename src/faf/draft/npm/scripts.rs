//! A package's scripts, and the programs that they run.

use serde_json::Value;

use super::super::folder::entries;

const EVERYDAY: [&str; 9] =
    ["build", "dev", "start", "test", "lint", "typecheck", "type-check", "check", "format"];

/// Words that start a command without being its program.
const LAUNCHERS: &[&str] = &["npx", "bunx", "cross-env", "exec", "run"];
/// Programs whose arguments name other scripts.
const SCRIPT_RUNNERS: &[&str] = &["npm", "pnpm", "yarn", "bun", "run-s", "run-p", "npm-run-all"];
/// In a script's name, a sign that it does not build the product.
const NOT_PRODUCT: &[&str] =
    &["doc", "test", "example", "demo", "site", "storybook", "bench", "lint", "check"];

/// Enough for any real chain of scripts, and the end of any cycle.
const MOST_SCRIPTS: usize = 32;

fn commands(script: &str) -> impl Iterator<Item = &str> {
    script.split(['&', '|', ';', '\n']).map(str::trim).filter(|command| !command.is_empty())
}

/// The usual scripts that this package has. One that only prints, like npm's stock `test`, does not count.
pub fn everyday(data: &Value) -> Vec<&'static str> {
    let does_work =
        |command: &str| !matches!(command.split(' ').next(), Some("echo" | "exit" | "true" | "false" | ":"));
    let is_real =
        |name: &&str| data["scripts"][name].as_str().is_some_and(|script| commands(script).any(does_work));
    EVERYDAY.into_iter().filter(is_real).collect()
}

pub fn build_programs(data: &Value) -> Vec<String> {
    programs(data, &["build"])
}

/// The programs that the scripts in `start` run, themselves or through other scripts.
pub fn programs(data: &Value, start: &[&str]) -> Vec<String> {
    let (scripts, mut queue, mut found) = (&data["scripts"], start.to_vec(), Vec::new());
    let mut next = 0;
    while let Some(name) = queue.get(next).filter(|_| next < MOST_SCRIPTS) {
        next += 1;
        for command in commands(scripts[name].as_str().unwrap_or_default()).take(MOST_SCRIPTS) {
            let words = command.split(' ').map(|word| word.trim_matches(['"', '\'']));
            let mut words = words.filter(|word| {
                !word.is_empty() && !word.starts_with('-') && !word.contains('=') && !LAUNCHERS.contains(word)
            });
            let Some(program) = words.next() else { continue };
            // This `tsc` checks types and builds nothing.
            if !command.contains("--noEmit") {
                found.push(program.to_string());
            }
            for called in words.take(if SCRIPT_RUNNERS.contains(&program) { 8 } else { 0 }) {
                let is_called = |name: &&str| {
                    called
                        .strip_suffix('*')
                        .map_or(*name == called, |start| name.starts_with(start.trim_end_matches('*')))
                };
                let names = entries(scripts).take(500).map(|(name, _)| name).filter(is_called);
                queue.extend(
                    names
                        .filter(|name| !NOT_PRODUCT.iter().any(|word| name.contains(word)))
                        .take(MOST_SCRIPTS),
                );
            }
        }
    }
    found
}
