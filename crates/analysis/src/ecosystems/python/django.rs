//! Django's own commands, with the settings that its tests need.

use super::pytest;
use super::requirements::Requirements;
use crate::ci;
use crate::findings::Purpose::*;
use crate::findings::{Claim, Project};
use crate::folder::Folder;
use crate::layout::{self, Role};
use repository::path;
use syntax::shell;
use syntax::text::has_word;

pub fn offer(project: &mut Project, folder: Folder, requirements: &Requirements) {
    let Some(site) = site_of(folder, requirements) else { return };
    let site = Folder { path: &site, ..folder };
    let run = project.launcher.unwrap_or_default();
    let manage = |arguments: &str| format!("{run} python manage.py {arguments}").trim().to_string();
    // A site that is kept inside a larger program is usually started by that program.
    if !site.has("__init__.py") {
        project.offer(Dev, &manage("runserver")).run_in(site);
    }

    // Django's runner does not find tests that were written for pytest.
    let ci_runs_pytest = ci::steps(folder.jobs).any(|(_, step)| pytest::is_run_by(step));
    let of_ci = settings_of_ci(site);
    let claim_of_bare_line = match of_ci {
        // CI's line looks bare, but works only with CI's environment. So it comes after the line with the settings.
        Some(_) => Claim::Narrow,
        None if has_test_settings(site) || ci_runs_pytest => Claim::Unproven,
        None => Claim::Renamed,
    };
    if of_ci.is_some() && !ci_runs_pytest {
        project.doubt_tests();
    }
    // `manage.py` does not load the tests' own settings unless it is told to.
    if let Some(module) = of_ci.or_else(|| test_settings_module(site)) {
        project
            .offer(Test, &manage(&format!("test --settings={module}")))
            .run_in(site)
            .claim(Claim::Fallback);
    }
    let test = project.offer(Test, &manage("test")).run_in(site).claim(claim_of_bare_line);
    test.also_written_after(run, &["manage.py test", "python3 manage.py test"]);
}

/// The folder of Django's `manage.py`: the project's own, or one just below it. Flask apps have a `manage.py` too.
fn site_of(folder: Folder, requirements: &Requirements) -> Option<String> {
    let below = folder.files.entries_in(folder.path).into_iter().filter_map(|name| name.strip_suffix('/'));
    let below = below.take(200).filter(|name| layout::role_of(name) == Role::Product);
    let mut sites = [""].into_iter().chain(below).map(|name| folder.path_of(name));
    let site = sites.find(|site| Folder { path: site, ..folder }.has("manage.py"))?;
    let script = folder.files.text_or_empty(&path::join(&site, "manage.py"));
    let needs_django = !requirements.lists_with("django").is_empty();
    (needs_django || has_word(script, &["django"])).then_some(site)
}

/// The settings that CI's environment gives the tests, unless `manage.py` loads them anyway.
fn settings_of_ci(site: Folder) -> Option<String> {
    let runs = ci::steps(site.jobs)
        .filter(|(_, step)| step.folder == site.path && step.text.contains("manage.py test"));
    // The settings of a job with a database beside it may need that database.
    let (job, step) = runs.min_by_key(|(job, _)| job.services.len())?;
    let module = ci::variable(site.files, job, step, "DJANGO_SETTINGS_MODULE")?;
    let is_new = shell::is_plain(module) && !site.text_or_empty("manage.py").contains(module);
    (is_new && site.has(&(module.replace('.', "/") + ".py"))).then(|| module.into())
}

fn has_test_settings(site: Folder) -> bool {
    site.files.under(site.path).iter().any(|file| {
        has_word(file, &["settings"])
            && has_word(path::name_of(file), &["test", "testing"])
            && layout::role_of(path::folder_of(file)) == Role::Product
    })
}

/// `shop.settings.test`, where a site's package of settings has one module for the tests.
fn test_settings_module(site: Folder) -> Option<String> {
    let files = site.files.under(site.path).iter().filter(|file| file.ends_with("/settings/test.py"));
    let [file] = files.collect::<Vec<_>>()[..] else { return None };
    let module = file[site.path.len()..].trim_start_matches('/').strip_suffix(".py")?;
    let is_importable = module.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '/'));
    (is_importable && module.matches('/').count() == 2 && !module.starts_with("src/"))
        .then(|| module.replace('/', "."))
}
