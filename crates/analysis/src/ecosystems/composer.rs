//! PHP: Composer, Laravel and Symfony.

use super::prelude::*;
use crate::tasks;

const MANIFEST: &str = "composer.json";

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    label: "php",
    languages: &[Language::Php],
    manifests: &[MANIFEST],
    probes: &["artisan"],
    programs: &["composer", "php", "phpunit"],
    options: Options {
        alone: &[
            "--prefer-dist",
            "--no-interaction",
            "-n",
            "--ansi",
            "--parallel",
            "--test",
            "analyse",
            "analyze",
        ],
        with_value: &["-c", "--configuration"],
    },
    read,
    ..Ecosystem::BASE
};

const PACKAGES: Meanings = &[
    (Aspect::Backend, "Laravel", &["laravel/framework"]),
    (Aspect::Backend, "Symfony", &["symfony/framework-bundle"]),
    (Aspect::Backend, "Slim", &["slim/slim"]),
    (Aspect::Backend, "CakePHP", &["cakephp/cakephp"]),
    (Aspect::Framework, "Livewire", &["livewire/livewire"]),
    (Aspect::Connection, "Doctrine", &["doctrine/orm"]),
];

const PHPUNIT_SETTINGS: &[&str] = &["phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml"];
const PHPSTAN_SETTINGS: &[&str] = &["phpstan.neon", "phpstan.neon.dist", "phpstan.dist.neon"];

fn read(folder: Folder) -> Option<Project> {
    let mut project = Project::new(folder, MANIFEST);
    let manifest = folder.parsed(MANIFEST);
    project.identity = Identity::from_fields(&|key| manifest[key].text());
    // Laravel's skeleton has a licence of its own.
    project.stock_license = folder.has("artisan").then_some("MIT");
    project.language = Some(Language::Php);
    project.state(Aspect::PackageManager, "Composer");
    project.state_runtime("PHP", manifest["require"]["php"].text());
    project.state_meanings(PACKAGES, &manifest["require"].keys());
    project.add_entry_points(folder, &["public/index.php", "routes/web.php"]);

    project.offer(Install, "composer install");
    for (name, script) in manifest["scripts"].entries() {
        let runners = ["composer run", "composer", "composer run-script"];
        tasks::offer_script(&mut project, &runners, name, &script.texts().join("\n"));
    }
    let requires = |package: &str| manifest["require-dev"].has(package);
    let bin =
        manifest["config"]["bin-dir"].text().filter(|path| shell::is_plain(path)).unwrap_or("vendor/bin");
    let mut offer_tool = |purpose, program: &str, is_set_up: bool| {
        let line = [bin.trim_end_matches('/'), "/", program].concat();
        let claim = if is_set_up { Claim::Fallback } else { Claim::Unproven };
        project.offer(purpose, &line).also_written_after("php", &[&line]).claim(claim);
    };
    // Without a full listing, the settings file may exist unseen.
    let has_phpunit = folder.first_of(PHPUNIT_SETTINGS).is_some() || !folder.files.is_complete;
    offer_tool(Test, "pest", requires("pestphp/pest"));
    offer_tool(Test, "phpunit", requires("phpunit/phpunit") && has_phpunit);
    offer_tool(Test, "simple-phpunit", requires("symfony/phpunit-bridge") && has_phpunit);
    let has_phpstan = requires("phpstan/phpstan") || requires("larastan/larastan");
    offer_tool(Typecheck, "phpstan", has_phpstan && folder.first_of(PHPSTAN_SETTINGS).is_some());
    offer_tool(Lint, "pint --test", requires("laravel/pint"));
    offer_tool(Lint, "phpcs", false);
    if folder.has("artisan") {
        project.offer(Dev, "php artisan serve").claim(Claim::Fallback);
        // `artisan test` exists only if Collision is installed. It wraps the runners above, so it outranks them.
        let claim = if requires("nunomaduro/collision") { Claim::Renamed } else { Claim::Unproven };
        project.offer(Test, "php artisan test").claim(claim);
    }
    Some(project)
}
