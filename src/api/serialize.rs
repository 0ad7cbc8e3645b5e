//! `serde` for puzzles. Loading goes through the constructors, so it checks what they check.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::build::Ball;
use crate::puzzle::{Puzzle, PuzzleKind};

/// The stored form. Users' files hold it, so its names and its order never change.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Puzzle", rename_all = "lowercase", deny_unknown_fields)]
enum Stored {
    Tornado { grid: Vec<Vec<u64>> },
    Fireball { size: usize, steps: u64, balls: Vec<Ball> },
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = match self.kind() {
            PuzzleKind::Tornado => Stored::Tornado { grid: self.grid().unwrap_or_default() },
            PuzzleKind::Fireball => Stored::Fireball {
                size: self.size(),
                steps: self.steps().unwrap_or_default(),
                balls: self.balls().unwrap_or_default(),
            },
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let built = match Stored::deserialize(deserializer)? {
            Stored::Tornado { grid } => Self::tornado(&grid),
            Stored::Fireball { size, steps, balls } => Self::fireball(size, steps, &balls),
        };
        built.map_err(D::Error::custom)
    }
}

impl Serialize for PuzzleKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for PuzzleKind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
