//! Says in the puzzle's words where a variant goes wrong.

use itertools::Itertools;

use super::merging::{CarriedSums, Divisor, MassRule, ParityRule, SpeedRule};
use super::moving::{Cell, DirectionEdit, right_step};
use super::variants::{MeetingRule, Variant};

pub fn detail(variant: Variant) -> Option<String> {
    Some(match variant {
        Variant::Directions(edit) => direction_edit(edit),
        Variant::Carried(sums, _) => carried(sums),
        Variant::Meeting(MeetingRule::OnlyPairsMerge) => "three or more balls do not merge".into(),
        Variant::Meeting(MeetingRule::OnlyCrowdsMerge) => "two balls do not merge".into(),
        Variant::Mass(MassRule::DividedBy(divisor)) => divided("masses", divisor),
        Variant::Speed(SpeedRule::DividedBy(divisor @ ..5)) => {
            divided("speeds", Divisor::Fixed(divisor))
        }
        Variant::Speed(SpeedRule::EachDivided) => {
            "each speed is divided before they are added".into()
        }
        Variant::Speed(SpeedRule::RoundedUp) => "the new speed is rounded up".into(),
        Variant::Speed(SpeedRule::RoundedToNearest { .. }) => {
            "the new speed is rounded to the nearest".into()
        }
        Variant::Parity(ParityRule::Mixed) => "the two sets of new directions are exchanged".into(),
        Variant::Parity(ParityRule::AllOdd) => "directions that are all even count as mixed".into(),
        Variant::Parity(ParityRule::Always) => "the new directions are always even".into(),
        Variant::Parity(ParityRule::Never) => "the new directions are always odd".into(),
        _ => return None,
    })
}

fn divided(what: &str, divisor: Divisor) -> String {
    match divisor {
        Divisor::Count => format!("the sum of the {what} is divided by the number of balls"),
        Divisor::Fixed(1) => format!("the sum of the {what} is not divided"),
        Divisor::Fixed(divisor) => format!("the sum of the {what} is divided by {divisor}"),
    }
}

fn carried(sums: CarriedSums) -> String {
    let names = [
        (sums.mass, "the mass"),
        (sums.speed, "the speed"),
        (sums.count, "the count"),
        (sums.parities.is_some(), "the odd and even directions"),
    ];
    let mut carried = names.into_iter().filter(|&(is_carried, _)| is_carried).map(|(_, name)| name);
    format!("a merge includes {} from earlier cells", carried.join(" and "))
}

fn direction_edit(edit: DirectionEdit) -> String {
    match edit {
        DirectionEdit::Goes { direction, step } => {
            format!("direction {direction} goes {}, not {}", way(step), way(right_step(direction)))
        }
        DirectionEdit::Exchanged(first, second) => {
            format!("directions {first} and {second} have each other's offsets")
        }
        DirectionEdit::Renumbered { first, clockwise } => format!(
            "direction 0 goes {} and the others follow {}",
            way(right_step(first)),
            if clockwise { "clockwise" } else { "anticlockwise" }
        ),
    }
}

fn way((down, right): Cell) -> &'static str {
    let ways = [
        ["up and left", "up", "up and right"],
        ["left", "nowhere", "right"],
        ["down and left", "down", "down and right"],
    ];
    ways[(down + 1) as usize][(right + 1) as usize]
}
