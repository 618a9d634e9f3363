//! `faf-webmcp mcp`: the MCP server that a client starts. It knows the tools' descriptors, so it can list them
//! before any browser is open.

mod calls;
mod surrogates;
pub mod tabs;

use std::sync::OnceLock;

use anyhow::Result;
use failure::{Code, Failure, excerpt};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::{NotificationContext, RequestContext, ServerInitializeError};
use rmcp::transport::io::stdio_pipes;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::{Value, json};
use tools::TOOLS;
use tools::bridge::{BridgeAnswer, ClientCall};

use crate::{VERSION, profiles};

const INSTRUCTIONS: &str = "These tools read repositories through the user's own browser, private ones included \
    while they are open in a tab. \"This page\" means the tab in front, or else the only project that is open. Start \
    with read_agents_md. To choose among open projects, pass a `source` from list_projects as `url`.";

const LIST_PROJECTS: &str = "list_projects";

#[derive(Default)]
struct Server {
    client: OnceLock<String>,
}

pub async fn serve() -> Result<()> {
    let (input, output) = stdio_pipes();
    match Server::default().serve((surrogates::replaced_in(input), output)).await {
        Ok(running) => _ = running.waiting().await?,
        Err(ServerInitializeError::ConnectionClosed(_)) => {}
        Err(error) => return Err(error.into()),
    }
    Ok(())
}

impl Server {
    /// Returns the client's name. The first call records it, and starts announcing it to the browser profiles, whose
    /// options pages list the running clients.
    fn meet(&self, client: Option<&Implementation>) -> &str {
        self.client.get_or_init(|| {
            let name = client.map_or("An MCP client", |client| client.title.as_ref().unwrap_or(&client.name));
            tokio::spawn(profiles::keep_announcing(excerpt(name)));
            excerpt(name)
        })
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("faf-webmcp", VERSION))
            .with_instructions(INSTRUCTIONS)
    }

    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        self.meet(context.peer.peer_info().as_ref().map(|info| &info.client_info));
    }

    async fn list_tools(
        &self,
        _page: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        self.meet(context.client_info().as_ref());
        let descriptors = TOOLS.iter().map(|tool| tool.descriptor()).chain([list_projects_descriptor()]);
        let tools =
            serde_json::from_value(descriptors.collect()).expect("a WebMCP descriptor is also an MCP one");
        Ok(ListToolsResult::with_all_items(tools))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let call = ClientCall {
            client: self.meet(context.client_info().as_ref()).into(),
            tool: request.name.into(),
            input: request.arguments.unwrap_or_default().into(),
        };
        let answer = context.ct.run_until_cancelled(answer_to(call)).await;
        let Some(BridgeAnswer::Done { json, is_error }) =
            answer.map(|answer| answer.unwrap_or_else(BridgeAnswer::from))
        else {
            return Err(ErrorData::internal_error("The call was cancelled.", None));
        };
        let content = vec![ContentBlock::text(json)];
        Ok(if is_error { CallToolResult::error(content) } else { CallToolResult::success(content) }.into())
    }
}

async fn answer_to(call: ClientCall) -> Result<BridgeAnswer, Failure> {
    if call.tool == LIST_PROJECTS {
        calls::list_projects().await
    } else if TOOLS.iter().any(|tool| tool.name == call.tool) {
        calls::relay(call).await
    } else {
        Err(Code::InvalidInput.because(format!("No tool is named `{}`.", excerpt(&call.tool))))
    }
}

fn list_projects_descriptor() -> Value {
    json!({
        "name": LIST_PROJECTS,
        "title": "List the open projects",
        "description": "Lists the repositories and sites that are open in the user's browser. The other tools read \
                        the `active` one, or the one whose `source` you pass as `url`.",
        "inputSchema": { "type": "object", "properties": {}, "additionalProperties": false },
        "annotations": { "readOnlyHint": true },
    })
}
