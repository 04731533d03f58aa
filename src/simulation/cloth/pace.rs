//! Shortens a cloth's sub-steps while it is under strain.
//!
//! With one iteration in a sub-step of `h`, a link between masses `m` is a spring of stiffness `m / h²`, however stiff
//! the fabric. A finer mesh has lighter vertices and more links in a row, so no one `h` suits every mesh and load. But
//! the strain that a link takes back in a sub-step is just what that spring adds to the fabric's own. So the worst of
//! those sets the *haste*, by which the rate of sub-steps is multiplied:
//!
//! ```text
//! haste ≥ ((strain + room) / MAX_STRAIN)^STEEPNESS
//! ```
//!
//! The *room* is for a jerk that comes faster than the haste can follow.
//!
//! Stiffening a stretched spring adds to its energy, so a haste that rose and fell with a bounce would drive it. It
//! rises at once, but falls only as far as the peak of a whole bounce allows.

use crate::base::Image;
use crate::math::Real;

/// More would pass a tenth before the haste has risen, and less costs time.
const MAX_STRAIN: f32 = 0.08;
/// With less, the greatest loads would stretch far past `MAX_STRAIN`. With more, any ripple costs the greatest haste.
const STEEPNESS: f32 = 16.0;
/// The room at a ridge, or where vertices can part by `FAST_TRAVEL` of an edge's length in a sub-step. Below that it goes
/// with the square of their speed, as the loads do.
const MAX_ROOM: f32 = 0.5 * MAX_STRAIN;
const FAST_TRAVEL: f32 = 0.4;
/// A slow cloth under a light load needs no room, and can go this much further before it pays for twice the sub-steps.
const LEEWAY: f32 = 0.015;
/// The share of an edge's length by which a ridge may near the cloth in a sub-step. It strikes single vertices, and
/// their edges take all of that as strain.
const MAX_STRIKE: f32 = 0.1;
/// The least and the most by which the haste changes at once. Each change costs about a sub-step, and a large one
/// throws what is strained.
const NOTCH: [f32; 2] = [1.1, 2.0];
/// Seconds in which a peak is sought. A cloth bounces on its own stretch faster than this; more would keep the cost up.
const BOUNCE_SECONDS: f32 = 0.1;
/// A strain that asks for this haste at a ridge is a jam, in which friction grows with the pull, so ridges lose theirs.
const JAM_HASTE: f32 = 8.0;
/// They have it back after this many seconds.
const SLIP_SECONDS: f32 = 0.02;
/// A strain that the greatest haste has not lessened in this many seconds is imposed, and is then tolerated.
const IMPOSED_SECONDS: f32 = 0.05;
/// It is for about this long after it has gone, so through a cycle of animation.
const MEMORY_SECONDS: f32 = 2.0;

/// What a cloth is in for, until the next search. Speeds are in lengths of an edge for each second.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// The most at which its vertices move past each other, a curve or the air.
    pub speed: f32,
    /// The same for ridges, if any is within reach. An edge that tips over one is a lever, and jerks at any speed.
    pub ridge_speed: Option<f32>,
    /// It pushes back on a body, so a strain that lasts is a weight, and is not imposed.
    pub is_laden: bool,
}

/// The sub-steps in a round: with no haste, and at most.
#[derive(Clone, Copy)]
pub(super) struct Counts {
    pub least: f32,
    pub most: f32,
}

#[derive(Clone, Copy, Image)]
pub(super) struct Pace {
    haste: f32,
    /// The share of their friction that ridges have.
    pub grip: f32,
    /// These three are as of the last outlook.
    room: f32,
    least_haste: f32,
    is_laden: bool,
    /// The greatest strain since the haste was last set, and the seconds since.
    peak: f32,
    held_seconds: f32,
    /// It was set by a rise.
    pub has_risen: bool,
    /// Seconds for which the greatest haste has not been enough.
    overrun_seconds: f32,
    /// Stands for `MAX_STRAIN`. It is more if no haste helps, as when pins are too far apart.
    tolerance: f32,
}

impl Pace {
    pub const EASY: Self = Self {
        haste: 1.0,
        grip: 1.0,
        room: 0.0,
        least_haste: 1.0,
        is_laden: false,
        peak: 0.0,
        held_seconds: 0.0,
        has_risen: false,
        overrun_seconds: 0.0,
        tolerance: MAX_STRAIN,
    };

    pub fn haste(&self) -> f32 {
        self.haste
    }

    /// For a cloth that was loaded.
    pub fn resume(&mut self, haste: f32) {
        self.haste = haste;
    }

    /// The sub-steps that a round should have.
    pub fn count(&self, counts: Counts) -> f32 {
        (self.haste * counts.least).round().fmin(counts.most)
    }

