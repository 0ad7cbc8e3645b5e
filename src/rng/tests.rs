use bytemuck::Zeroable;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::chacha::{Keystream, STRIDE_BYTES};
use super::{CaseRng, Draw};
use crate::simd::{Backend, Portable, Task};

const STREAM: u64 = u64::MAX - 3;
/// The key that [`CaseRng::new`] makes from seed 9 and domain 1.
const KEY: [u8; 32] = {
    let mut key = [0; 32];
    key[0] = 9;
    key[8] = 1;
    key
};

fn rand_chacha_after(bytes: usize) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::from_seed(KEY);
    rng.set_stream(STREAM);
    rng.fill_bytes(&mut vec![0; bytes]);
    rng
}

fn scaled_below(limit: u16, count: usize, rng: &mut ChaCha8Rng) -> Vec<u16> {
    let mut bytes = vec![0; 2 * count];
    rng.fill_bytes(&mut bytes);
    let scale = |&pair| (u32::from(u16::from_le_bytes(pair)) * u32::from(limit) / 65_536) as u16;
    bytes.as_chunks().0.iter().map(scale).collect()
}

#[test]
fn the_vector_stream_is_that_of_rand_chacha_on_every_back_end() {
    fn keystream(values: &mut [u16]) -> Keystream<'_> {
        values.fill(0);
        Keystream { key: KEY, stream: STREAM, first_block: 5, limit: u16::MAX, values }
    }

    let mut values = vec![0; 3 * STRIDE_BYTES / 2];
    let expected = scaled_below(u16::MAX, values.len(), &mut rand_chacha_after(5 * 64));
    for backend in Backend::available() {
        backend.run(keystream(&mut values));
        assert!(values == expected, "on {}", backend.name());
    }
    keystream(&mut values).run(Portable::<16>);
    assert!(values == expected, "in sixteen plain lanes");
}

#[test]
fn a_fill_takes_up_the_stream_at_any_point_and_leaves_it_after_its_last_byte() {
    for backend in Backend::available() {
        for drawn_before in 0..10 {
            let mut ours = CaseRng::new(9, 1, STREAM);
            for _ in 0..drawn_before {
                ours.below(1);
            }
            let mut values = vec![0; 1_020 + 333 * drawn_before];
            ours.fill_below(1_001, &mut values, backend);

            let mut theirs = rand_chacha_after(8 * drawn_before);
            let case = format!("after {drawn_before} draws, on {}", backend.name());
            assert!(values == scaled_below(1_001, values.len(), &mut theirs), "{case}");
            assert_eq!(ours.below(1 << 63), theirs.next_u64() / 2, "{case}");
        }
    }
}

#[test]
fn draws_in_bulk_are_those_taken_singly() {
    let mut in_bulk = CaseRng::new(9, 1, STREAM);
    let mut singly = CaseRng::new(9, 1, STREAM);
    for count in [1, 0, 31, 32, 33, 1_000] {
        let mut draws = vec![Draw::zeroed(); count];
        in_bulk.fill_draws(&mut draws);
        for draw in draws {
            assert_eq!(draw.two_below(1 << 32, 1 << 32), singly.two_below(1 << 32, 1 << 32));
        }
    }
}
