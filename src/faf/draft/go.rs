//! `go.mod` and `go.work`.

use super::folder::{Folder, unparsed};
use super::{Ecosystem, Findings, dependencies, workspace};
use crate::failure::Failure;

const MODULE: &str = "go.mod";
const WORK: &str = "go.work";

pub const ECOSYSTEM: Ecosystem = Ecosystem { manifests: &[MODULE, WORK], reads: &[], probes: &[], read };

/// A verb and its first argument. Each line of a block is one, and indirect requirements are left out.
type Directive<'a> = (&'a str, &'a str);

fn parse<'a>(folder: Folder<'a>, name: &str) -> Result<Vec<Directive<'a>>, Failure> {
    let text = folder.text(name).unwrap_or_default();
    let fail = |line, reason| Err(unparsed(&folder.path(name), line, reason));
    let (mut directives, mut block) = (Vec::new(), None);
    for (index, line) in text.lines().enumerate() {
        let (code, comment) = line.split_once("//").unwrap_or((line, ""));
        let code = code.trim();
        let mut words = code.split_whitespace().map(|word| word.trim_matches(['"', '`']));
        match (block, code.strip_suffix('(')) {
            _ if code.is_empty() || comment.trim().starts_with("indirect") => {}
            (Some(_), _) if code == ")" => block = None,
            (Some((verb, _)), _) => directives.extend(words.next().map(|word| (verb, word))),
            (None, Some(verb)) => block = Some((verb.trim(), index + 1)),
            (None, None) => match words.next().zip(words.next()) {
                Some(directive) if directive.0.bytes().all(|b| b.is_ascii_lowercase()) => {
                    directives.push(directive)
                }
                _ => return fail(index + 1, "this is no directive"),
            },
        }
    }
    match block {
        Some((_, line)) => fail(line, "this block is never closed"),
        None if name == MODULE
            && !text.trim().is_empty()
            && arguments(&directives, "module").next().is_none() =>
        {
            fail(1, "it has no `module` line")
        }
        None => Ok(directives),
    }
}

fn arguments<'a>(directives: &[Directive<'a>], wanted: &str) -> impl Iterator<Item = &'a str> {
    directives.iter().filter(move |(verb, _)| *verb == wanted).map(|(_, argument)| *argument)
}

fn without_major_version(path: &str) -> &str {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    let unversioned = |separator| path.rsplit_once(separator).filter(|(_, major)| is_number(major));
    unversioned("/v").or(unversioned(".v")).map_or(path, |(path, _)| path)
}

fn read(folder: Folder, findings: &mut Findings) -> Result<(), Failure> {
    let name = if folder.has(MODULE) { MODULE } else { WORK };
    let (directives, file) = (parse(folder, name)?, &folder.path(name));
    let module = arguments(&directives, "module").next().map(without_major_version);
    let short_name = module.and_then(|module| module.rsplit('/').next());
    findings.identity(folder, file, &|field| short_name.filter(|_| field == "name").into());
    findings.add("project.main_language", "Go", file);
    findings.add("stack.pkg_manager", "Go modules", file);
    if let Some(version) = arguments(&directives, "go").next() {
        findings.add("stack.runtime", &["Go ", version].concat(), file);
    }
    findings.command(folder, "install", "go mod download", file);

    let used: Vec<String> = arguments(&parse(folder, WORK)?, "use").map(String::from).collect();
    let mut modules = vec![folder];
    if !used.is_empty() {
        findings.add("stack.monorepo_tool", "Go workspaces", &folder.path(WORK));
        modules.extend(workspace::members(folder, &used, MODULE, &folder.path(WORK), findings));
    }
    // `./...` stops at a module's edge, and fails in a workspace root that is no module.
    let is_plain = |dir: &String| dir.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_./".contains(&b));
    let patterns = used.iter().map(|dir| {
        format!("./{}/...", dir.trim_start_matches("./").trim_end_matches('/')).replace("././", "./")
    });
    let packages = if used.is_empty() { "./...".into() } else { patterns.collect::<Vec<_>>().join(" ") };
    if used.iter().all(is_plain) && (name == MODULE || !used.is_empty()) {
        findings.command(folder, "build", &["go build ", &packages].concat(), file);
        findings.command(folder, "test", &["go test ", &packages].concat(), file);
    }
    for module in modules {
        let required = arguments(&parse(module, MODULE)?, "require")
            .map(|path| without_major_version(path).into())
            .collect::<Vec<_>>();
        dependencies::record_sole(findings, "go", &required, &module.path(MODULE));
    }
    Ok(())
}
