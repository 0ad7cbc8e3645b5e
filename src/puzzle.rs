//! The list of puzzles, and a puzzle of any kind.

use std::fmt;
use std::str::FromStr;

use crate::kernel::{Kernel, Solution};
use crate::rules::{Dimensions, Field, Rules};
use crate::simd::Backend;

/// Defines the enums over all puzzles, and two macros that turn them back into a type:
/// `with_rules!(kind, P => …)` and `with_instance!(puzzle, instance => …)`.
macro_rules! register {
    ($dollar:tt $($(#[$about:meta])+ $module:ident::$name:ident,)+) => {
        /// One of the puzzles. It parses from its name or its Baekjoon number.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum PuzzleKind {
            $($(#[$about])+ $name,)+
        }

        impl PuzzleKind {
            pub(crate) const ALL: &[Self] = &[$(Self::$name),+];
        }

        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum Instance {
            $($name(crate::$module::$name),)+
        }

        $(impl Registered for crate::$module::$name {
            const KIND: PuzzleKind = PuzzleKind::$name;

            fn into_puzzle(self) -> Puzzle {
                Puzzle(Instance::$name(self))
            }

            fn inside(puzzle: &Puzzle) -> Option<&Self> {
                if let Instance::$name(instance) = &puzzle.0 { Some(instance) } else { None }
            }
        })+

        macro_rules! with_rules {
            ($dollar kind:expr, $dollar rules:ident => $dollar body:expr) => {
                match $dollar kind {
                    $(crate::puzzle::PuzzleKind::$name => {
                        type $dollar rules = crate::$module::$name;
                        $dollar body
                    })+
                }
            };
        }

        macro_rules! with_instance {
            ($dollar puzzle:expr, $dollar instance:ident => $dollar body:expr) => {
                match &$dollar puzzle.0 {
                    $(crate::puzzle::Instance::$name($dollar instance) => $dollar body,)+
                }
            };
        }

        pub(crate) use {with_instance, with_rules};
    };
}

register! { $
    /// Baekjoon 20057: a tornado spirals outward and scatters sand off the grid.
    tornado::Tornado,
    /// Baekjoon 20056: fireballs move on a wrapping grid, merge and split.
    fireball::Fireball,
}

/// Links a puzzle's own type with [`Puzzle`].
pub trait Registered: Rules {
    const KIND: PuzzleKind;
    fn into_puzzle(self) -> Puzzle;
    fn inside(puzzle: &Puzzle) -> Option<&Self>;
}

impl PuzzleKind {
    pub(crate) fn name(self) -> &'static str {
        with_rules!(self, P => P::NAME)
    }

    pub(crate) fn number(self) -> u32 {
        with_rules!(self, P => P::NUMBER)
    }

    pub(crate) fn header(self) -> &'static [Field] {
        with_rules!(self, P => P::HEADER)
    }

    pub(crate) fn lanes(self) -> usize {
        with_rules!(self, P => P::LANES)
    }

    pub(crate) fn work_unit(self) -> &'static str {
        with_rules!(self, P => P::WORK_UNIT)
    }

    pub(crate) fn bounds(self) -> Vec<&'static str> {
        with_rules!(self, P => P::BOUNDS.iter().map(|bound| bound.name).collect())
    }

    /// Each shape's name and description.
    pub(crate) fn shapes(self) -> Vec<(&'static str, &'static str)> {
        with_rules!(self, P => P::SHAPES.iter().map(|shape| (shape.name, shape.about)).collect())
    }
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A name that is no [`PuzzleKind`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct UnknownPuzzle(String);

impl FromStr for PuzzleKind {
    type Err = UnknownPuzzle;

    fn from_str(name: &str) -> Result<Self, UnknownPuzzle> {
        let kinds = Self::ALL.iter().copied();
        let named = |kind: &Self| {
            name.eq_ignore_ascii_case(kind.name()) || name.parse() == Ok(kind.number())
        };
        kinds.clone().find(named).ok_or_else(|| {
            let names: Vec<String> =
                kinds.map(|kind| format!("{kind} ({})", kind.number())).collect();
            UnknownPuzzle(names.join(" or "))
        })
    }
}

/// One puzzle, always within the supported limits. It displays as its official text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle(pub(crate) Instance);

impl Puzzle {
    /// Which puzzle this is.
    pub fn kind(&self) -> PuzzleKind {
        fn kind_of<P: Registered>(_: &P) -> PuzzleKind {
            P::KIND
        }
        with_instance!(self, instance => kind_of(instance))
    }

    pub(crate) fn dimensions(&self) -> Dimensions {
        with_instance!(self, instance => instance.dimensions())
    }

    pub(crate) fn footprint(&self) -> u64 {
        with_rules!(self.kind(), P => P::footprint(self.dimensions()))
    }

    pub(crate) fn bounds_reached(&self) -> Vec<&'static str> {
        fn reached<P: Rules>(instance: &P) -> Vec<&'static str> {
            P::BOUNDS
                .iter()
                .filter(|bound| (bound.is_reached_by)(instance))
                .map(|bound| bound.name)
                .collect()
        }
        with_instance!(self, instance => reached(instance))
    }

    /// The official text: single spaces, and LF after every line.
    pub(crate) fn text(&self) -> String {
        let header = self.dimensions().header();
        let width = with_rules!(self.kind(), P => P::body(&header).width);
        let values = with_instance!(self, instance => instance.values());
        let mut text = String::with_capacity(4 * values.len() + 32);
        push_line(&mut text, &header);
        values.chunks(width).for_each(|row| push_line(&mut text, row));
        text
    }
}

fn push_line(text: &mut String, numbers: &[impl itoa::Integer]) {
    let mut digits = itoa::Buffer::new();
    for &number in numbers {
        text.push_str(digits.format(number));
        text.push(' ');
    }
    text.pop();
    text.push('\n');
}

impl fmt::Display for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text())
    }
}

/// Solves puzzles of any kinds on this thread, together where that is faster.
pub fn solve_together(puzzles: &[&Puzzle], kernel: Kernel, backend: Backend) -> Vec<Solution> {
    let mut solutions = vec![Solution::default(); puzzles.len()];
    for &kind in PuzzleKind::ALL {
        with_rules!(kind, P => solve_kind::<P>(puzzles, kernel, backend, &mut solutions));
    }
    solutions
}

/// One puzzle's answer, from the fastest kernel.
pub fn answer(puzzle: &Puzzle) -> u64 {
    solve_together(&[puzzle], Kernel::Auto, Backend::chosen())[0].answer
}

fn solve_kind<P: Registered>(
    puzzles: &[&Puzzle],
    kernel: Kernel,
    backend: Backend,
    solutions: &mut [Solution],
) {
    let of_kind = puzzles
        .iter()
        .zip(solutions)
        .filter_map(|(puzzle, place)| Some((P::inside(puzzle)?, place)));
    let (instances, places): (Vec<&P>, Vec<&mut Solution>) = of_kind.unzip();
    let each_alone = |kernel: Kernel, solve: fn(&P) -> u64| {
        instances.iter().map(|instance| Solution::alone(kernel, || solve(instance))).collect()
    };
    let found: Vec<Solution> = match kernel {
        Kernel::Reference => each_alone(kernel, P::solve_reference),
        Kernel::Auto if P::simd_pays(backend) => P::solve_simd(&instances, backend),
        Kernel::Simd => P::solve_simd(&instances, backend),
        Kernel::Auto | Kernel::Scalar => each_alone(Kernel::Scalar, P::solve_scalar),
    };
    places.into_iter().zip(found).for_each(|(place, solution)| *place = solution);
}
