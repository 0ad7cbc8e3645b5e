use super::pretend::{acting, diagnose};
use crate::hunt::cases;
use crate::hunt::diagnosis::Suspect;
use crate::puzzle::tornado::Tornado;

const WRONG_WALKS: [&str; 6] = [
    "spiral-mirrored",
    "walk-ends-early",
    "walk-starts-off-centre",
    "wrong-first-heading",
    "wrong-leg-lengths",
    "cells-not-scattered",
];

#[test]
fn every_wrong_walk_is_told_from_the_others() {
    let stock = cases::stock::<Tornado>();
    let mut suspects = Suspect::<Tornado>::all();
    suspects.retain(|suspect| WRONG_WALKS.contains(&suspect.mistake.name));
    assert!(suspects.len() > WRONG_WALKS.len());
    for suspect in suspects {
        let variant = suspect.variant;
        let named = diagnose(&stock, &|puzzle| acting(&[variant], puzzle)).unwrap();
        let [only] = &named[..] else { panic!("{variant:?}: {named:?}") };
        let truth = suspect.named().in_brief();
        assert!(
            only.in_brief() == truth || only.lookalikes.contains(&truth),
            "{variant:?}: {only}"
        );
    }
}
