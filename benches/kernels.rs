//! The library's stages on the largest official puzzles, each beside its floor.

use std::fs::File;
use std::io::{Read, Seek, Write};

use divan::Bencher;
use divan::counter::ItemsCount;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use wizard_shark::{Generator, Kernel, Puzzle, PuzzleKind};

const KINDS: [PuzzleKind; 2] = [PuzzleKind::Tornado, PuzzleKind::Fireball];
const KERNELS: [Kernel; 3] = [Kernel::Reference, Kernel::Scalar, Kernel::Simd];

fn main() {
    divan::main();
}

fn largest(kind: PuzzleKind) -> Generator {
    let generator = match kind {
        PuzzleKind::Tornado => Generator::new(kind).size(499..=499),
        _ => Generator::new(kind)
            .size(50..=50)
            .and_then(|generator| generator.balls(2_500..=2_500)?.steps(1_000..=1_000)),
    };
    generator.expect("these sizes are official")
}

fn batch(kind: PuzzleKind) -> Vec<Puzzle> {
    (1..=32).map(|case| largest(kind).generate(case)).collect()
}

/// The random bytes that one puzzle takes, from `rand_chacha`.
#[divan::bench(args = KINDS)]
fn bare_chacha8(bencher: Bencher<'_, '_>, kind: PuzzleKind) {
    let mut bytes = vec![0; if kind == PuzzleKind::Tornado { 2 * 499 * 499 } else { 16 * 2_500 }];
    bencher.bench_local(|| ChaCha8Rng::from_seed([0; 32]).fill_bytes(divan::black_box(&mut bytes)));
}

#[divan::bench(args = KINDS)]
fn generate(bencher: Bencher<'_, '_>, kind: PuzzleKind) {
    let generator = largest(kind);
    bencher.bench_local(|| drop(divan::black_box(generator.generate(1))));
}

/// One puzzle's text from the page cache, through a buffer of the parser's size.
#[divan::bench(args = KINDS)]
fn bare_read(bencher: Bencher<'_, '_>, kind: PuzzleKind) {
    let mut file: File = tempfile::tempfile().expect("a temporary file");
    file.write_all(largest(kind).generate(1).to_string().as_bytes()).expect("room for one puzzle");
    let mut buffer = vec![0; 64 << 10];
    bencher.bench_local(|| {
        file.rewind().expect("a file can seek");
        while file.read(&mut buffer).expect("the file is readable") > 0 {}
    });
}

#[divan::bench(args = KINDS)]
fn parse(bencher: Bencher<'_, '_>, kind: PuzzleKind) {
    let text = largest(kind).generate(1).to_string();
    bencher.bench_local(|| drop(divan::black_box(wizard_shark::parse(&text))));
}

#[divan::bench(args = KERNELS)]
fn solve_lone_tornado(bencher: Bencher<'_, '_>, kernel: Kernel) {
    solve_in_turn(bencher, PuzzleKind::Tornado, kernel);
}

#[divan::bench(args = KERNELS)]
fn solve_lone_fireball(bencher: Bencher<'_, '_>, kernel: Kernel) {
    solve_in_turn(bencher, PuzzleKind::Fireball, kernel);
}

fn solve_in_turn(bencher: Bencher<'_, '_>, kind: PuzzleKind, kernel: Kernel) {
    let puzzles = batch(kind);
    let mut puzzles = puzzles.iter().cycle();
    bencher.bench_local(|| puzzles.next().map(|puzzle| wizard_shark::solve_with(puzzle, kernel)));
}

/// Compare it with the `solve p50` that `shark run -j 1` prints for such puzzles.
#[divan::bench(args = KINDS)]
fn solve_32_parsed_on_one_thread(bencher: Bencher<'_, '_>, kind: PuzzleKind) {
    let parsed =
        |puzzle: Puzzle| wizard_shark::parse(puzzle.to_string()).expect("it was generated");
    let puzzles: Vec<Puzzle> = batch(kind).into_iter().map(parsed).collect();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("one thread starts");
    bencher
        .counter(ItemsCount::new(puzzles.len()))
        .bench_local(|| pool.install(|| wizard_shark::solve_batch(&puzzles)));
}
