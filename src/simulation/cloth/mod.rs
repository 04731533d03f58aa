//! Cloth. It takes its step after the rigid bodies, so it knows where everything that holds or hits it ends up.
//!
//! Cloths do not see each other, so small ones run side by side. A large one shares its patches among the threads.

mod carrier;
mod constraints;
mod couplings;
mod face_tree;
mod holds;
mod nearest;
mod normals;
mod obstacles;
mod pace;
mod passes;
mod planes;
mod resuming;
mod ridge_contacts;
mod ridge_search;
mod search;
mod self_collision;
mod state;
mod step;
mod sub_steps;
mod surroundings;
#[cfg(test)]
mod tests;
mod vertices;
mod volumes;

pub(super) use surroundings::Surroundings;

use super::collision::Collision;
use super::solver::is_within_limits;
use super::world::World;
use crate::base::{BodyIndex, ClothIndex, Image, IndexVec};
use crate::exchange::{Activity, ClothCommands, ClothResults, ClothState, ClothWrite};
use crate::geometry::PATCH;
use crate::jobs::Team;
use crate::math::lanes::{BATCH, lane_of};
use crate::math::{Pose, Quat};
use couplings::Deflection;
use glam::DVec3;
use state::Cloth;

/// Drawing never lags by more steps than this, so a long run reports its cloth for its last steps only.
const SHOWN_STEPS: u64 = 260;

#[derive(Clone, Default, Image)]
pub(super) struct Cloths {
    all: IndexVec<ClothIndex, Option<Box<Cloth>>>,
    /// Sleeping bodies that a cloth has pushed in this step.
    pushed: Vec<BodyIndex>,
}

impl Cloths {
    pub fn apply_writes(&mut self, world: &World, commands: &mut ClothCommands) {
        for (index, write) in commands.writes.drain(..) {
            let slot = self.all.grow_to(index, || None);
            match (write, &mut *slot) {
                (ClothWrite::Create { mesh, pose, carrier_pose }, slot) => {
                    *slot = Some(Box::new(Cloth::new(mesh, pose, carrier_pose)));
                }
                (ClothWrite::Destroy, slot) => *slot = None,
                (ClothWrite::SetSettings(settings), Some(cloth)) => {
                    if std::mem::replace(&mut cloth.settings, settings).tether_scale != settings.tether_scale {
                        cloth.set_masses_and_tethers();
                    }
                }
                (ClothWrite::SetRigging(rigging), Some(cloth)) => {
                    if rigging.carrier != cloth.rigging.carrier && !cloth.is_new {
                        cloth.carrier.pose = world.pose(rigging.carrier);
                    }
                    cloth.set_rigging(rigging);
                }
                (ClothWrite::SetTargets { points, seconds }, Some(cloth)) => {
                    cloth.targets.aim(&commands.points[points], seconds);
                }
                (ClothWrite::Blow { points }, Some(cloth)) => cloth.blow(&commands.points[points]),
                (ClothWrite::Wake, _) | (_, None) => {}
            }
            slot.iter_mut().for_each(|cloth| cloth.wake());
        }
        commands.points.clear();
    }

    /// For each cloth, whether what is around it is as its digest has it.
    pub fn check_digests(&mut self, around: &Surroundings) -> Vec<bool> {
        self.all.iter_mut().flatten().map(|cloth| cloth.digest_surroundings(around) == cloth.digest).collect()
    }

    /// After the rest. A digest holds places, so those that `were_current` before the shift are made anew.
    pub fn shift_origin(&mut self, around: &Surroundings, translation: DVec3, were_current: &[bool]) {
        for (cloth, &was_current) in self.all.iter_mut().flatten().zip(were_current) {
            cloth.shift_origin(translation);
            if was_current {
                cloth.digest = cloth.digest_surroundings(around);
            }
        }
    }

    /// Before any body moves in this step, and after all have jumped.
    pub fn note_carriers(&mut self, world: &World) {
        for cloth in self.all.iter_mut().flatten() {
            (cloth.carrier.start, cloth.is_new) = (world.pose(cloth.rigging.carrier), false);
        }
    }

