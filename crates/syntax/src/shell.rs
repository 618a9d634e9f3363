//! A shell script as the simple commands that it runs.
//!
//! `brush-parser` reads the script by Bash's grammar. This module walks the result, and notes for each command where
//! it runs and whether it always does. Nothing is expanded. A script that does not parse gives no commands at all,
//! and so proves nothing.

use brush_parser::Token;
use brush_parser::ast::{self, AndOr, CommandPrefixOrSuffixItem as Item, CompoundCommand as Compound};
use repository::path;

/// The parser recurses, and tries some constructs twice at each level of nesting. These bounds keep its stack and
/// time small, and are far above what a script in a manifest or a workflow needs.
const LONGEST_SCRIPT: usize = 16 * 1024;
const MOST_EXPANSIONS: usize = 64;
const MOST_BLOCKS: usize = 24;
const MOST_PARENTHESES: usize = 8;
const MOST_CASES: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SimpleCommand {
    /// The command as written, on one line, with its variables and without its redirections.
    pub text: String,
    /// The assignments before the program, such as `CI=1`, without their quotes.
    pub variables: Vec<String>,
    /// The program and its arguments, without their quotes. Never empty.
    pub words: Vec<String>,
    /// Where it runs, after each `cd` before it. `None` if that cannot be known.
    pub folder: Option<String>,
    /// How many lines of the script are above it.
    pub lines_above: usize,
    pub runs: Runs,
    /// Whether it is part of a pipeline, has a redirection, is negated or runs in the background.
    pub is_wired: bool,
}

/// When a command runs, from the surest to the least sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Runs {
    /// It runs unless something before it fails.
    Always,
    /// It is inside an `if`, a loop or a `case`, or follows a test such as `[ -d docs ] &&`.
    Sometimes,
    /// It follows `||`, so it runs only if the command before it fails.
    AsFallback,
}

/// The commands of a script that starts in the folder `""`. `None` if it is not understood.
pub fn commands(script: &str) -> Option<Vec<SimpleCommand>> {
    commands_from(script, &mut Some(String::new()))
}

/// Like [`commands`], for a script that starts in `folder`. Afterwards `folder` is the one in which the script ends.
pub fn commands_from(script: &str, folder: &mut Option<String>) -> Option<Vec<SimpleCommand>> {
    let mut walk = Walk { found: Vec::new(), folder: folder.take() };
    for list in &parse(script)?.complete_commands {
        walk.list(list, Runs::Always, false);
    }
    *folder = walk.folder;
    Some(walk.found)
}

/// Whether `word` means itself in every shell, and cannot be taken for an option. A name from a repository
/// goes into a command only if it is plain: one that needs quoting has no spelling that all shells read alike.
pub fn is_plain(word: &str) -> bool {
    (1..=200).contains(&word.len())
        && !word.starts_with('-')
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_./:@+".contains(&byte))
}

fn parse(script: &str) -> Option<ast::Program> {
    // What follows the start of a here-document is mostly data, so the script is read only up to that line.
    let lines = script.lines().take_while(|line| !line.replace("<<<", "").contains("<<"));
    let script: String = lines.flat_map(|line| [line, "\n"]).collect();
    // A line continuation or a `<<<` could hide an expansion or a here-document from the checks below, so both are
    // removed first.
    let joined = script.replace("\\\n", "").replace("<<<", "");
    // An expansion that can nest needs both a dollar sign and a bracket, so there are no more than of the rarer.
    let expansions = joined.matches('$').count().min(joined.matches(['(', '{', '[']).count());
    if script.len() > LONGEST_SCRIPT || expansions > MOST_EXPANSIONS || joined.contains("<<") {
        return None;
    }
    let tokens = brush_parser::uncached_tokenize_str(&script, &Default::default()).ok()?;
    is_safe_to_parse(&tokens).then(|| brush_parser::parse_tokens(&tokens, &Default::default()).ok())?
}

fn is_safe_to_parse(tokens: &[Token]) -> bool {
    let count = |wanted: &[&str]| tokens.iter().filter(|token| wanted.contains(&token.to_str())).count();
    count(&["if", "for", "while", "until", "{", "!", "coproc"]) <= MOST_BLOCKS
        && count(&["("]) <= MOST_PARENTHESES
        && count(&["case"]) <= MOST_CASES
}

struct Walk {
    found: Vec<SimpleCommand>,
    folder: Option<String>,
}

impl Walk {
    fn list(&mut self, list: &ast::CompoundList, runs: Runs, is_wired: bool) {
        for ast::CompoundListItem(chain, separator) in &list.0 {
            let is_wired = is_wired || matches!(separator, ast::SeparatorOperator::Async);
            self.pipeline(&chain.first, runs, is_wired);
            let mut runs = if is_condition(&chain.first) { runs.max(Runs::Sometimes) } else { runs };
            for link in &chain.additional {
                let (AndOr::And(pipeline) | AndOr::Or(pipeline)) = link;
                if matches!(link, AndOr::Or(_)) {
                    runs = Runs::AsFallback;
                }
                self.pipeline(pipeline, runs, is_wired);
            }
        }
    }

    fn pipeline(&mut self, pipeline: &ast::Pipeline, runs: Runs, is_wired: bool) {
        let is_wired = is_wired || pipeline.bang || pipeline.seq.len() > 1;
        for command in &pipeline.seq {
            match command {
                ast::Command::Simple(simple) => self.simple(simple, runs, is_wired),
                ast::Command::Compound(compound, redirections) => {
                    self.compound(compound, runs, is_wired || redirections.is_some());
                }
                ast::Command::Function(_) => {}
            }
        }
    }

