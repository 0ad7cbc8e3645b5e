use proptest::prelude::*;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::chacha::{ChaCha, STRIDE_BYTES};
use super::{CaseRng, Draw};
use crate::simd::Backend;
use crate::testing::seeded;

fn rand_chacha(key: [u32; 8], stream: u64) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::from_seed(bytemuck::cast(key.map(u32::to_le)));
    rng.set_stream(stream);
    rng
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_stream_is_that_of_rand_chacha_on_every_back_end(key: [u32; 8], stream: u64) {
        let mut expected = vec![0; 3 * STRIDE_BYTES];
        rand_chacha(key, stream).fill_bytes(&mut expected);
        for backend in Backend::available() {
            let mut bytes = vec![0; expected.len()];
            let mut ours = ChaCha::new(key, stream);
            bytes.chunks_mut(2 * STRIDE_BYTES).for_each(|strides| ours.fill(strides, backend));
            assert!(bytes == expected, "on {}", backend.name());
        }
    }

    #[test]
    fn fills_and_single_draws_take_the_stream_in_turn(
        seed: u64,
        domain: u32,
        number: u64,
        lens in prop::collection::vec(prop_oneof![0..20_usize, 1_000..1_040_usize, 0..4_000_usize], 8),
    ) {
        let mut ours = CaseRng::new(seed, domain, number);
        let mut theirs = rand_chacha([seed as u32, (seed >> 32) as u32, domain, 0, 0, 0, 0, 0], number);
        for len in lens {
            let (mut bytes, mut expected) = (vec![0_u8; len], vec![0; len.next_multiple_of(8)]);
            ours.fill(&mut bytes);
            theirs.fill_bytes(&mut expected);
            assert!(bytes == expected[..len]);
            assert_eq!(ours.below(1 << 63), theirs.next_u64() / 2);
        }
    }

    #[test]
    fn a_draw_splits_alike_in_halves(bits: u64, limit: u32, dropped in 0..32_u32) {
        for bits in [bits, u64::MAX, bits | 0xffff_ffff] {
            let (draw, limit): (Draw, _) = (bytemuck::cast(bits), limit >> dropped);
            let (whole, rest) = draw.split_in_halves(limit);
            assert_eq!((whole.into(), rest), draw.split(limit.into()));
        }
    }
}
