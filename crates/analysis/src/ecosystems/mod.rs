//! One reader for each ecosystem. To add one, write its file and list it in [`ECOSYSTEMS`].

mod autotools;
mod bazel;
mod bundler;
mod cargo;
mod cmake;
mod composer;
mod dart;
mod deno;
mod dotnet;
mod go;
mod gradle;
mod haskell;
mod maven;
mod meson;
mod mix;
mod nix;
mod npm;
mod python;
mod sbt;
mod swift;
mod zig;

// Not an ecosystem: what several readers ask about the rest of their folder.
mod neighbours;

use super::findings::Project;
use super::folder::Folder;
use super::languages::Language;
use syntax::globs::name_fits;

/// The order breaks ties for the main project of a folder: a Python package may hold a Rust extension, most languages
/// may hold some C, and any may use npm for its assets. Bazel, where its reader finds that it is used, builds them all.
pub static ECOSYSTEMS: [&Ecosystem; 21] = [
    &bazel::ECOSYSTEM,
    &python::ECOSYSTEM,
    &dart::ECOSYSTEM,
    &cargo::ECOSYSTEM,
    &go::ECOSYSTEM,
    &maven::ECOSYSTEM,
    &gradle::ECOSYSTEM,
    &sbt::ECOSYSTEM,
    &bundler::ECOSYSTEM,
    &composer::ECOSYSTEM,
    &dotnet::ECOSYSTEM,
    &mix::ECOSYSTEM,
    &swift::ECOSYSTEM,
    &haskell::ECOSYSTEM,
    &zig::ECOSYSTEM,
    &cmake::ECOSYSTEM,
    &meson::ECOSYSTEM,
    &autotools::ECOSYSTEM,
    &npm::ECOSYSTEM,
    &deno::ECOSYSTEM,
    &nix::ECOSYSTEM,
];

/// How to recognise and read one kind of project. A file name in these fields may hold one `*`.
pub struct Ecosystem {
    /// A name that no other ecosystem has. It ends a command's key, as in `test_rust`.
    pub label: &'static str,
    /// The source files that it builds.
    pub languages: &'static [Language],
    /// The files that show that a folder has such a project, the commonest first.
    pub manifests: &'static [&'static str],
    /// How many of `manifests` are worth a request where there is no listing.
    pub usual_manifest_count: usize,
    /// Other files whose text the reader uses, in a project that is inside no other of its kind.
    pub reads: &'static [&'static str],
    /// Files that count by their name alone, such as lock files, to try where there is no listing.
    pub probes: &'static [&'static str],
    pub nesting: Nesting,
    pub membership: Membership,
    /// Whether the other manifests in its folder only list dependencies for it, once its reader has found a project.
    pub replaces_others: bool,
    /// Words that show that a task runner's recipe serves this ecosystem.
    pub programs: &'static [&'static str],
    pub options: Options,
    /// `None` where the manifest turns out to describe no project.
    pub read: fn(Folder) -> Option<Project>,
}

/// What a manifest is when another of its kind is above it.
#[derive(PartialEq, Eq)]
pub enum Nesting {
    /// A member of the outer manifest's workspace, or a project of its own.
    Project,
    /// A piece of the outer manifest, which means nothing alone.
    Fragment,
}

/// How a folder comes to be a member of a workspace.
#[derive(PartialEq, Eq)]
pub enum Membership {
    /// It has a manifest, and the root's manifest takes it in.
    Declared,
    /// That, or a member depends on it by its path.
    AlsoByDependency,
    /// The build's own code decides, and a member needs no manifest.
    WithoutManifests,
}

/// The options to keep when a command is copied from CI. None of them narrows a run to some of the tests, or needs a
/// toolchain other than the usual one.
pub struct Options {
    /// Options and subcommands that take no value.
    pub alone: &'static [&'static str],
    pub with_value: &'static [&'static str],
}

impl Options {
    pub const NONE: Self = Self { alone: &[], with_value: &[] };
}

impl Ecosystem {
    /// Defaults for the fields that an ecosystem does not set.
    const BASE: Self = Self {
        label: "",
        languages: &[],
        manifests: &[],
        usual_manifest_count: 1,
        reads: &[],
        probes: &[],
        nesting: Nesting::Project,
        membership: Membership::Declared,
        replaces_others: false,
        programs: &[],
        options: Options::NONE,
        read: |_| None,
    };

    pub fn usual_manifests(&self) -> &'static [&'static str] {
        &self.manifests[..self.usual_manifest_count]
    }

    pub fn has_manifest_among(&self, names: &[&str]) -> bool {
        self.manifests.iter().any(|pattern| names.iter().any(|name| name_fits(pattern, name)))
    }

    /// Its index in [`ECOSYSTEMS`]. The lower wins a tie.
    pub fn position(&self) -> usize {
        ECOSYSTEMS.iter().position(|other| *other == self).unwrap_or_default()
    }
}

impl PartialEq for Ecosystem {
    fn eq(&self, other: &Self) -> bool {
        self.label == other.label
    }
}

/// What every reader uses.
mod prelude {
    pub use super::{Ecosystem, Membership, Options};
    pub use crate::findings::Purpose::*;
    pub use crate::findings::{Aspect, Claim, Identity, Meanings, Members, Project};
    pub use crate::folder::Folder;
    pub use crate::languages::Language;
    pub use syntax::manifest::Value;
    pub use syntax::{code, shell, text};
}
