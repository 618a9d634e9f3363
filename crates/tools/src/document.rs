//! The `.faf` document that a call is about: the nearest file, or a draft where there is none.

use std::borrow::Cow;

use facts::ProjectFacts;
use faf::draft::Draft;
use failure::{Code, Failure, excerpt};
use forges::net::Context;
use forges::{FAF_NAMES, Opened, Project};
use repository::{File, Flaw, Presence, Stop, path};

/// Where the listing cannot say, each folder costs requests.
const MOST_FOLDERS_PROBED: usize = 10;

#[derive(Default)]
pub struct Document<'a> {
    pub text: Cow<'a, str>,
    /// The address that was read, unless the caller gave the text.
    pub source: Option<String>,
    /// Where it is in its repository, after any symbolic link. A draft has the path that it should be saved to.
    pub path: Option<String>,
    /// Set where there was no file, and `text` is a draft from these facts.
    pub drafted: Option<ProjectFacts>,
    /// What the caller should know of where it came from.
    pub notes: Vec<String>,
    /// True if the file is not stored as UTF-8.
    is_converted: bool,
}

impl<'a> Document<'a> {
    pub fn given(text: &'a str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    fn of_file(file: File, source: String) -> Result<Self, Failure> {
        Err(match file {
            File::Text { text, is_exact } => {
                let text = text.to_string().into();
                return Ok(Self { text, source: Some(source), is_converted: !is_exact, ..Self::default() });
            }
            File::Absent => {
                Code::NotFound.because(format!("No .faf file was found at {source}. Check the link."))
            }
            File::Unreadable(Flaw::TooLarge) => Code::TooLarge
                .because(format!("{source} is over 256 KiB, the most that is read. Shorten it.")),
            File::Unreadable(flaw) => {
                Code::InvalidYaml.because(format!("{source} {}.", flaw.words())).at(1, 1)
            }
            File::Unknown(failure) => failure,
        })
    }

    /// Fails for a file that would not survive being written back.
    pub fn check_editable(&self) -> Result<(), Failure> {
        if !self.is_converted {
            return Ok(());
        }
        let file = self.path.as_deref().map_or("The file".into(), |path| format!("`{}`", excerpt(path)));
        let message =
            format!("{file} is not UTF-8 text, so an edit would change other letters too. Save it as UTF-8.");
        Err(self.blame(Code::InvalidYaml.because(message).at(1, 1)))
    }

    /// Says which file a failure is about.
    pub fn blame(&self, failure: Failure) -> Failure {
        Failure { source: self.source.clone(), ..failure }
    }
}

/// A document, and the project that it is from.
pub type Found<'o, 'c> = (&'o Project<'c>, Document<'static>);

/// The project's own file, if it has one.
pub fn existing<'o, 'c>(opened: &'o Opened<'c>, context: &'c Context) -> Result<Option<Found<'o, 'c>>, Stop> {
    let Some(lone) = &opened.file else { return opened.find(nearest) };
    let (source, file) = lone.read(context)?;
    Ok(Some((opened.fallback(), Document::of_file(file, source)?)))
}

/// The project's own file.
pub fn required<'c>(opened: &Opened<'c>, context: &'c Context) -> Result<Document<'static>, Stop> {
    if let Some((_, document)) = existing(opened, context)? {
        return Ok(document);
    }
    let advice = "Call read_agents_md for its instructions and commands, or draft_faf to write a first .faf.";
    let failure = opened.fallback().nothing_found(&no_faf(opened));
    Err(if opened.fallback().is_known_repository() { failure.advise(advice) } else { failure }.into())
}

/// The project's own file, or else a draft.
pub fn existing_or_draft<'o, 'c>(
    opened: &'o Opened<'c>,
    context: &'c Context,
) -> Result<Found<'o, 'c>, Stop> {
    if let Some(found) = existing(opened, context)? {
        return Ok(found);
    }
    opened.find(draft)?.ok_or_else(|| {
        let last = opened.fallback();
        let nor = if last.may_have_sources() { " Nothing was found to draft one from, either." } else { "" };
        last.nothing_found(&(no_faf(opened) + nor)).into()
    })
}

/// `None` where there is nothing to draft from.
pub fn draft(project: &Project) -> Result<Option<Document<'static>>, Stop> {
    Ok(facts_of(project)?.map(|facts| Document {
        text: Draft::of(&facts).yaml.into(),
        source: Some(project.source()),
        path: Some(path::join(&facts.folder, FAF_NAMES[0])),
        notes: facts.notes.clone(),
        drafted: Some(facts),
        is_converted: false,
    }))
}

/// What the project's manifests, task runners and CI say of it. `None` where it has none that we know.
pub fn facts_of(project: &Project) -> Result<Option<ProjectFacts>, Stop> {
    if !project.serves_sources()? {
        return Ok(None);
    }
    let facts = analysis::analyse(project.repository(), &project.folder)?;
    Ok(facts
        .map(|facts| ProjectFacts { notes: [project.notes_with_limits(), facts.notes].concat(), ..facts }))
}

/// The file that is shown, else that of the folder, else that of the nearest folder above.
fn nearest(project: &Project) -> Result<Option<Document<'static>>, Stop> {
    let candidates = project.shown_faf().map_or_else(|| candidates(project), |shown| vec![shown.into()]);
    let mut files = candidates.iter().zip(project.repository().read_with_targets(&candidates)?);
    if let Some((path, (target, file))) = files.find(|(_, (_, file))| !matches!(file, File::Absent)) {
        let document = Document::of_file(file, project.address_of(path))?;
        return Ok(Some(Document { path: Some(target), notes: project.notes.clone(), ..document }));
    }
    let Some(shown) = project.shown_faf() else { return Ok(None) };
    Err(project.nothing_found(&format!("No .faf file was found at {}.", project.address_of(shown))).into())
}

/// The paths that may hold the nearest file, nearest first, up to the first that is known to.
fn candidates(project: &Project) -> Vec<String> {
    let listing = project.repository().listing();
    let probed = path::nearest_and_root(&project.folder, MOST_FOLDERS_PROBED);
    let mut candidates = Vec::new();
    for folder in path::upwards(&project.folder) {
        for path in project.faf_names.iter().map(|name| path::join(folder, name)) {
            match listing.presence(&path) {
                Presence::Present => return [candidates, vec![path]].concat(),
                Presence::Unknown if probed.contains(&folder) => candidates.push(path),
                Presence::Unknown | Presence::Absent => {}
            }
        }
    }
    candidates
}

/// A sentence that says where no file was found.
fn no_faf(opened: &Opened) -> String {
    let last = opened.fallback();
    if last.is_known_repository() {
        let above = if last.folder.is_empty() { "" } else { " or any folder above it" };
        return format!("No .faf file was found in {}{above}.", last.source());
    }
    let addresses = opened.projects.iter().flat_map(|project| {
        project.faf_names.iter().map(|name| project.address_of(&path::join(&project.folder, name)))
    });
    format!("No .faf file was found. Tried {}.", addresses.collect::<Vec<_>>().join(", "))
}
