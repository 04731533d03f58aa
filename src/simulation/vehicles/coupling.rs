//! Differentials and tracks, as friction between the mean speeds of two sets of wheels.

use super::four::{all, lanes_of, only};
use super::wheel::Wheel;
use crate::base::Image;
use crate::exchange::VehicleSetup;
use crate::math::{Real, Vec4};

/// What a coupling stands for.
#[derive(Clone, Copy, Debug, PartialEq, Image)]
pub(super) enum Part {
    Axle,
    Centre,
    /// Two neighbours on one track.
    Track,
    /// One track and the other.
    Sides,
}

#[derive(Clone, Copy, Debug, Image)]
pub(super) struct Coupling {
    pub part: Part,
    /// A bit for each wheel.
    sets: [u64; 2],
    /// One over the number in each.
    shares: [f32; 2],
    mass: f32,
    /// This step's: by how much the first set is to be faster, and the most force.
    pub lead: f32,
    pub most: f32,
    /// On the first set. The second has the opposite.
    pub force: f32,
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

impl Coupling {
    /// Replaces `couplings` by those that the wheels have.
    pub fn list(setup: &VehicleSetup, is_tracked: bool, wheels: &[Wheel], couplings: &mut Vec<Self>) {
        couplings.clear();
        let driven = || (0..wheels.len()).filter(|&at| wheels[at].build.drive_share > 0.0);
        let mut add = |part: Part, sets: [u64; 2]| couplings.extend(Self::new(part, sets, wheels));
        let halves = |members: &mut dyn Iterator<Item = usize>, axis: usize| {
            members.fold([0; 2], |mut sets: [u64; 2], at| {
                sets[usize::from(wheels[at].build.place[axis] > 0.0)] |= 1 << at;
                sets
            })
        };
        if is_tracked && driven().next().is_some() {
            let sides = halves(&mut (0..wheels.len()), 1);
            for side in sides {
                members(side).zip(members(side).skip(1)).for_each(|(a, b)| add(Part::Track, [1 << a, 1 << b]));
            }
            return add(Part::Sides, sides);
        }
        for at in driven().filter(|_| setup.def.axle_lock > 0.0) {
            let other = wheels[at].build.partner.map(usize::from);
            if let Some(other) = other.filter(|&other| other > at && wheels[other].build.drive_share > 0.0) {
                add(Part::Axle, [1 << at, 1 << other]);
            }
        }
        if setup.def.center_lock > 0.0 {
            add(Part::Centre, halves(&mut driven(), 0));
        }
    }

    fn new(part: Part, sets: [u64; 2], wheels: &[Wheel]) -> Option<Self> {
        let shares = sets.map(|set| (set.count_ones() as f32).recip());
        let response = |side: usize| {
            members(sets[side]).map(|at| shares[side] * shares[side] / wheels[at].build.rim_mass).sum::<f32>()
        };
        let mass = (response(0) + response(1)).recip();
        (!sets.contains(&0)).then_some(Self { part, sets, shares, mass, lead: 0.0, most: 0.0, force: 0.0 })
    }

    /// Each wheel, with its part of the coupling's force.
    #[inline]
    pub fn ends(&self) -> impl Iterator<Item = (usize, f32)> + use<> {
        let ([first, second], [more, less]) = (self.sets, self.shares);
        members(first).map(move |at| (at, more)).chain(members(second).map(move |at| (at, -less)))
    }

    /// The same for the four wheels of a `quad`.
    #[inline]
    pub fn weights(&self, quad: usize) -> Vec4 {
        let of = |side: usize| only(lanes_of(self.sets[side] >> (4 * quad)), all(self.shares[side]));
        of(0) - of(1)
    }

    /// The change of impulse that meets its aim, if the first set would be faster by `lead`.
    #[inline]
    pub fn solve(&mut self, lead: f32, seconds: f32) -> f32 {
        let force = (self.force + self.mass / seconds * (self.lead - lead)).fmax(-self.most).fmin(self.most);
        (force - std::mem::replace(&mut self.force, force)) * seconds
    }
}
