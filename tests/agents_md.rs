//! What AGENTS.md says, that values stay text, and that merging loses nothing.

mod common;
use common::*;
use faf_webmcp::faf::yaml::write;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde_json::{Value, json};

const START: &str = "<!-- faf:start -->";
const END: &str = "<!-- faf:end -->";

const EVERYTHING: &str = "
project: {name: n, goal: g, main_language: Rust, type: cli, default_branch: main}
commands: {lint: l, publish: p, test: t, start: s, dev: d, build: b, install: i}
key_files: [a.rs]
conventions: [c]
ai_instructions: {working_style: {testing: required, explanations: minimal}, warnings: w}
preferences: {testing: required, commit_style: conventional, response_style: terse}
security: {secrets: .env}
stack: {db: SQLite, css: slotignored, hosting: TBD}
human_context: {how: h, who: o, context_score: 0}
";

fn headings(markdown: &str) -> Vec<&str> {
    markdown.lines().filter_map(|line| line.strip_prefix("## ")).collect()
}

fn merged(yaml: &str, existing: &str) -> Value {
    call("emit_agents_md", json!({ "yaml": yaml, "existing": existing }))
}

#[test]
fn sections_and_commands_come_in_order() {
    let markdown = emit(EVERYTHING);
    assert_eq!(
        headings(&markdown),
        [
            "Setup & build",
            "Run the tests",
            "Where things live",
            "Conventions",
            "Guardrails",
            "Security & secrets",
            "Commit & PR",
            "Stack",
            "6Ws"
        ]
    );
    assert_has(
        &markdown,
        &[
            "# AGENTS.md — n\n\ng\n\n**Language:** Rust · **Type:** cli\n",
            "i  # install\nb  # build\nd  # dev\ns  # start\np  # publish\n",
            "t  # test\nl  # lint\n",
            "## Conventions\n\n- c\n- **Testing:** required\n\n",
            "- **Default branch:** main\n- **Commit style:** conventional\n",
            "## Stack\n\n- **Database:** SQLite\n\n",
            "- **Who:** o\n- **How:** h\n\ncompiled from application/vnd.faf+yaml\n",
        ],
    );
}

#[test]
fn minimal_keeps_the_commands_stack_and_six_ws() {
    let result = call("emit_agents_md", json!({ "yaml": EVERYTHING, "detail": "minimal" }));
    assert_eq!(headings(text(&result["markdown"])), ["Setup & build", "Run the tests", "Stack", "6Ws"]);
}

#[test]
fn with_no_facts_there_are_no_sections() {
    let yaml =
        "project: {name: n}\ncommands: {test: TODO}\nstack: {db: [slotignored], css: {a: ~}}\nsecurity: []";
    assert_eq!(emit(yaml), "# AGENTS.md — n\n\ncompiled from application/vnd.faf+yaml\n");
}

#[test]
fn no_fact_is_dropped_for_its_shape() {
    let shapes = [
        "one two",
        "[one, two]",
        "{one: two}",
        "{k: [one, {j: two}]}",
        "[{name: one, command: two}]",
        "[{path: one, size: two}]",
        "[[one], {a: x, b: {c: two}}]",
        "{<<: {a: one, b: no}, b: two}",
    ];
    let places = [
        "commands: {}",
        "instant_context: {commands: {}}",
        "key_files: {}",
        "conventions: {}",
        "preferences: {}",
        "security: {}",
        "stack: {}",
        "human_context: {}",
        "ai_instructions: {warnings: {}}",
        "ai_instructions: {working_style: {}}",
        "project: {default_branch: {}}",
    ];
    for (place, shape) in places.iter().flat_map(|place| shapes.map(|shape| (place, shape))) {
        assert_has(&emit(&place.replacen("{}", shape, 1)).to_lowercase(), &["one", "two"]);
    }
}

#[test]
fn ordinary_text_stays_readable_and_commands_stay_exact() {
    let goal = "Fast (<5ms) C# & R&D tool: 2 * 3 > 5, snake_case, a|b, ~/src, [skip ci], run `a <b> *c*`";
    let markdown = emit(&json!({ "project": { "goal": goal }, "commands": { "build": "echo \"a — b\"  *_<x> — why", "setup": "cat <<E\n a\nE" } }).to_string());
    assert_has(
        &markdown,
        &[goal, "\necho \"a — b\"  *_<x>  # build — why\n", "# setup\ncat <<E\n a\nE\necho"],
    );
}

/// The document as a CommonMark parser with GitHub's extensions sees it, less its words.
fn structure(markdown: &str) -> Vec<String> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_FOOTNOTES;
    let events =
        Parser::new_ext(markdown, options).filter(|event| !matches!(event, Event::Text(_) | Event::Code(_)));
    events.map(|event| format!("{event:?}")).collect()
}

