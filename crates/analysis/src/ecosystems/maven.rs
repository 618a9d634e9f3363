//! Maven: `pom.xml`.

use super::prelude::*;

const MANIFEST: &str = "pom.xml";

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    label: "maven",
    languages: &[Language::Java, Language::Kotlin, Language::Groovy, Language::Scala],
    manifests: &[MANIFEST],
    probes: &["mvnw"],
    programs: &["mvn", "mvnw"],
    options: Options {
        alone: &[
            "-B",
            "--batch-mode",
            "-V",
            "--show-version",
            "-ntp",
            "--no-transfer-progress",
            "-e",
            "--errors",
            "-fae",
            "clean",
            "--file",
            "pom.xml",
        ],
        with_value: &[],
    },
    read,
    ..Ecosystem::BASE
};

/// By artifact, or by group.
const DEPENDENCIES: Meanings = &[
    (
        Aspect::Backend,
        "Spring Boot",
        &["spring-boot-starter-web", "spring-boot-starter-webmvc", "spring-boot-starter-webflux"],
    ),
    (Aspect::Backend, "Quarkus", &["io.quarkus"]),
    (Aspect::Backend, "Micronaut", &["io.micronaut"]),
    (Aspect::Database, "PostgreSQL", &["postgresql"]),
    (Aspect::Database, "MySQL", &["mysql-connector-j", "mysql-connector-java"]),
    (Aspect::Database, "H2", &["h2"]),
    (Aspect::Database, "MongoDB", &["spring-boot-starter-data-mongodb"]),
    (Aspect::Connection, "Spring Data JPA", &["spring-boot-starter-data-jpa"]),
    (Aspect::Connection, "MyBatis", &["mybatis-spring-boot-starter"]),
];

fn read(folder: Folder) -> Option<Project> {
    let mut project = Project::new(folder, MANIFEST);
    let pom = folder.parsed(MANIFEST);
    // A `${property}` may be set by a parent or on the command line.
    let is_literal = |text: &&str| !text.contains("${");
    project.identity = Identity::from_fields(&|key| {
        let value = match key {
            "name" => &pom["artifactId"],
            "license" => &pom["licenses"]["license"]["name"],
            key => &pom[key],
        };
        value.text().filter(is_literal)
    });
    project.language = Some(if folder.text_or_empty(MANIFEST).contains("kotlin-maven-plugin") {
        Language::Kotlin
    } else {
        Language::Java
    });
    // Scala's tests are not run by Surefire.
    project.has_test_plugin = folder.has_file_ending(".scala");
    project.state(Aspect::PackageManager, "Maven");
    project.state(Aspect::Build, "Maven");
    let properties = &pom["properties"];
    project.state_runtime(
        "Java",
        properties["java.version"].or(&properties["maven.compiler.release"]).text().filter(is_literal),
    );
    let mut names = Vec::new();
    for dependency in pom["dependencies"].all("dependency") {
        if !matches!(dependency["scope"].text(), Some("test" | "provided"))
            && !dependency["optional"].is("true")
        {
            names.extend([dependency["artifactId"].text_or_empty(), dependency["groupId"].text_or_empty()]);
        }
    }
    project.state_meanings(DEPENDENCIES, &names);
    // Modules have modules of their own, and profiles add more.
    if pom.has("modules") {
        project.members = Members::AllBelow;
        project.state(Aspect::MonorepoTool, "Maven modules");
    }

    let root = folder.root();
    let maven = if root.has("mvnw") { "./mvnw" } else { "mvn" };
    let module = match folder.path_from_root() {
        "" => String::new(),
        path if shell::is_plain(path) => format!(" -pl {path} -am"),
        _ => return Some(project),
    };
    project.offer(Build, &format!("{maven}{module} package -DskipTests")).run_in(root);
    let test = project.offer(Test, &format!("{maven}{module} test")).run_in(root);
    if !folder.is_member() {
        test.also_written_after(maven, &["verify"]).also_written(&["mvn test", "mvn verify"]);
    }
    if folder.text_or_empty(MANIFEST).contains("<artifactId>spring-boot-maven-plugin<")
        && !pom.has("modules")
        && !folder.is_member()
    {
        project.offer(Dev, &[maven, " spring-boot:run"].concat());
    }
    Some(project)
}
