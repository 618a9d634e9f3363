//! What to give each MCP client. The program never edits a client's settings.

use std::path::Path;

pub fn instructions(program: &Path) -> String {
    let program = program.to_string_lossy();
    let (command, json) = (quoted(&program), serde_json::json!(program));
    format!(
        r#"Now add the server to your client.

Claude Code:
  claude mcp add --scope user faf-webmcp -- {command} mcp

Codex:
  codex mcp add faf-webmcp -- {command} mcp

Claude Desktop (Settings > Developer > Edit Config) and Cursor (~/.cursor/mcp.json):
  {{ "mcpServers": {{ "faf-webmcp": {{ "command": {json}, "args": ["mcp"] }} }} }}

Then open a repository in your browser, and click the extension's icon to switch its site on.
If the browser is open and the site is on already, click the icon all the same, so that the extension finds this program.
If a call fails, run `faf-webmcp status`."#
    )
}

/// Quotes `path`, if need be, so that the system's shell reads it as one word.
fn quoted(path: &str) -> String {
    if path.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter)) {
        path.into()
    } else if cfg!(windows) {
        format!("\"{path}\"")
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}
