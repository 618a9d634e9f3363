//! What a package's dependencies and build script say about its stack.

use super::has_entry;
use crate::findings::{Aspect, Meanings, Project};
use crate::tasks;
use syntax::manifest::Value;
use syntax::shell;
use syntax::text::has_word;

const DEPENDENCIES: Meanings = &[
    (Aspect::Framework, "Next.js", &["next"]),
    (Aspect::Framework, "Nuxt", &["nuxt"]),
    (Aspect::Framework, "SvelteKit", &["@sveltejs/kit"]),
    (Aspect::Framework, "Astro", &["astro"]),
    (Aspect::Framework, "Gatsby", &["gatsby"]),
    (Aspect::Framework, "Remix", &["@remix-run/react"]),
    (Aspect::Framework, "Angular", &["@angular/core"]),
    (Aspect::Framework, "React Native", &["react-native"]),
    (Aspect::Framework, "React", &["react"]),
    (Aspect::Framework, "Preact", &["preact"]),
    (Aspect::Framework, "Vue", &["vue"]),
    (Aspect::Framework, "Svelte", &["svelte"]),
    (Aspect::Framework, "Solid", &["solid-js"]),
    (Aspect::Framework, "Lit", &["lit"]),
    (Aspect::Css, "Tailwind CSS", &["tailwindcss"]),
    (Aspect::Css, "styled-components", &["styled-components"]),
    (Aspect::Css, "Emotion", &["@emotion/react"]),
    (Aspect::Css, "Bootstrap", &["bootstrap"]),
    (Aspect::UiLibrary, "Material UI", &["@mui/material"]),
    (Aspect::UiLibrary, "Ant Design", &["antd"]),
    (Aspect::UiLibrary, "Chakra UI", &["@chakra-ui/react"]),
    (Aspect::UiLibrary, "Mantine", &["@mantine/core"]),
    (Aspect::UiLibrary, "Vuetify", &["vuetify"]),
    (Aspect::State, "Redux", &["redux", "@reduxjs/toolkit"]),
    (Aspect::State, "Zustand", &["zustand"]),
    (Aspect::State, "Pinia", &["pinia"]),
    (Aspect::State, "MobX", &["mobx"]),
    (Aspect::State, "Jotai", &["jotai"]),
    (Aspect::Backend, "NestJS", &["@nestjs/core"]),
    (Aspect::Backend, "Express", &["express"]),
    (Aspect::Backend, "Fastify", &["fastify"]),
    (Aspect::Backend, "Koa", &["koa"]),
    (Aspect::Backend, "Hono", &["hono"]),
    (Aspect::Api, "GraphQL", &["@apollo/server", "graphql-yoga"]),
    (Aspect::Api, "tRPC", &["@trpc/server"]),
    (Aspect::Api, "gRPC", &["@grpc/grpc-js"]),
    (Aspect::Api, "MCP", &["@modelcontextprotocol/sdk"]),
    (Aspect::Database, "PostgreSQL", &["pg", "postgres"]),
    (Aspect::Database, "MySQL", &["mysql", "mysql2"]),
    (Aspect::Database, "SQLite", &["sqlite3", "better-sqlite3"]),
    (Aspect::Database, "MongoDB", &["mongodb", "mongoose"]),
    (Aspect::Connection, "Prisma", &["@prisma/client"]),
    (Aspect::Connection, "Drizzle", &["drizzle-orm"]),
    (Aspect::Connection, "TypeORM", &["typeorm"]),
    (Aspect::Connection, "Sequelize", &["sequelize"]),
    (Aspect::Connection, "Mongoose", &["mongoose"]),
    (Aspect::Search, "Elasticsearch", &["@elastic/elasticsearch"]),
    (Aspect::Search, "Meilisearch", &["meilisearch"]),
];