    pub fn step(&mut self, team: &Team, around: &Surroundings) {
        let cloths = self.all.iter_mut().into_slice();
        cloths.iter_mut().flatten().for_each(|cloth| cloth.update_activity(around));
        let size = |cloth: &Cloth| if cloth.activity == Activity::Awake { cloth.mesh.rest.len() } else { 0 };
        let total: usize = cloths.iter().flatten().map(|cloth| size(cloth)).sum();
        // A cloth that is much of one thread's share would leave the others idle.
        let large = (total / (2 * team.size())).max(PATCH);
        let is_small = |cloth: &Cloth| (1..=large).contains(&size(cloth));
        if cloths.iter().flatten().any(|cloth| is_small(cloth)) {
            team.for_chunks(cloths, 1, |_, _, slot| {
                slot.iter_mut()
                    .flatten()
                    .filter(|cloth| is_small(cloth))
                    .for_each(|cloth| cloth.step(&Team::solo(), around));
            });
        }
        cloths.iter_mut().flatten().filter(|cloth| size(cloth) > large).for_each(|cloth| cloth.step(team, around));
    }

    /// Gives the awake bodies what the cloths did to them in their step, and calls `moved` for each.
    pub fn push_bodies(
        &mut self,
        world: &mut World,
        collision: &mut Collision,
        mut moved: impl FnMut(&mut World, &mut Collision, BodyIndex),
    ) {
        for cloth in self.all.iter_mut().flatten() {
            for deflection in cloth.couplings.deflections.drain(..) {
                if !is_felt(world, &deflection) {
                    continue;
                }
                if world.bodies[deflection.body].is_awake() {
                    deflect(world, &deflection);
                    collision.update_bounds_of(world, deflection.body);
                    moved(world, collision, deflection.body);
                } else {
                    self.pushed.push(deflection.body);
                }
            }
        }
    }

    /// A body that was pushed while out of the step. If it is woken, it takes the push from the next step on.
    pub fn next_pushed_sleeper(&mut self) -> Option<BodyIndex> {
        self.pushed.pop()
    }

    /// Lists the cloths that have changed, unless too many steps are left in the run for this one to be shown.
    pub fn report(&mut self, steps_left: u64, output: &mut ClothResults) {
        for index in self.all.indices() {
            let Some(cloth) = &mut self.all[index] else { continue };
            if steps_left < SHOWN_STEPS && std::mem::take(&mut cloth.is_unreported) {
                report(index, cloth, output);
            }
        }
    }

    pub fn heap_bytes(&self) -> usize {
        self.all.iter().flatten().map(|cloth| cloth.heap_bytes()).sum()
    }
}

/// Whether a deflection is large enough to matter to its body, and leaves that within the limits.
fn is_felt(world: &World, &Deflection { body, velocity, spin, .. }: &Deflection) -> bool {
    let state = &world.states[body];
    let least = if world.bodies[body].is_awake() { 0.0 } else { world.settings.sleep_speed };
    let is_faint = velocity.length() + spin.length() * state.radius <= least;
    !is_faint && is_within_limits(state.linear_velocity + velocity, state.angular_velocity + spin)
}

fn deflect(world: &mut World, &Deflection { body, shift, turn, velocity, spin, .. }: &Deflection) {
    let state = &mut world.states[body];
    let rotation = (Quat::from_scaled_axis(turn) * state.rotation).normalize();
    let swing = state.rotation * state.local_centre - rotation * state.local_centre;
    state.place(Pose { position: state.position + (shift + swing).as_dvec3(), rotation });
    state.travel += f64::from(shift.length() + turn.length() * state.radius);
    state.linear_velocity += velocity;
    state.angular_velocity += spin;
}

fn report(index: ClothIndex, cloth: &Cloth, output: &mut ClothResults) {
    let first = output.points.len();
    for batch in &cloth.vertices {
        output.points.extend((0..BATCH).map(|lane| lane_of(&batch.position, lane)));
    }
    let targets = output.points.len()..output.points.len() + cloth.targets.reached.len();
    output.points.extend(&cloth.targets.reached);
    output.states.push(ClothState {
        cloth: index,
        activity: cloth.activity,
        origin: cloth.origin,
        points: first..first + cloth.mesh.rest.len(),
        targets,
        carrier: cloth.rigging.carrier,
        carrier_pose: cloth.carrier.pose,
    });
}
