mod common;
use common::*;
use faf_webmcp::faf::six_ws::{KEYS, with_answer};
use serde_json::{Value, json};

#[test]
fn all_six_keys_are_written_and_the_blank_ones_named() {
    let result = call("fill_6ws", json!({ "who": "Gardeners", "when": "2027", "why": " ", "how": null }));
    assert_eq!(
        result["yaml"],
        "human_context:\n  who: Gardeners\n  what: \"\"\n  why: \"\"\n  where: \"\"\n  when: \"2027\"\n  how: \"\"\n"
    );
    assert_eq!(result["missing"], json!(["what", "why", "where", "how"]));
}

#[test]
fn any_answer_reads_back_exactly() {
    let mut rng = fastrand::Rng::with_seed(6);
    for _ in 0..3000 {
        let answers: Value = KEYS
            .map(|key| {
                (key, Some(nasty(&mut rng)).filter(|text| !text.trim().is_empty()).unwrap_or_default())
            })
            .into_iter()
            .collect();
        let result = call("fill_6ws", answers.clone());
        let read: Value =
            serde_yaml::from_str(text(&result["yaml"])).unwrap_or_else(|error| panic!("{error}: {result}"));
        assert_eq!(read, json!({ "human_context": answers }));
    }
}

#[test]
fn the_workbench_sets_one_answer_and_keeps_every_other_line() {
    for (before, after) in [
        ("", "human_context:\n  who: new\n"),
        ("a: 1 # mine", "a: 1 # mine\nhuman_context:\n  who: new\n"),
        ("a: 1\n---\n", "a: 1\nhuman_context:\n  who: new\n---\n"),
        ("human_context:\nb: 2\n", "human_context:\n  who: new\nb: 2\n"),
        (
            "human_context:\n    why: a\n\n# c\nb: 2\n",
            "human_context:\n    why: a\n    who: new\n\n# c\nb: 2\n",
        ),
        (
            "human_context:\n  who: >\n    a\n\n    b\n  # c\n  why: d\n",
            "human_context:\n  who: new\n  # c\n  why: d\n",
        ),
    ] {
        assert_eq!(with_answer(before, "who", "new").unwrap(), after);
    }
}

#[test]
fn the_workbench_refuses_an_edit_that_would_lose_something() {
    for document in ["human_context: {who: a, why: b}", "human_context: some words", "a: b: c"] {
        assert!(with_answer(document, "who", "new").is_err(), "{document}");
    }
}
