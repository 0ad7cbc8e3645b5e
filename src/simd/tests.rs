//! Holds each operation of each back end to plain code on single numbers.

use std::io::Write;

use super::{BACKEND_NAMES, Backend, BackendError, Element, FixedLanes, Streams};
use super::{MOST_U32_LANES, Portable, Task, U32Lanes, Vectors};
use crate::rng::CaseRng;

const ROUNDS: u64 = 100;
/// Where signs flip, halves carry, and `f32` stops being exact.
const EDGES: [u32; 10] =
    [0, 1, 0x7fff, 0x8000, 0xffff, 0x1_0000, 0xff_ffff, 0x7fff_ffff, 0x8000_0000, u32::MAX];

/// Numbers of every length, a quarter of them from [`EDGES`].
fn numbers(rng: &mut CaseRng, count: usize) -> Vec<u32> {
    let number = |_| match rng.below(4) {
        0 => EDGES[rng.below(EDGES.len() as u64) as usize],
        1 => rng.below(1 << 32) as u32 >> rng.below(32),
        _ => rng.below(1 << 32) as u32,
    };
    (0..count).map(number).collect()
}

/// Runs the task that `check` makes with many seeds on every back end. Sixteen plain lanes run it
/// too, so that it is itself tried at that width on a CPU without AVX-512.
fn on_every_back_end<T: Task<Output = ()>>(check: impl Fn(CaseRng) -> T) {
    let rngs = || (0..ROUNDS).map(|round| CaseRng::new(0, 0, round));
    for backend in Backend::available() {
        // A failing test shows what it printed.
        println!("on {}", backend.name());
        rngs().for_each(|rng| backend.run(check(rng)));
    }
    println!("in sixteen plain lanes");
    rngs().for_each(|rng| check(rng).run(Portable::<16>));
}

fn lanes<V: Vectors>(vector: V::U32Lanes) -> Vec<u32> {
    let mut lanes = vec![0; V::U32_LANES];
    vector.store(&mut lanes);
    lanes
}

fn halves(number: u32) -> [u32; 2] {
    [number & 0xffff, number >> 16]
}

fn in_pairs(a: u32, b: u32, plain: fn(u32, u32) -> u32) -> u32 {
    let [low, high] = [0, 1].map(|half| plain(halves(a)[half], halves(b)[half]) & 0xffff);
    high << 16 | low
}