/// By a program that the build script runs.
const BUILD_TOOLS: Meanings = &[
    (Aspect::Build, "Next.js", &["next"]),
    (Aspect::Build, "Vite", &["vite"]),
    (Aspect::Build, "webpack", &["webpack"]),
    (Aspect::Build, "Rollup", &["rollup"]),
    (Aspect::Build, "Rolldown", &["rolldown"]),
    (Aspect::Build, "esbuild", &["esbuild"]),
    (Aspect::Build, "Parcel", &["parcel"]),
    (Aspect::Build, "tsup", &["tsup"]),
    (Aspect::Build, "tsdown", &["tsdown"]),
    (Aspect::Build, "unbuild", &["unbuild"]),
    (Aspect::Build, "Babel", &["babel"]),
    (Aspect::Build, "tsc", &["tsc"]),
];

/// By a dependency of a workspace's root.
const WORKSPACE_TOOLS: Meanings = &[
    (Aspect::MonorepoTool, "Turborepo", &["turbo"]),
    (Aspect::MonorepoTool, "Nx", &["nx"]),
    (Aspect::MonorepoTool, "Lerna", &["lerna"]),
    (Aspect::Versioning, "Changesets", &["@changesets/cli"]),
];

/// What compiles away, and so is a development dependency of an app, and the programs that build such an app.
const COMPILED_AWAY: [&str; 7] =
    ["@angular/core", "@sveltejs/kit", "svelte", "astro", "nuxt", "next", "tailwindcss"];
const APP_BUILDERS: [&str; 5] = ["ng", "vite", "astro", "nuxt", "next"];

/// In a script's name, a sign that it does not build the product.
const NOT_PRODUCT: &[&str] =
    &["doc", "docs", "test", "example", "examples", "demo", "site", "storybook", "bench", "lint", "check"];

pub fn state(project: &mut Project, manifest: &Value, is_member: bool) {
    let programs = build_programs(&manifest["scripts"]);
    let mut programs: Vec<&str> = programs.iter().map(String::as_str).collect();
    let mut used = outside_dependencies(&manifest["dependencies"]);
    // A member's peers are what it is an adapter for.
    let peers = outside_dependencies(&manifest["peerDependencies"]).into_iter().filter(|_| !is_member);
    used.extend(peers.filter(|name| !manifest["peerDependenciesMeta"][name]["optional"].is("true")));
    // A published package that builds with one of these is using it for its demo.
    if !has_entry(manifest) && APP_BUILDERS.iter().any(|builder| programs.contains(builder)) {
        used.extend(COMPILED_AWAY.into_iter().filter(|name| manifest["devDependencies"].has(name)));
    }
    // Only an Angular workspace has its command line, whatever its build script is called.
    if !has_entry(manifest)
        && ["@angular/core", "@angular/cli"].iter().all(|it| manifest["devDependencies"].has(it))
    {
        used.push("@angular/core");
    }
    // These libraries make their users install Emotion, whatever those style with.
    if ["@mui/material", "@chakra-ui/react"].iter().any(|name| used.contains(name)) {
        used.retain(|name| *name != "@emotion/react");
    }
    project.state_meanings(DEPENDENCIES, &used);
    // Beside a bundler, `tsc` only checks the types, by a setting in tsconfig.json.
    if ["vite", "next", "webpack"].iter().any(|bundler| programs.contains(bundler)) {
        programs.retain(|program| *program != "tsc");
    }
    project.state_meanings(BUILD_TOOLS, &programs);
}

pub fn state_workspace_tools(project: &mut Project, manifest: &Value) {
    let names = [manifest["devDependencies"].keys(), manifest["dependencies"].keys()].concat();
    project.state_meanings(WORKSPACE_TOOLS, &names);
}

/// A workspace's own packages are the project, not its stack.
fn outside_dependencies(table: &Value) -> Vec<&str> {
    let outside =
        table.entries().iter().filter(|(_, version)| !version.text_or_empty().starts_with("workspace:"));
    outside.map(|(name, _)| name.as_str()).collect()
}

/// The programs that the `build` script runs, itself or through other scripts.
fn build_programs(scripts: &Value) -> Vec<String> {
    let whole = super::scripts::with_called(scripts, "build", |name| !has_word(name, NOT_PRODUCT));
    let commands = whole.lines().flat_map(|script| shell::commands(script).unwrap_or_default());
    // Such a `tsc` checks types and builds nothing.
    let building = commands.filter(|command| !command.text.contains("--noEmit"));
    building.filter_map(|command| tasks::program(&command.words).map(String::from)).collect()
}
