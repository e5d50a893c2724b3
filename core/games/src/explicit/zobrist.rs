//! Zobrist hashing, with one hash for each symmetry of the board.
//!
//! A state's hash is the XOR of a random key for each stone, so a move changes it by a few XORs.
//! Keeping the hash of every rotated and reflected image as well costs little more, and the image
//! with the least hash is the *representative* of the orbit.

use stepcheck_board::{Bits, Point, Side, State, Transform};

/// One for each symmetry; the unused ones repeat the first.
pub type Hashes = [u64; 8];

pub struct Zobrist<B> {
    pub transforms: Vec<Transform<B>>,
    /// For an X stone, an O stone and a ko on each point.
    keys: [Vec<Hashes>; 3],
    /// For each turn and count of passes.
    phases: [[u64; 3]; 2],
}

impl<B: Bits> Zobrist<B> {
    pub fn new(transforms: Vec<Transform<B>>, points: Point) -> Self {
        Self::with_mask(transforms, points, u64::MAX)
    }

    /// A narrow mask makes collisions common, for tests.
    pub fn with_mask(transforms: Vec<Transform<B>>, points: Point, mask: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(1970);
        let keys = [(); 3].map(|()| {
            // Boards of up to 9x9 share their keys, so a stone's key does not depend on the size.
            let plain: Vec<u64> = (0..points.max(81)).map(|_| random.u64(..) & mask).collect();
            let image = |point, lane: usize| {
                transforms.get(lane).map_or(point, |transform| transform.point(point))
            };
            (0..points)
                .map(|point| std::array::from_fn(|lane| plain[usize::from(image(point, lane))]))
                .collect()
        });
        Self {
            keys,
            phases: [[(); 3]; 2].map(|row| row.map(|()| random.u64(..) & mask)),
            transforms,
        }
    }

    pub fn hashes(&self, state: &State<B>) -> Hashes {
        self.after([self.phases[0][0]; 8], &State::default(), state)
    }

    /// The hashes of `next`, from those of `state`.
    #[inline]
    pub fn after(&self, hashes: Hashes, state: &State<B>, next: &State<B>) -> Hashes {
        let phase = |state: &State<B>| self.phases[state.turn as usize][usize::from(state.passes)];
        let turned = phase(state) ^ phase(next);
        let mut hashes = hashes.map(|hash| hash ^ turned);
        let mut toggle = |kind: usize, point: Point| {
            hashes
                .iter_mut()
                .zip(&self.keys[kind][usize::from(point)])
                .for_each(|(hash, key)| *hash ^= key);
        };
        for side in Side::BOTH {
            (state.of(side) ^ next.of(side))
                .points()
                .for_each(|point| toggle(side as usize, point));
        }
        state.ko.into_iter().chain(next.ko).for_each(|point| toggle(2, point));
        hashes
    }

    /// The representative and its hash. Should hashes tie, the images themselves are compared,
    /// so that an orbit has one representative whatever the keys are.
    #[inline]
    pub fn representative(&self, state: &State<B>, hashes: &Hashes) -> (State<B>, u64) {
        if self.transforms.len() == 1 {
            return (*state, hashes[0]);
        }
        let least = hashes.iter().fold(u64::MAX, |least, &hash| least.min(hash));
        let lanes =
            (0..8).fold(0u32, |lanes, lane| lanes | u32::from(hashes[lane] == least) << lane);
        let images = lanes.points().filter_map(|lane| self.transforms.get(usize::from(lane)));
        (images.map(|transform| transform.state(state)).min().unwrap_or(*state), least)
    }
}