/// A name, an operation, the bits that its operands may have, and what it does to one lane.
type Operation<L> = (&'static str, fn(L, L) -> L, u32, fn(u32, u32) -> u32);

struct Arithmetic(CaseRng);

impl Task for Arithmetic {
    type Output = ();

    fn run<V: Vectors>(mut self, vectors: V) {
        const ANY: u32 = u32::MAX;
        let operations: &[Operation<V::U32Lanes>] = &[
            ("add", U32Lanes::add, ANY, u32::wrapping_add),
            ("sub", U32Lanes::sub, ANY, u32::wrapping_sub),
            ("mul", U32Lanes::mul, ANY, u32::wrapping_mul),
            ("and", U32Lanes::and, ANY, |a, b| a & b),
            ("or", U32Lanes::or, ANY, |a, b| a | b),
            ("xor", U32Lanes::xor, ANY, |a, b| a ^ b),
            ("min", U32Lanes::min, ANY, Ord::min),
            ("max", U32Lanes::max, ANY, Ord::max),
            ("add_pairs", U32Lanes::add_pairs, ANY, |a, b| in_pairs(a, b, u32::wrapping_add)),
            ("sub_pairs", U32Lanes::sub_pairs, ANY, |a, b| in_pairs(a, b, u32::wrapping_sub)),
            ("mul_pairs", U32Lanes::mul_pairs, ANY, |a, b| in_pairs(a, b, u32::wrapping_mul)),
            ("min_pairs", U32Lanes::min_pairs, ANY, |a, b| in_pairs(a, b, Ord::min)),
            ("mul_high_pairs", U32Lanes::mul_high_pairs, ANY, |a, b| {
                in_pairs(a, b, |a, b| a * b / 0x1_0000)
            }),
            ("dot_pairs", U32Lanes::dot_pairs, 0x7fff_7fff, |a, b| {
                halves(a)[0] * halves(b)[0] + halves(a)[1] * halves(b)[1]
            }),
        ];
        let mut draw = |bits: u32| -> Vec<u32> {
            numbers(&mut self.0, V::U32_LANES).iter().map(|number| number & bits).collect()
        };
        let check = |name: &str, found: V::U32Lanes, plain: &dyn Fn(usize) -> u32| {
            assert_eq!(lanes::<V>(found), Vec::from_iter((0..V::U32_LANES).map(plain)), "{name}");
        };

        for &(name, operation, bits, plain) in operations {
            let [a, b] = [bits; 2].map(&mut draw);
            check(name, operation(vectors.load(&a), vectors.load(&b)), &|at| plain(a[at], b[at]));
        }

        let [a, b, c] = [ANY; 3].map(&mut draw);
        let vector = vectors.load(&a);
        check("splat", vectors.splat(a[0]), &|_| a[0]);
        check("splat_pairs", vectors.splat_pairs(a[0] as u16), &|_| halves(a[0])[0] * 0x1_0001);
        check("select", vector.select(vectors.load(&b), vectors.load(&c)), &|at| {
            if a[at] >= 1 << 31 { b[at] } else { c[at] }
        });
        for bits in 0..32 {
            check("shl", vector.shl(bits), &|at| a[at] << bits);
            check("shr", vector.shr(bits), &|at| a[at] >> bits);
        }
        for bits in 1..32 {
            check("rotate_left", vector.rotate_left(bits), &|at| a[at].rotate_left(bits));
        }

        let dividends = draw(0xff_ffff);
        for bits in [0xf, 0xfff, 0xff_ffff] {
            let divisors: Vec<u32> = draw(bits).iter().map(|&divisor| divisor.max(1)).collect();
            let quotients = vectors.load(&dividends).div(vectors.load(&divisors));
            check("div", quotients, &|at| dividends[at] / divisors[at]);
        }

        for bits in [1, 0x7fff_ffff] {
            let [a, b] = [bits; 2].map(&mut draw);
            let expected: u32 = (0..V::U32_LANES).map(|at| u32::from(a[at] > b[at]) << at).sum();
            assert_eq!(vectors.load(&a).greater(vectors.load(&b)), expected, "greater");
        }

        let keep = draw((1 << V::U32_LANES) - 1)[0];
        let kept = (0..V::U32_LANES).filter(|at| keep >> at & 1 == 1).map(|at| a[at]);
        assert!(lanes::<V>(vector.compress(keep)).starts_with(&Vec::from_iter(kept)), "compress");
    }
}

#[test]
fn arithmetic_on_a_register_is_that_on_each_lane() {
    on_every_back_end(Arithmetic);
}

/// Clears each byte that is even, which is about half of them.
fn with_some_zero_bytes(number: u32) -> u32 {
    u32::from_le_bytes(number.to_le_bytes().map(|byte| byte * (byte % 2)))
}

struct LoadsAndStores(CaseRng);

impl Task for LoadsAndStores {
    type Output = ();

    /// Each store gets a slice that is one value too long, and must leave that value as it was.
    fn run<V: Vectors>(mut self, vectors: V) {
        const UNTOUCHED: u16 = 0x5a5a;
        let count = V::U32_LANES;
        assert!(count <= MOST_U32_LANES);
        let rows: [Vec<u32>; 16] = std::array::from_fn(|_| numbers(&mut self.0, count));
        let loaded = rows.each_ref().map(|row| vectors.load(row));

        let mut stored = vec![UNTOUCHED.into(); count + 1];
        loaded[0].store(&mut stored);
        assert_eq!(stored, [&rows[0][..], &[UNTOUCHED.into()]].concat(), "store");

        let join = |lane: usize| u64::from(rows[1][lane]) << 32 | u64::from(rows[0][lane]);
        let joined: Vec<u64> = (0..count).map(join).chain([UNTOUCHED.into()]).collect();
        let mut stored = vec![UNTOUCHED.into(); count + 1];
        loaded[0].store_halves(loaded[1], &mut stored);
        assert_eq!(stored, joined, "store_halves");
        let (low, high) = vectors.load_halves(&joined);
        assert_eq!([lanes::<V>(low), lanes::<V>(high)], rows[..2], "load_halves");

        let pairs = rows[0].iter().flat_map(|&lane| halves(lane)).map(|half| half as u16);
        assert_eq!(lanes::<V>(vectors.load_pairs(&Vec::from_iter(pairs))), rows[0], "load_pairs");

        let fronts: Vec<u32> = rows[0].iter().map(|&lane| with_some_zero_bytes(lane)).collect();
        let backs: Vec<u32> = rows[1].iter().map(|lane| lane | 0x0101_0101).collect();
        let in_turn = fronts.iter().zip(&backs).flat_map(|(&front, &back)| {
            [halves(front)[0], halves(back)[0], halves(front)[1], halves(back)[1]]
        });
        let mut digits: Vec<u8> = in_turn.flat_map(|half| (half as u16).to_le_bytes()).collect();
        digits.retain(|&byte| byte != 0);
        let mut stored = vec![UNTOUCHED as u8; 8 * count + 1];
        let len = vectors.load(&fronts).store_digits(vectors.load(&backs), &mut stored);
        assert_eq!(stored[..len], digits, "store_digits");
        assert_eq!(stored[8 * count], UNTOUCHED as u8, "store_digits");

        let by_lane = (0..count).flat_map(|lane| rows.iter().map(move |row| row[lane]));
        let expected = by_lane.flat_map(u32::to_le_bytes).chain([UNTOUCHED as u8]);
        let mut stored = vec![UNTOUCHED as u8; 64 * count + 1];
        vectors.store_transposed(loaded, &mut stored);
        assert_eq!(stored, Vec::from_iter(expected), "store_transposed");
    }
}

#[test]
fn loads_and_stores_put_each_lane_in_its_place() {
    on_every_back_end(LoadsAndStores);
}

struct Fixed(CaseRng);

impl Task for Fixed {
    type Output = ();

    fn run<V: Vectors>(mut self, vectors: V) {
        self.check::<V, u16>(vectors, |exact| exact.clamp(0, 0xffff) as u32);
        self.check::<V, u32>(vectors, |exact| exact as u32);
    }
}

impl Fixed {
    /// `fit` gives what a lane holds after a sum or a difference.
    fn check<V: Vectors, T: Element>(&mut self, vectors: V, fit: fn(i64) -> u32) {
        let at = self.0.below(9) as usize;
        let row = |_| numbers(&mut self.0, at + 8).into_iter().map(T::truncate).collect();
        let rows: Vec<Vec<T>> = (0..T::LANES).map(row).collect();
        let columns = T::transpose(vectors, &Streams::new(T::LANES, |lane| &rows[lane][..]), at);
        let value = |lane: usize, column: usize| -> u32 { rows[lane][at + column].into() };
        let check = |name: &str, found: T::Lanes<V>, plain: &dyn Fn(usize) -> u32| {
            let found: Vec<u32> = found.as_slice().iter().map(|&lane| lane.into()).collect();
            assert_eq!(found, Vec::from_iter((0..T::LANES).map(plain)), "{name}, u{}", T::BITS);
        };

        check("zero", T::zero(vectors), &|_| 0);
        for (index, &column) in columns.iter().enumerate() {
            check("transpose", column, &|lane| value(lane, index));
        }
        let [a, b, ..] = columns;
        check("add", a.add(b), &|lane| fit(i64::from(value(lane, 0)) + i64::from(value(lane, 1))));
        check("sub", a.sub(b), &|lane| fit(i64::from(value(lane, 0)) - i64::from(value(lane, 1))));
        let factor = rows[0][at + 2];
        let product = |lane| u64::from(value(lane, 0)) * u64::from(value(0, 2));
        check("mul_low", a.mul_low(factor), &|lane| (product(lane) % (1 << T::BITS)) as u32);
        check("mul_high", a.mul_high(factor), &|lane| (product(lane) >> T::BITS) as u32);
        for bits in 0..T::BITS {
            check("shr", a.shr(bits), &|lane| value(lane, 0) >> bits);
        }
    }
}

#[test]
fn fixed_lanes_transpose_and_compute_as_single_numbers_do() {
    on_every_back_end(Fixed);
}

#[test]
#[should_panic(expected = "shortest")]
fn no_stream_is_read_past_the_end_of_the_shortest() {
    let values = [0_u16; 20];
    Streams::new(2, |lane| &values[10 * lane..]).eight(0, 3);
}

#[test]
fn a_name_in_any_case_gives_its_back_end_or_says_that_the_cpu_lacks_it() {
    let available = Backend::available();
    for backend in &available {
        assert_eq!(backend.name().to_uppercase().parse(), Ok(*backend));
    }
    let mut skipped = BACKEND_NAMES.to_vec();
    skipped.retain(|&name| available.iter().all(|backend| backend.name() != name));
    for &name in &skipped {
        assert_eq!(name.parse::<Backend>(), Err(BackendError::Unavailable(name)));
    }
    assert_eq!("avx".parse::<Backend>(), Err(BackendError::Unknown("avx".into())));

    // This goes past the harness, which hides what a passing test prints.
    let note = format!("\nback ends skipped, as this CPU lacks them: {skipped:?}\n");
    std::io::stderr().write_all(note.as_bytes()).unwrap();
}