fn with_values(value: &dyn Fn() -> String) -> String {
    let mut yaml = String::new();
    let template = "project:\n name: @\n goal: @\n type: @\n default_branch: @\ncommands:\n build: @\n test:\n - @\n\
                    key_files:\n- @\n- path: @\n  role: @\nconventions:\n- @\nsecurity:\n @:\n  @: @\nstack:\n db: @\n";
    for (index, part) in template.split('@').enumerate() {
        if index > 0 {
            write::scalar(&mut yaml, &value());
        }
        yaml.push_str(part);
    }
    yaml
}

#[test]
fn no_value_changes_the_structure() {
    let rng = std::cell::RefCell::new(fastrand::Rng::with_seed(7));
    let expected = structure(&emit(&with_values(&|| "plain".into())));
    for _ in 0..5000 {
        let yaml = with_values(&|| loop {
            let value = nasty(&mut rng.borrow_mut());
            if !matches!(
                value.trim_matches(|c: char| c.is_whitespace() || c.is_control()),
                "" | "null" | "<<"
            ) {
                return value;
            }
        });
        let markdown = emit(&yaml);
        assert_eq!(structure(&markdown), expected, "{yaml}\n{markdown}");
        assert!(!markdown.lines().any(|line| [START, END].contains(&line.trim())), "{markdown}");
    }
}

#[test]
fn an_escaped_value_renders_as_itself() {
    let mut rng = fastrand::Rng::with_seed(8);
    for _ in 0..5000 {
        let value = format!("{} z", nasty(&mut rng));
        let mut yaml = String::from("project:\n");
        write::field(&mut yaml, 2, "goal", &value);
        let markdown = emit(&yaml);
        let events = Parser::new(&markdown).skip_while(|event| *event != Event::Start(Tag::Paragraph));
        let shown =
            events.take_while(|event| *event != Event::End(TagEnd::Paragraph)).filter_map(
                |event| match event {
                    Event::Text(text) | Event::Code(text) => Some(text.to_string()),
                    _ => None,
                },
            );
        let visible =
            |text: &str| text.replace(|c: char| c.is_whitespace() || c.is_control() || c == '`', "");
        assert_eq!(visible(&shown.collect::<String>()), visible(&value), "{markdown}");
    }
}

#[test]
fn markup_in_values_injects_nothing_and_merges_twice() {
    let yaml = fixture("markup-in-values");
    let events = structure(&emit(&yaml));
    assert_eq!(events.iter().filter(|event| event.starts_with("Start(Heading")).count(), 3);
    assert!(!events.iter().any(|event| event.contains("Html")));
    let once = merged(&yaml, "mine\n");
    assert_eq!(merged(&yaml, text(&once["markdown"])), once);
}

#[test]
fn merging_keeps_every_other_byte_and_is_idempotent() {
    let mut rng = fastrand::Rng::with_seed(9);
    for _ in 0..3000 {
        let yaml = json!({ "commands": { "a": nasty(&mut rng).replace(['\u{7f}', '\u{85}', '\u{2028}', '\u{feff}'], "") } }).to_string();
        let ours = emit(&yaml);
        let [before, after] = [(); 2].map(|()| format!("x{}", nasty(&mut rng).replace("faf:", "")));
        let before = before.replace(['`', '~'], "");
        let (existing, expected) = if rng.bool() {
            (
                format!("{before}\n{START}\nold\n```\n{END}\n{after}"),
                format!("{before}\n{START}\n{ours}{END}\n{after}"),
            )
        } else {
            (after.clone(), format!("{START}\n{ours}{END}\n\n{after}"))
        };
        let once = merged(&yaml, &existing);
        let result = text(&once["markdown"]);
        assert_eq!(result.replace("\r\n", "\n"), expected.replace("\r\n", "\n"));
        assert!(result.ends_with(&after) && (!existing.contains(START) || result.starts_with(&before)));
        assert_eq!(merged(&yaml, result), once);
    }
}

#[test]
fn merging_keeps_the_byte_order_mark_first_and_the_line_endings_alike() {
    let result = merged("project: {name: n}", "\u{feff}mine\r\n");
    let result = text(&result["markdown"]);
    assert!(
        result.starts_with(&format!("\u{feff}{START}\r\n")) && !result.replace("\r\n", "").contains('\n')
    );
}

#[test]
fn markers_in_a_sentence_or_an_example_are_the_authors_own() {
    for existing in [
        format!("Use {START} and {END}."),
        format!("```\n{START}\nmine\n{END}\n```\n"),
        format!("    {START}\n"),
    ] {
        assert!(text(&merged("a: b", &existing)["markdown"]).ends_with(&format!("{END}\n\n{existing}")));
    }
}

#[test]
fn unpaired_markers_are_refused() {
    for (existing, line) in [
        (format!("a\n{START}\n"), "line 2"),
        (format!("{END}\n{START}\n"), "line 1"),
        (format!("{START}\n{END}\n{START}\n{END}"), "line 3"),
    ] {
        assert_fails(&merged("a: b", &existing), "invalid_input", &[line]);
    }
}
