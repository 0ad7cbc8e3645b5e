//! The files of a legacy ICPC problem package, other than its listed cases.

use maud::{DOCTYPE, PreEscaped, html};

use super::layout::TextFile;
use crate::process::Limits;
use crate::puzzle::PuzzleKind;

const TIME_LIMIT_SECONDS: u64 = Limits::OFFICIAL.time.as_secs();
const MEMORY_LIMIT_MIB: u64 = Limits::OFFICIAL.memory_bytes >> 20;

const SETTINGS_PATH: &str = "problem.yaml";

/// Each puzzle's texts for a problem package.
struct Package {
    title: &'static str,
    uuid: &'static str,
    /// In LaTeX.
    statement: &'static str,
    sample: &'static str,
    sample_answer: u64,
    /// A C++ `main`, over the functions in `strict_reader.cpp`.
    validator: &'static str,
    /// A whole C++ program.
    solution: &'static str,
}

impl Package {
    fn of(kind: PuzzleKind) -> Self {
        match kind {
            PuzzleKind::Tornado => Self {
                title: "Tornado",
                uuid: "6f1d3c52-8a47-4b0e-9c35-000000020057",
                statement: include_str!("package/tornado/statement.tex"),
                sample: "3\n0 20 0\n150 0 0\n0 0 75\n",
                sample_answer: 241,
                validator: include_str!("package/tornado/validator.cpp"),
                solution: include_str!("package/tornado/solution.cpp"),
            },
            PuzzleKind::Fireball => Self {
                title: "Fireball",
                uuid: "b2e94a17-53cd-4f68-a1d0-000000020056",
                statement: include_str!("package/fireball/statement.tex"),
                sample: "5 3 1\n2 1 12 2 2\n2 4 9 6 6\n5 5 3 1 3\n",
                sample_answer: 19,
                validator: include_str!("package/fireball/validator.cpp"),
                solution: include_str!("package/fireball/solution.cpp"),
            },
        }
    }
}

pub fn support_files(kind: PuzzleKind) -> Vec<TextFile> {
    let package = Package::of(kind);
    let limits = format!("limits:\n  memory: {MEMORY_LIMIT_MIB}\n");
    let statement = format!("\\problemname{{{}}}\n\n{}", package.title, package.statement);
    let validator = [include_str!("package/strict_reader.cpp"), package.validator].join("\n");
    let files = [
        (SETTINGS_PATH, settings_without_limits(kind) + &limits),
        // DOMjudge takes the time limit and the statement only from these two files.
        ("domjudge-problem.ini", format!("timelimit = {TIME_LIMIT_SECONDS}\n")),
        ("problem.html", html_statement(&package)),
        ("problem_statement/problem.en.tex", statement),
        ("input_validators/validate.cpp", validator),
        ("submissions/accepted/solution.cpp", package.solution.into()),
    ];
    files.into_iter().map(|(path, text)| (path.into(), text)).collect()
}

pub fn is_sample(path: &str) -> bool {
    path.starts_with("data/sample/")
}

/// The built-in sample's input and its answer.
pub fn sample_files(kind: PuzzleKind) -> [TextFile; 2] {
    let package = Package::of(kind);
    [
        ("data/sample/sample.in".into(), package.sample.into()),
        ("data/sample/sample.ans".into(), format!("{}\n", package.sample_answer)),
    ]
}

/// Each support file as this release or an earlier one writes it.
pub fn support_files_of_any_release(kind: PuzzleKind) -> Vec<TextFile> {
    let mut files = support_files(kind);
    files.extend(sample_files(kind));
    files.push((SETTINGS_PATH.into(), settings_without_limits(kind)));
    files
}

fn settings_without_limits(kind: PuzzleKind) -> String {
    let Package { title, uuid, .. } = Package::of(kind);
    format!("name: {title}\nuuid: {uuid}\nsource: Baekjoon Online Judge {}\n", kind.number())
}

fn html_statement(package: &Package) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                title { (package.title) }
            }
            body style="max-width: 45em; margin: 2em auto; font-family: sans-serif; line-height: 1.4" {
                h1 { (package.title) }
                p { "Time limit: " (TIME_LIMIT_SECONDS) " s. Memory limit: " (MEMORY_LIMIT_MIB) " MB." }
                (PreEscaped(latex_to_html(package.statement)))
                h2 { "Sample input" }
                pre { (package.sample) }
                h2 { "Sample output" }
                pre { (package.sample_answer) }
            }
        }
    };
    page.into_string() + "\n"
}

/// Translates the few commands that the two statements use, so that each is written only once.
fn latex_to_html(latex: &str) -> String {
    const TRANSLATIONS: [(&str, &str); 12] = [
        ("\n\n\\begin{itemize}", "\n<ul>"),
        ("\\item ", "<li>"),
        ("\\end{itemize}", "</ul>"),
        ("\n\n\\section*{", "\n<h2>"),
        ("}\n", "</h2>\n<p>"),
        ("\n\n", "\n<p>"),
        ("\\times", "×"),
        ("\\le", "≤"),
        ("^\\circ", "°"),
        ("^2", "²"),
        ("\\%", "%"),
        ("$", ""),
    ];
    let start = format!("<p>{latex}");
    TRANSLATIONS.into_iter().fold(start, |text, (latex, html)| text.replace(latex, html))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_latex_is_left_in_the_html_statements() {
        for &kind in PuzzleKind::ALL {
            let html = latex_to_html(Package::of(kind).statement);
            assert!(!html.contains(['\\', '{', '}', '^', '$']), "{html}");
            assert!(html.contains("<h2>Input</h2>") && html.contains("N × N"), "{html}");
        }
    }

    #[test]
    fn the_samples_answers_are_right() {
        for &kind in PuzzleKind::ALL {
            let package = Package::of(kind);
            let sample = crate::parse(package.sample).unwrap();
            assert_eq!(crate::solve_with(&sample, crate::Kernel::Reference), package.sample_answer);
        }
    }
}
