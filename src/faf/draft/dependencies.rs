//! What a dependency's name means.

use super::Findings;

/// One row a line: the slot under `stack`, the value, then the names that state it.
///
/// A name starts with its registry, and `cargo:NAME/FEATURE` needs that feature. `run:` is a program that an
/// npm build script runs, `tool:` an npm workspace root's dependency, and `backend:` a Python build backend.
const TABLE: &str = "\
framework|Next.js|npm:next
framework|Nuxt|npm:nuxt
framework|SvelteKit|npm:@sveltejs/kit
framework|Astro|npm:astro
framework|Gatsby|npm:gatsby
framework|Remix|npm:@remix-run/react
framework|Angular|npm:@angular/core
framework|React Native|npm:react-native
framework|React|npm:react
framework|Preact|npm:preact
framework|Vue|npm:vue
framework|Svelte|npm:svelte
framework|Solid|npm:solid-js
framework|Lit|npm:lit
framework|Leptos|cargo:leptos
framework|Yew|cargo:yew
framework|Dioxus|cargo:dioxus
framework|Tauri|cargo:tauri
framework|Streamlit|pypi:streamlit
framework|Gradio|pypi:gradio
css|Tailwind CSS|npm:tailwindcss
css|styled-components|npm:styled-components
css|Emotion|npm:@emotion/react
css|Bootstrap|npm:bootstrap
ui_library|Material UI|npm:@mui/material
ui_library|Ant Design|npm:antd
ui_library|Chakra UI|npm:@chakra-ui/react
ui_library|Mantine|npm:@mantine/core
ui_library|Vuetify|npm:vuetify
ui_library|Ratatui|cargo:ratatui
ui_library|egui|cargo:egui cargo:eframe
ui_library|Textual|pypi:textual
ui_library|Bubble Tea|go:github.com/charmbracelet/bubbletea
state|Redux|npm:redux npm:@reduxjs/toolkit
state|Zustand|npm:zustand
state|Pinia|npm:pinia
state|MobX|npm:mobx
state|Jotai|npm:jotai
backend|NestJS|npm:@nestjs/core
backend|Express|npm:express
backend|Fastify|npm:fastify
backend|Koa|npm:koa
backend|Hono|npm:hono
backend|Axum|cargo:axum
backend|Actix Web|cargo:actix-web
backend|Rocket|cargo:rocket
backend|Warp|cargo:warp
backend|Django|pypi:django
backend|Flask|pypi:flask
backend|FastAPI|pypi:fastapi
backend|Starlette|pypi:starlette
backend|Litestar|pypi:litestar
backend|Gin|go:github.com/gin-gonic/gin
backend|Echo|go:github.com/labstack/echo
backend|Fiber|go:github.com/gofiber/fiber
backend|chi|go:github.com/go-chi/chi
api|GraphQL|npm:@apollo/server npm:graphql-yoga cargo:async-graphql pypi:strawberry-graphql go:github.com/99designs/gqlgen
api|tRPC|npm:@trpc/server
api|gRPC|npm:@grpc/grpc-js cargo:tonic pypi:grpcio go:google.golang.org/grpc
api|MCP|npm:@modelcontextprotocol/sdk cargo:rmcp pypi:mcp pypi:fastmcp
api|Django REST framework|pypi:djangorestframework
db|PostgreSQL|npm:pg npm:postgres cargo:postgres cargo:tokio-postgres cargo:sqlx/postgres cargo:diesel/postgres pypi:psycopg pypi:psycopg2 pypi:psycopg2-binary pypi:asyncpg go:github.com/lib/pq go:github.com/jackc/pgx
db|MySQL|npm:mysql npm:mysql2 cargo:sqlx/mysql cargo:diesel/mysql pypi:pymysql pypi:mysqlclient go:github.com/go-sql-driver/mysql
db|SQLite|npm:sqlite3 npm:better-sqlite3 cargo:rusqlite cargo:sqlx/sqlite cargo:diesel/sqlite pypi:aiosqlite go:github.com/mattn/go-sqlite3 go:modernc.org/sqlite
db|MongoDB|npm:mongodb npm:mongoose cargo:mongodb pypi:pymongo pypi:motor go:go.mongodb.org/mongo-driver
db|Redis|npm:redis npm:ioredis cargo:redis pypi:redis go:github.com/redis/go-redis
connection|Prisma|npm:@prisma/client
connection|Drizzle|npm:drizzle-orm
connection|TypeORM|npm:typeorm
connection|Sequelize|npm:sequelize
connection|Mongoose|npm:mongoose
connection|SQLx|cargo:sqlx
connection|Diesel|cargo:diesel
connection|SeaORM|cargo:sea-orm
connection|SQLAlchemy|pypi:sqlalchemy
connection|GORM|go:gorm.io/gorm
search|Elasticsearch|npm:@elastic/elasticsearch pypi:elasticsearch
search|Meilisearch|npm:meilisearch cargo:meilisearch-sdk pypi:meilisearch
build|Next.js|run:next
build|Vite|run:vite
build|webpack|run:webpack
build|Rollup|run:rollup
build|Rolldown|run:rolldown
build|esbuild|run:esbuild
build|Parcel|run:parcel
build|tsup|run:tsup
build|tsdown|run:tsdown
build|unbuild|run:unbuild
build|Babel|run:babel
build|tsc|run:tsc
build|Hatchling|backend:hatchling
build|setuptools|backend:setuptools
build|Flit|backend:flit_core
build|Poetry|backend:poetry
build|PDM|backend:pdm
build|uv|backend:uv_build
build|Maturin|backend:maturin
build|meson-python|backend:mesonpy
build|scikit-build-core|backend:scikit_build_core
monorepo_tool|Turborepo|tool:turbo
monorepo_tool|Nx|tool:nx
monorepo_tool|Lerna|tool:lerna";

/// The slot and value of each row that `names`, all from one registry, match.
fn stated(registry: &str, names: &[String]) -> Vec<(&'static str, &'static str)> {
    let rows = TABLE.lines().filter_map(|row| {
        let (slot, rest) = row.split_once('|')?;
        let (value, known) = rest.split_once('|')?;
        let mut known = known.split(' ').filter_map(|name| name.strip_prefix(registry)?.strip_prefix(':'));
        known.any(|known| names.iter().any(|name| name == known)).then_some((slot, value))
    });
    if names.is_empty() { Vec::new() } else { rows.collect() }
}

pub fn record(findings: &mut Findings, registry: &str, names: &[String], file: &str) {
    for (slot, value) in stated(registry, names) {
        findings.add(&["stack.", slot].concat(), value, file);
    }
}

/// For a manifest that does not mark its test dependencies. Several rivals for one slot are most likely
/// a test matrix, so none of them is recorded.
pub fn record_sole(findings: &mut Findings, registry: &str, names: &[String], file: &str) {
    let stated = stated(registry, names);
    for &(slot, value) in
        stated.iter().filter(|(slot, _)| stated.iter().filter(|(other, _)| other == slot).count() == 1)
    {
        findings.add(&["stack.", slot].concat(), value, file);
    }
}
