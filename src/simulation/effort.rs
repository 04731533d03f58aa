//! Extra sub-steps for small islands that bear heavy loads.
//!
//! A contact can be only as stiff as the sub-steps are short, so a tall tower would buckle and a light body would be
//! squashed under a heavy one. Each level of *effort* doubles an island's sub-steps, which makes it four times as
//! stiff. Large islands go without: they prop themselves up, and would cost the most.

use super::Simulation;
use super::links::Link;
use crate::math::SLOP;

pub(super) const EFFORTS: usize = 3;
/// Bodies plus links in the largest island that may have more sub-steps.
pub(super) const MAX_WEIGHT: u32 = 300;
/// How far a contact would be squeezed without any effort, before each level is called for.
const SQUEEZES: [f32; EFFORTS - 1] = [0.7 * SLOP, 1.4 * SLOP];
/// Loads change slowly, so they are weighed only once in this many steps.
const PERIOD: u64 = 8;
/// m/s. A contact that closes faster is taking a blow, not a load.
const CALM: f32 = 0.5;

impl Simulation {
    pub(super) fn weigh_loads(&mut self, step: u64) {
        if step % PERIOD != 2 {
            return;
        }
        let mut wanted = std::mem::take(&mut self.islands.wanted_efforts);
        wanted.clear();
        wanted.resize(self.islands.efforts.len(), 0);
        let stiffness = super::solver::contact_stiffness(self.seconds / self.settings.sub_steps as f32);
        for group in self.islands.groups[..self.islands.group_count].iter().filter(|group| !group.is_large) {
            for entry in &group.contacts.links {
                let squeeze = self.load_acceleration(&entry.link) / stiffness;
                // A level is kept down to a lighter load than it takes to reach it.
                let needs = |level: &usize| squeeze > SQUEEZES[*level] * if *level < group.effort { 0.7 } else { 1.0 };
                let effort = (0..EFFORTS - 1).take_while(needs).count() as u8;
                if effort > 0 {
                    let body = entry.link.bodies[usize::from(!entry.ends[0].is_movable())];
                    let island = self.islands.island_of[self.bodies[body as usize].place as usize] as usize;
                    wanted[island] = wanted[island].max(effort);
                }
            }
        }
        self.islands.set_efforts(&self.awake, &wanted);
        self.islands.wanted_efforts = wanted;
    }

    /// How fast a contact's steady force alone would drive its bodies apart.
    fn load_acceleration(&self, link: &Link) -> f32 {
        let contact = &self.contacts.records[link.id as usize];
        if contact.impact_speed > CALM {
            return 0.0;
        }
        let inverse_mass =
            |side: usize| if link.holds[side] { self.bodies[link.bodies[side] as usize].inverse_mass } else { 0.0 };
        contact.forces.element_sum() * (inverse_mass(0) + inverse_mass(1))
    }
}
