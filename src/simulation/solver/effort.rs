//! Notices where springs are not good enough, and what is to be spent on that.
//!
//! A contact's spring is as stiff as the sub-steps can keep up with, so it gives by its load over its bodies' masses. A
//! body's *strain* is how many times too much that is for its size. Its contacts are then solved directly, or
//! its island takes more sub-steps, as `pile` decides: twice as many leave a quarter of the give. A mechanism that
//! whips about takes more too.

use super::softness::CONTACT_RATES;
use crate::base::Image;
use crate::exchange::Settings;
use crate::math::Real;
use crate::simulation::world::Body;
use bytemuck::{Pod, Zeroable};

/// An effort of `n` takes `2ⁿ` times the solver's `sub_steps`.
pub(crate) const MAX_EFFORT: usize = 3;
/// No effort makes more sub-steps than this.
const MAX_SUB_STEPS: u32 = 64;
/// What a contact may give by, as a share of a body's inner radius.
const GIVE_SHARE: f32 = 0.04;
/// Metres. Less than this is never asked for.
const LEAST_GIVE: f32 = 1e-4;
/// Metres. More than this is not allowed under a load that is `HEAVY` times as massive.
pub(super) const MOST_GIVE: f32 = 1.5e-3;
pub(super) const HEAVY: f32 = 4.0;
/// In a heap, where a little give shows least and costs most to prevent, it may be this many times that share, whatever
/// the load.
pub(super) const HEAPED_STRAIN: f32 = 4.0;
/// A lattice that takes more sub-steps does so to keep within half of that.
const LATTICE_STRAIN: f32 = 2.0;
/// Radians. The most that a mechanism's link should swing by in a sub-step.
const MOST_SWING: f32 = 0.35;
/// The same where joints form a loop. As two of its links come into line, they trade their speeds within a small part
/// of a turn, and a sub-step that strides over that can add energy.
const MOST_SWING_OF_LOOPS: f32 = MOST_SWING / 4.0;
/// The share of a strain that is remembered a step later. With less, a load that comes and goes changes the method each
/// time; with more, the dearer method outlasts its cause.
const MEMORY: f32 = 0.7;
/// A method is kept down to this share of the strain that calls for it, so that a steady load has a steady one.
pub(super) const RELEASE: f32 = 0.3;
/// The strains at which a low pile takes each effort, which leaves it one of 1.5 at most, and past which it is solved
/// directly.
const STIFFENED_STRAINS: [f32; MAX_EFFORT + 1] = [1.0, 6.0, 24.0, 64.0];
/// As `RELEASE`, for all but the first of those. With less, a pile would pay for its landing long afterwards.
const RELEASE_OF_STIFFENED: f32 = 0.7;
/// An island may take an effort while its weight is under the first over the effort's cost, plus the second for each
/// body that asks for it. So a whole heap is not made to pay for one body.
const AFFORDABLE: [u32; 2] = [4096, 8];

/// What a step finds out about a body.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Strains {
    /// Of its contacts, if it is in a stack and if it is in a heap.
    pub in_stack: f32,
    pub in_heap: f32,
    pub of_swing: f32,
    /// 1 if its contacts could not be solved directly.
    pub is_refused: u32,
}

/// What a body asks for.
#[derive(Clone, Copy, Default, Pod, Zeroable, Image)]
#[repr(C)]
pub(crate) struct Effort {
    /// In a stack, in a heap, and of what only more sub-steps relieve.
    strains: [f32; 3],
    /// In a stack, the effort that would relieve it, or `MAX_EFFORT + 1` if none would. In a heap, 1 if it is strained.
    grades: [u8; 2],
    pub asked: u16,
}

/// The number of ascending `bounds` that a `strain` is over, given the `last` such number. One that it was over counts
/// down to a share of it, which `releases` gives for the first bound and for the others.
#[inline]
fn grade(strain: f32, bounds: &[f32], last: u16, releases: [f32; 2]) -> u16 {
    let release = |index: u16| releases[usize::from(index > 0)];
    let is_over = |&(&bound, index): &(&f32, u16)| strain > if index < last { release(index) * bound } else { bound };
    bounds.iter().zip(0..).filter(is_over).count() as u16
}

