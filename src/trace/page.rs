//! The page: a recording, the player and a puzzle's script in one file that needs no network.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::recording::Recording;
use super::replay::{Cursor, Recorder, Replay};
use crate::puzzle::Puzzle;
use crate::support::printable::grouped;

const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
const STYLE: &str = include_str!("player.css");
const LIBRARIES: [&str; 3] =
    [include_str!("recording.js"), include_str!("elements.js"), include_str!("stage.js")];
const PLAYER: &str = include_str!("player.js");
const KEYS: [(&str, &str); 9] = [
    ("Space", "play or pause, or press the focused button"),
    ("← →", "one step"),
    ("Shift ← →", "ten steps"),
    ("PgUp PgDn", "a tenth of the way"),
    ("Home End", "first and last step"),
    ("N", "next change in the total"),
    ("+ −", "speed"),
    ("Z", "zoom"),
    ("Esc", "let go of the clicked cell"),
];

/// Runs the reference kernel through `steps`, and records them. Fails if no page can hold them.
pub fn record<R: Replay>(
    cursor: &mut Cursor<R>,
    steps: RangeInclusive<u64>,
    passed: &impl Fn(u64),
) -> Result<Recording> {
    let (first, last) = steps.into_inner();
    // Start a recording at step 0 even if it will be discarded, so that a puzzle too large for a
    // page is refused at once, before a long seek.
    let mut recording = Recording::default();
    let mut recorder = R::Recorder::start(cursor.replay(), &mut recording)?;
    ensure!(
        last - first <= R::Recorder::MAX_STEPS,
        "it has {} steps, and a page holds {}; choose fewer with --steps",
        grouped(last - first),
        grouped(R::Recorder::MAX_STEPS)
    );
    // A step's arithmetic needs the state before it.
    let first_recorded = first.saturating_sub(1);
    if first_recorded > 0 {
        cursor.seek(first_recorded, passed);
        recording = Recording::default();
        recorder = R::Recorder::start(cursor.replay(), &mut recording)?;
    }
    let mut totals = vec![cursor.replay().total()];
    while cursor.step() < last {
        cursor.seek(cursor.step() + 1, passed);
        recorder.record_step(cursor.replay(), &mut recording);
        totals.push(cursor.replay().total());
        recording.check()?;
    }
    // Most steps leave the total as it was, so only its changes are kept.
    let changes = totals.windows(2).zip(1..).filter(|(pair, _)| pair[0] != pair[1]);
    recording.push([totals[0]]);
    recording.push(changes.flat_map(|(pair, index)| [index, pair[1]]));
    recording.check()?;
    recording.state("stepCount", last - first_recorded);
    recording.state("firstIndex", first - first_recorded);
    recording.state("totalWord", R::TOTAL);
    // As text, since these can be past what JavaScript's numbers hold exactly.
    recording.state("firstStep", first_recorded.to_string());
    recording.state("lastStep", cursor.replay().last_step().to_string());
    Ok(recording)
}

/// The whole page. `name` says where the puzzle came from.
pub fn render<R: Replay>(
    puzzle: &Puzzle,
    name: &str,
    mut recording: Recording,
    answer: u64,
) -> String {
    recording.state("answer", answer.to_string());
    let kind = puzzle.kind();
    let header = puzzle.dimensions().header();
    let script = [&LIBRARIES[..], &[R::Recorder::SCRIPT, PLAYER]].concat().join("\n");
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (name) " · shark trace" }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header {
                    h1 { (kind) " " small { "Baekjoon " (kind.number()) } }
                    p {
                        strong #excerpt hidden {}
                        span #name { (name) }
                        @for (field, value) in kind.header().iter().zip(header) {
                            span { (field.name) " = " (grouped(value)) }
                        }
                    }
                }
                noscript { "The player needs JavaScript. The answer is " (answer) "." }
                main { (stage()) (panel()) }
                (controls())
                script #recording type="application/json" { (PreEscaped(recording.into_json())) }
                script type="module" { (PreEscaped(script)) }
            }
        }
    };
    page.into_string()
}

fn stage() -> Markup {
    html! {
        figure.card {
            canvas #stage role="img" aria-label="The grid at this step" {}
            figcaption #caption {}
        }
    }
}

fn panel() -> Markup {
    html! {
        aside {
            dl.tiles {
                div.card { dt { "Step" } dd { span #step {} " " small #last-step {} } }
                div.card { dt #total-label {} dd #total {} }
                div.card #verdict hidden { dt #answer-label { "Answer" } dd #answer {} }
            }
            section.card #explanation {}
            details.card #as-text {
                summary { "This step as text" }
                textarea #text readonly wrap="off" aria-label="This step as text" {}
            }
            details.card {
                summary { "Keys" }
                dl.keys {
                    @for (keys, effect) in KEYS {
                        dt { @for key in keys.split(' ') { kbd { (key) } } }
                        dd { (effect) }
                    }
                }
            }
        }
    }
}

fn controls() -> Markup {
    let button = |id: &str, label: &str, shape: &str| {
        html! {
            button id=(id) title=(label) aria-label=(label) {
                svg viewBox="0 0 16 16" { path d=(shape) {} }
            }
        }
    };
    html! {
        nav.card aria-label="Player" {
            div.buttons {
                (button("first", "First step", "M2 3h2v10H2zM9 3v10L4 8zM14 3v10L9 8z"))
                (button("back", "Step back", "M11 3h2v10h-2zM9 3v10L3 8z"))
                button #play { "Play" }
                (button("forward", "Step forward", "M3 3h2v10H3zM7 3v10l6-5z"))
                (button("last", "Last step", "M12 3h2v10h-2zM7 3v10l5-5zM2 3v10l5-5z"))
            }
            div.timeline {
                svg viewBox="0 0 1 1" preserveAspectRatio="none" { polygon #curve {} }
                input #slider type="range" min="0" value="0" aria-label="Step" autocomplete="off";
            }
            div.buttons {
                button #next-change {}
                button #zoom aria-pressed="false" { "Zoom" }
                select #speed aria-label="Speed" {}
            }
        }
    }
}
