//! Sites as people type them, the stored list, and response headers.

use faf_webmcp::sites::address::Site;
use faf_webmcp::sites::headers::Permits;
use faf_webmcp::sites::list::{List, Setting};

#[test]
fn a_site_is_taken_as_people_type_it() {
    for (typed, origin, pattern) in [
        (" GitHub.com ", "https://github.com", "https://github.com:443/*"),
        ("https://a.test/some page?x#y", "https://a.test", "https://a.test:443/*"),
        ("a.test/?next=http://b.test", "https://a.test", "https://a.test:443/*"),
        ("localhost:5173", "http://localhost:5173", "http://localhost:5173/*"),
        ("127.0.0.1", "http://127.0.0.1", "http://127.0.0.1:80/*"),
        ("[::1]:3000", "http://[::1]:3000", "http://[::1]:3000/*"),
        ("https://localhost:443", "https://localhost", "https://localhost:443/*"),
        ("bücher.test", "https://xn--bcher-kva.test", "https://xn--bcher-kva.test:443/*"),
    ] {
        let site = Site::parse(typed).unwrap();
        assert_eq!((site.origin.as_str(), site.pattern.as_str(), site.secure), (origin, pattern, true));
    }
    assert!(!Site::parse("http://a.test").unwrap().secure);
}

#[test]
fn what_is_not_one_site_is_refused_with_a_reason() {
    for (typed, reason) in [
        ("", "empty"),
        ("my git hub", "phrase"),
        ("github", "word"),
        ("*.a.test", "wildcard"),
        ("chrome://flags", "http"),
        ("me@a.test", "user name"),
        ("3.14", "host name"),
        ("a.test.", "host name"),
        ("a,b.test", "host name"),
        ("a.test:99999", "not an address"),
    ] {
        let message = Site::parse(typed).unwrap_err().message;
        assert!(message.contains(reason), "{typed}: {message}");
    }
}

/// Every later release must still pass this.
#[test]
fn format_1_opens_whole_and_is_written_the_same() {
    let stored = r#"{"version":1,"sites":{"http://localhost:5173":"enabled","https://a.test":"blocked"}}"#;
    let mut list = List::read("null").unwrap();
    list.set("https://a.test", Some(Setting::Blocked)).unwrap();
    list.set("http://localhost:5173", Some(Setting::Enabled)).unwrap();
    assert_eq!(List::read(stored).unwrap(), list);
    assert_eq!(serde_json::to_string(&list).unwrap(), stored);
}

#[test]
fn a_list_that_cannot_be_read_whole_is_not_read() {
    assert!(List::read(r#"{"version":2,"other":[]}"#).unwrap_err().message.contains("newer version"));
    for stored in [
        "[]",
        "\"x\"",
        r#"{"sites":{}}"#,
        r#"{"version":1,"sites":{"a":"maybe"}}"#,
        r#"{"version":1,"sites":{},"more":1}"#,
    ] {
        assert!(List::read(stored).unwrap_err().message.contains("cannot be read"), "{stored}");
    }
}

fn permits(name: &str, values: &[&str], allow: &str) -> Permits {
    let headers: Vec<_> = values.iter().map(|value| (name.to_string(), value.to_string())).collect();
    Permits::of("https://www.a.test", &headers, &[allow.into()])
}

#[test]
fn the_permissions_policy_is_read_as_chrome_reads_it() {
    let allows = |values: &[&str]| permits("Permissions-Policy", values, "").tools;
    for value in [
        "camera=()",
        "tools=*",
        "tools=(self)",
        "tools=(\"https://www.a.test\")",
        "tools=(\"https://*.a.test\")",
        "tools=(), tools=self",
        "x-tools=()",
        "tools=() broken",
        "a=\"tools=()\"",
    ] {
        assert!(allows(&[value]), "{value}");
    }
    for value in [
        "tools=()",
        "a=*,tools=();report-to=x",
        "tools=(\"https://b.test\")",
        "tools=(\"https://a.test\")",
        "tools=(\"https://www.a.test:8443\")",
        "tools=none",
    ] {
        assert!(!allows(&[value]), "{value}");
    }
    assert!(!allows(&["tools=*", "tools=()"]));
    assert!(!permits("feature-policy", &["camera *; tools 'none'"], "").tools);
}

#[test]
fn a_frames_allow_attribute_can_forbid_tools() {
    for (allow, allowed) in [
        ("camera", true),
        ("tools", true),
        ("tools 'src'", true),
        ("tools *", true),
        ("a; tools 'none'", false),
        ("tools https://b.test", false),
    ] {
        assert_eq!(permits("", &[], allow).tools, allowed, "{allow}");
    }
}

#[test]
fn wasm_is_compiled_in_the_page_only_where_every_policy_allows_it() {
    let allows = |values: &[&str]| permits("Content-Security-Policy", values, "").wasm;
    assert!(
        allows(&[])
            && allows(&["img-src 'none'"])
            && allows(&["default-src 'none'; script-src 'WASM-unsafe-eval'"])
    );
    assert!(!allows(&["default-src 'none'"]) && !allows(&["script-src *; script-src 'unsafe-eval'"]));
    assert!(
        !allows(&["script-src 'unsafe-eval'", "default-src 'self'"])
            && !allows(&["img-src *, script-src 'self'"])
    );
    assert!(!permits("content-security-policy-report-only", &["script-src 'self'"], "").wasm);
}
