//! Calls the tools as the extension does, against a made-up network.
#![allow(dead_code)] // Each test file uses its own part.

use faf_webmcp::source::net::{Context, Response};
use serde_json::{Value, json};

pub fn call(tool: &str, input: Value) -> Value {
    let (result, requests) = online(tool, input, None, |_| unreachable!("this call needs no network"));
    assert!(requests.is_empty());
    result
}

/// The result, and each round of requests as `METHOD url`.
pub fn online(
    tool: &str,
    input: Value,
    page: Option<&str>,
    serve: impl Fn(&str) -> Response,
) -> (Value, Vec<Vec<String>>) {
    let mut context = Context { page: page.map(String::from), ..Context::default() };
    let mut rounds = Vec::new();
    loop {
        let step: Value =
            serde_json::from_str(&faf_webmcp::tools::call(tool, &input.to_string(), &context)).unwrap();
        let Some(requests) = step.as_array() else { return (step, rounds) };
        rounds.push(
            requests
                .iter()
                .map(|request| format!("{} {}", text(&request["method"]), text(&request["url"])))
                .collect(),
        );
        for request in requests {
            let mut response = Response { url: text(&request["url"]).into(), ..serve(text(&request["url"])) };
            if request["method"] == "HEAD" {
                response.text.clear();
            }
            context.responses.push(response);
        }
    }
}

pub fn ok(body: &str) -> Response {
    Response { status: 200, text: body.into(), ..Response::default() }
}

pub fn status(status: u16) -> Response {
    Response { status, ..Response::default() }
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not a string: {value}"))
}

pub fn score(yaml: &str) -> Value {
    call("score_faf", json!({ "yaml": yaml }))
}

pub fn emit(yaml: &str) -> String {
    let result = call("emit_agents_md", json!({ "yaml": yaml }));
    result["markdown"].as_str().unwrap_or_else(|| panic!("{result} for {yaml:?}")).into()
}

pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("tests/fixtures/{name}.faf")).unwrap()
}

#[track_caller]
pub fn assert_has(haystack: &str, needles: &[&str]) {
    for needle in needles {
        assert!(haystack.contains(needle), "no {needle:?} in:\n{haystack}");
    }
}

#[track_caller]
pub fn assert_fails(result: &Value, code: &str, words: &[&str]) {
    assert_eq!(result["error"], code, "{result}");
    assert_has(text(&result["message"]), words);
}

/// Text built from what YAML, Markdown and HTML give a meaning to.
pub fn nasty(rng: &mut fastrand::Rng) -> String {
    const PIECES: &[&str] = &[
        "a",
        "word",
        "é",
        "😀",
        "1",
        "1.",
        "2)",
        " ",
        " ",
        "    ",
        "\t",
        "\n",
        "\n\n",
        "\r",
        "\r\n",
        "\0",
        "\u{85}",
        "\u{a0}",
        "\u{2028}",
        "\u{feff}",
        "\u{7f}",
        "#",
        "# ",
        " #",
        "*",
        "**",
        "_",
        "__",
        "`",
        "`",
        "``",
        "```",
        "~",
        "~~",
        "~~~",
        "-",
        "- ",
        "---",
        "+",
        "=",
        "===",
        ">",
        "<",
        "<b>",
        "</p>",
        "<1@a.b>",
        "<http://a.b>",
        "<!--",
        "<?",
        "&",
        "&amp;",
        "&#35;",
        "[",
        "]",
        "(",
        ")",
        "[a](b)",
        "![a](b)",
        "[a]: b",
        "[^1]",
        "!",
        "|",
        "\\",
        "\"",
        "'",
        ":",
        ": ",
        "{",
        "}",
        ",",
        "%",
        "@",
        "?",
        " — ",
        "yes",
        "null",
        "0x1f",
        "1e3",
        ".inf",
        "2027-01-02",
        "<<",
        "<!-- faf:end -->",
        "\n<!-- faf:end -->\n",
        "\n<!-- faf:start -->\n",
    ];
    (0..rng.usize(1..8)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect()
}