    fn compound(&mut self, compound: &Compound, runs: Runs, is_wired: bool) {
        let branches: Vec<&ast::CompoundList> = match compound {
            Compound::BraceGroup(group) => return self.list(&group.list, runs, is_wired),
            Compound::Subshell(subshell) => {
                let outer = self.folder.clone();
                self.list(&subshell.list, runs, is_wired);
                self.folder = outer;
                return;
            }
            Compound::IfClause(clause) => {
                let others = clause.elses.iter().flatten().map(|branch| &branch.body);
                [&clause.condition, &clause.then].into_iter().chain(others).collect()
            }
            Compound::CaseClause(clause) => {
                clause.cases.iter().filter_map(|case| case.cmd.as_ref()).collect()
            }
            Compound::ForClause(clause) => vec![&clause.body.list],
            Compound::ArithmeticForClause(clause) => vec![&clause.body.list],
            Compound::WhileClause(clause) | Compound::UntilClause(clause) => vec![&clause.0, &clause.1.list],
            Compound::Arithmetic(_) | Compound::Coprocess(_) | Compound::ExtendedTest(_) => Vec::new(),
        };
        for branch in branches {
            self.list(branch, runs.max(Runs::Sometimes), is_wired);
        }
    }

    fn simple(&mut self, command: &ast::SimpleCommand, runs: Runs, is_wired: bool) {
        let Some(program) = &command.word_or_name else { return };
        let before = command.prefix.as_ref().map_or(&[][..], |prefix| &prefix.0);
        let after = command.suffix.as_ref().map_or(&[][..], |suffix| &suffix.0);
        let variables: Vec<&str> = before.iter().filter_map(as_word).collect();
        let words: Vec<&str> =
            [&*program.value].into_iter().chain(after.iter().filter_map(as_word)).collect();
        let unquoted = |words: &[&str]| words.iter().map(|word| brush_parser::unquote_str(word)).collect();
        let command = SimpleCommand {
            text: [&variables[..], &words].concat().join(" "),
            variables: unquoted(&variables),
            words: unquoted(&words),
            folder: self.folder.clone(),
            lines_above: program.loc.as_ref().map_or(0, |span| span.start.line.saturating_sub(1)),
            runs,
            is_wired: is_wired || before.iter().chain(after).any(|item| as_word(item).is_none()),
        };
        if matches!(words[0], "cd" | "pushd" | "popd") {
            let target = command.words.get(1).filter(|target| is_plain(target) && runs == Runs::Always);
            self.folder = command.folder.zip(target).and_then(|(from, to)| path::resolve(&from, to));
        } else {
            self.found.push(command);
        }
    }
}

/// The text of a word or an assignment. Returns `None` for a redirection or a process substitution.
fn as_word(item: &Item) -> Option<&str> {
    match item {
        Item::Word(word) | Item::AssignmentWord(_, word) => Some(&word.value),
        Item::IoRedirect(_) | Item::ProcessSubstitution(..) => None,
    }
}

/// Whether it has the shell's `[ … ]` or `test`.
fn is_condition(pipeline: &ast::Pipeline) -> bool {
    pipeline.seq.iter().any(|command| match command {
        ast::Command::Simple(simple) => {
            simple.word_or_name.as_ref().is_some_and(|program| matches!(&*program.value, "[" | "test"))
        }
        other => matches!(other, ast::Command::Compound(Compound::ExtendedTest(_), _)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_command_has_its_folder_and_says_whether_it_always_runs() {
        let script = "(cd a && one)\ncd b; two || three\nif x; then cd c; fi\nfour";
        let found = commands(script).unwrap();
        let found: Vec<_> = found.iter().map(|it| (&*it.text, it.folder.as_deref(), it.runs)).collect();
        assert_eq!(
            found,
            [
                ("one", Some("a"), Runs::Always),
                ("two", Some("b"), Runs::Always),
                ("three", Some("b"), Runs::AsFallback),
                ("x", Some("b"), Runs::Sometimes),
                ("four", None, Runs::Always),
            ]
        );
    }

    #[test]
    fn a_script_that_is_broken_or_too_deep_is_not_understood() {
        let deep =
            ["( ", "$(", "${a:-", "$\\\n(", "if a; then ", "case a in a) ", "{ "].map(|it| it.repeat(900));
        for script in deep.iter().map(String::as_str).chain(["if a; then", "a 'b"]) {
            assert_eq!(commands(script), None, "{script}");
        }
    }

    #[test]
    fn no_mix_of_shell_syntax_makes_the_parser_panic() {
        #[rustfmt::skip]
        const PIECES: &[&str] = &[
            "a", "é", " ", " ", "\n", ";", ";;", "&", "|", "(", ")", "{", "}", "[[ ", " ]]", "[", "]", "$", "$(", "${",
            "`", "'", "\"", "\\", "<", ">", "2", "=", "#", "!", "@(", "if ", "then ", "fi", "case ", " in ", "esac",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..30_000 {
            let script: String =
                (0..random.usize(..10)).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
            assert!(commands(&script).into_iter().flatten().all(|it| !it.words.is_empty()), "{script}");
        }
    }
}