impl Effort {
    #[inline]
    pub fn is_strained(&self, is_in_heap: bool) -> bool {
        self.grades[usize::from(is_in_heap)] > 0
    }

    /// The effort that its contacts need as springs, in a stack. It may be over `MAX_EFFORT`.
    #[inline]
    pub fn needed(&self) -> u8 {
        self.grades[0]
    }

    /// Whether an island would be granted the same effort with `other` in its place.
    #[inline]
    pub(super) fn asks_as(&self, other: &Self) -> bool {
        (self.asked, self.needed()) == (other.asked, other.needed())
    }

    #[inline]
    pub(super) fn after(self, found: Strains) -> Self {
        let of_lattice = found.in_heap * LATTICE_STRAIN * found.is_refused as f32;
        self.with([found.in_stack, found.in_heap, found.of_swing.fmax(of_lattice)], MEMORY)
    }

    #[inline]
    fn with(self, found: [f32; 3], memory: f32) -> Self {
        const MOST: [f32; 3] = [96.0, 32.0, 32.0];
        let strains = [0, 1, 2].map(|at| found[at].fmax(self.strains[at] * memory).fmin(MOST[at]));
        if strains[0].fmax(strains[2]) < RELEASE {
            return Self::default();
        }
        let in_stack = grade(strains[0], &STIFFENED_STRAINS, self.grades[0].into(), [RELEASE, RELEASE_OF_STIFFENED]);
        let grades = [in_stack as u8, grade(strains[1], &[1.0], self.grades[1].into(), [RELEASE; 2]) as u8];
        Self { strains, grades, asked: grade(strains[2], &[1.0, 4.0, 16.0], self.asked, [RELEASE; 2]) }
    }

    /// Foresees the strain on a `body` that is about to bear `count` times the weight of `load`. A spring would have
    /// sunk by the time that a step had shown it.
    pub fn foresee(&mut self, body: &Body, load: &Body, count: f32, settings: &Settings, step_seconds: f32) {
        let phase = std::f32::consts::TAU * CONTACT_RATES[0] * settings.sub_steps as f32 / step_seconds;
        let ratio = body.inverse_mass / load.inverse_mass;
        let give = count * (1.0 + ratio) * settings.gravity.length() / (phase * phase);
        let (by_size, by_load) =
            (give / allowed_give(body.thickness), if ratio > HEAVY { give / MOST_GIVE } else { 0.0 });
        *self = self.with([by_size.fmax(by_load), by_size / HEAPED_STRAIN, 0.0], 1.0);
    }
}

/// The effort of an island of `weight`, in which `askers[n]` bodies ask for an effort of `n + 1`.
pub(crate) fn grant(askers: &[u32; MAX_EFFORT], weight: u32) -> u8 {
    let mut count = 0;
    let is_granted = |&effort: &usize| {
        count += askers[effort - 1];
        count > 0 && weight <= (AFFORDABLE[0] >> effort) + AFFORDABLE[1].saturating_mul(count)
    };
    (1..=MAX_EFFORT).rev().find(is_granted).unwrap_or(0) as u8
}

pub(super) fn sub_steps(usual: u32, effort: u8) -> u32 {
    (usual << effort).min(MAX_SUB_STEPS.max(usual))
}

/// Metres. How far the contacts of a body of this inner radius may give.
#[inline]
pub(super) fn allowed_give(thickness: f32) -> f32 {
    (GIVE_SHARE * thickness).fmax(LEAST_GIVE)
}

/// The strain of a mechanism whose fastest link swings at `speed`.
pub(super) fn of_swing(speed: f32, has_loops: bool, settings: &Settings, step_seconds: f32) -> f32 {
    let most = if has_loops { MOST_SWING_OF_LOOPS } else { MOST_SWING };
    (speed * step_seconds / (settings.sub_steps as f32 * most)).squared()
}
