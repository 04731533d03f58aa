//! Lets the lanes solve many light bodies on one heavy one, such as crates on a barge, side by side.
//!
//! No two contacts of a batch may share a body, so those of such a *hub* would take a batch each. Once it has used up
//! its colours, its further contacts with far lighter bodies act on `BATCH` *proxies* instead, each with that share of
//! its mass. They set out from the hub's velocity, and it then takes their mean, which keeps the momentum and adds no
//! energy. This is Tonge, Benevolenski and Voroshilov's mass splitting (2012).

use super::group_link::{GroupLink, Role};
use super::slots::Slots;
use crate::base::{BodyIndex, CloneInPlace, Image};
use crate::math::Vec4;
use crate::math::lanes::BATCH;
use crate::simulation::world::COLOURS;

/// The least ratio of masses in a contact with a proxy. With less, its spring would be much softer than the hub's own.
const LEAST_RATIO: f32 = 2.0 * BATCH as f32;

pub(super) type InverseMass<'a> = &'a dyn Fn(BodyIndex) -> f32;

#[derive(CloneInPlace, Default, Image)]
pub(super) struct Hubs {
    /// Of each hub, ascending. The proxies follow the group's bodies, in the same order.
    slots: Vec<u32>,
    first_proxy: u32,
}

/// The side of a contact that has a hub, if a proxy could stand in for that.
fn side_of_hub(GroupLink { link, ends }: &GroupLink, inverse_mass: InverseMass) -> Option<usize> {
    if usize::from(link.colour) < COLOURS || !ends.iter().all(|end| end.is_movable()) {
        return None;
    }
    let inverse_masses = link.bodies.map(inverse_mass);
    (0..2).find(|&side| LEAST_RATIO * inverse_masses[side] <= inverse_masses[1 - side])
}

impl Hubs {
    /// Finds the hubs among the bodies, whose `slots` are given by their indices in the group. It adds the proxies to
    /// those, and has the `contacts` name them.
    pub fn split(&mut self, contacts: &mut [GroupLink], inverse_mass: InverseMass, slots: &mut Vec<u32>) {
        self.first_proxy = slots.len() as u32;
        self.slots.clear();
        self.slots.extend(
            contacts.iter().filter_map(|link| Some(slots[link.ends[side_of_hub(link, inverse_mass)?].0 as usize])),
        );
        if self.slots.is_empty() {
            return;
        }
        self.slots.sort_unstable();
        self.slots.dedup();
        slots.extend(self.first_proxy..self.first_proxy + self.proxy_count() as u32);
        for (turn, link) in contacts.iter_mut().filter(|link| usize::from(link.link.colour) == COLOURS).enumerate() {
            let Some(side) = side_of_hub(link, inverse_mass) else { continue };
            // A hub cannot take impulses itself while its proxies do.
            let hub_at = |side: usize| self.slots.binary_search(&slots[link.ends[side].0 as usize]).ok();
            if let (Some(hub), None) = (hub_at(side), hub_at(1 - side)) {
                link.ends[side] = Role(self.first_proxy + (hub * BATCH + turn % BATCH) as u32);
            }
        }
    }

    pub fn proxy_count(&self) -> usize {
        BATCH * self.slots.len()
    }

    /// The slot of the hub that a `slot` is a proxy of, or else that one itself.
    #[inline]
    pub fn resolve(&self, slot: u32) -> u32 {
        self.slots.get(slot.wrapping_sub(self.first_proxy) as usize / BATCH).copied().unwrap_or(slot)
    }

    fn each(&self) -> impl Iterator<Item = (usize, std::ops::Range<usize>)> {
        let firsts = (self.first_proxy as usize..).step_by(BATCH);
        self.slots.iter().zip(firsts).map(|(&hub, first)| (hub as usize, first..first + BATCH))
    }

    /// Makes the proxies as their hubs now are.
    pub fn spread(&self, Slots { moving, massive, .. }: &mut Slots) {
        for (hub, proxies) in self.each() {
            let (now, mut share) = (moving[hub], massive[hub]);
            let [diagonal, off] = &mut share.inverse_inertia;
            for quad in [&mut share.inverse_mass, diagonal, off] {
                quad[..3].iter_mut().for_each(|inverse| *inverse *= BATCH as f32);
            }
            moving[proxies.clone()].fill(now);
            massive[proxies].fill(share);
        }
    }

    /// Gives the hubs what their proxies have taken since.
    pub fn merge(&self, Slots { moving, .. }: &mut Slots) {
        for (hub, proxies) in self.each() {
            let velocity = |slot: usize| [moving[slot].linear_velocity, moving[slot].angular_velocity].map(Vec4::from);
            let was = velocity(hub);
            let gained = |part: usize| proxies.clone().map(|proxy| velocity(proxy)[part] - was[part]).sum::<Vec4>();
            let now = [0, 1].map(|part| (was[part] + gained(part) / BATCH as f32).into());
            [moving[hub].linear_velocity, moving[hub].angular_velocity] = now;
        }
    }
}