    /// `seconds` is the length of a sub-step with no haste.
    pub fn expect(&mut self, Outlook { speed, ridge_speed, is_laden }: Outlook, seconds: f32) {
        self.room = MAX_ROOM * ridge_speed.map_or((speed * seconds / FAST_TRAVEL).squared().fmin(1.0), |_| 1.0);
        self.least_haste = ridge_speed.map_or(1.0, |speed| (speed * seconds / MAX_STRIKE).clamp(1.0, JAM_HASTE));
        (self.haste, self.is_laden) = (self.haste.fmax(self.least_haste), is_laden);
    }

    /// After a sub-step of `seconds`, in which nothing took back more than `strain`.
    pub fn follow(&mut self, strain: f32, counts: Counts, seconds: f32) {
        let (count, needed) = (
            self.count(counts),
            libm::powf(((strain + self.room - self.leeway()) / self.tolerance).fmax(0.0), STEEPNESS),
        );
        self.grip = if needed > JAM_HASTE { 0.0 } else { (self.grip + seconds / SLIP_SECONDS).fmin(1.0) };
        (self.peak, self.held_seconds) = (self.peak.fmax(strain), self.held_seconds + seconds);
        self.tolerate(strain, count == counts.most, seconds);
        if needed * counts.least > count && count < counts.most {
            let more = (needed * counts.least).clamp(count * NOTCH[0], count * NOTCH[1]).ceil();
            self.set_haste(more.fmin(counts.most) / counts.least, true);
        } else if self.held_seconds > BOUNCE_SECONDS {
            // With `1 / r` of the sub-steps a strain `x` settles at `r² x`, and first swings on to `(2 r² - 1) x`.
            let ratio =
                (0.5 + 0.5 * (self.tolerance - self.room + self.leeway()) / self.peak).sqrt().clamp(1.0, NOTCH[1]);
            self.set_haste(((count / ratio).ceil() / counts.least).fmax(self.least_haste), false);
        }
    }

    fn leeway(&self) -> f32 {
        if self.haste < 2.0 { LEEWAY * (1.0 - self.room / MAX_ROOM) } else { 0.0 }
    }

    fn set_haste(&mut self, haste: f32, has_risen: bool) {
        (self.haste, self.has_risen, self.peak, self.held_seconds) = (haste, has_risen, 0.0, 0.0);
    }

    /// An imposed strain does not grow as the haste falls, so a tolerance of several times it lets that fall all the way.
    fn tolerate(&mut self, strain: f32, is_at_most: bool, seconds: f32) {
        let is_overrun = is_at_most && strain > self.tolerance && !self.is_laden;
        self.overrun_seconds = if is_overrun { self.overrun_seconds + seconds } else { 0.0 };
        let (enough, faded) = (4.0 * strain + self.room, self.tolerance * (1.0 - seconds / MEMORY_SECONDS));
        let kept = if self.overrun_seconds > IMPOSED_SECONDS { enough } else { enough.fmin(self.tolerance) };
        self.tolerance = kept.fmax(faded).fmax(MAX_STRAIN);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COUNTS: Counts = Counts { least: 4.0, most: 64.0 };

    /// The sub-steps in each round of a second, with the strain that a haste leaves.
    fn run(pace: &mut Pace, strain: impl Fn(f32) -> f32) -> Vec<f32> {
        let mut take_round = |_| {
            let count = pace.count(COUNTS);
            for _ in 0..count as u32 {
                pace.follow(strain(pace.count(COUNTS) / COUNTS.least), COUNTS, 1.0 / (240.0 * count));
            }
            count
        };
        (0..240).map(&mut take_round).collect()
    }

    #[test]
    fn a_steady_load_gets_a_steady_haste_that_goes_with_it() {
        for load in [0.09, 0.2, 1.0, 10.0] {
            let mut pace = Pace::EASY;
            let counts = run(&mut pace, |haste| load / (haste * haste));
            assert!(counts[120..].iter().all(|&count| count == counts[120]), "{counts:?}");
            assert!((0.04..0.1).contains(&(load * (COUNTS.least / counts[120]).powi(2))), "{counts:?}");
            assert_eq!(run(&mut pace, |_| 0.0)[120], COUNTS.least);
        }
    }

    #[test]
    fn a_strain_that_no_haste_lessens_soon_costs_nothing() {
        let mut pace = Pace::EASY;
        assert!(run(&mut pace, |_| 0.3)[220..].iter().all(|&count| count == COUNTS.least));
        (0..6).for_each(|_| _ = run(&mut pace, |_| 0.0));
        assert_eq!(pace.tolerance, MAX_STRAIN);
    }
}
