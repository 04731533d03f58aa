//! Events and contact points of the pairs that the host watches.
//!
//! Points are reported at the poses that the step started from, with the impulses that the step then gave them. So the
//! poses are noted before the solver runs, and the report is made after the continuous stage has added its impacts.

use crate::base::{CloneInPlace, ColliderIndex, Image};
use crate::exchange::{ContactPoint, StepEvent};
use crate::math::{Offset, Quat, Real, SLOP};
use crate::simulation::collision::{Collision, ContactIndex, Contacts, Pair, PairIndex};
use crate::simulation::continuous::ImpactPoint;
use crate::simulation::world::World;
use glam::{DVec3, Vec3};

/// A touch begins with an impulse or within this distance, and ends beyond `PARTED`, so that it does not flicker.
const TOUCHING: f32 = 0.2 * SLOP;
const PARTED: f32 = SLOP;

/// A reporting pair as it stood before the solver moved it.
#[derive(Clone, Image)]
struct Watch {
    pair: PairIndex,
    centre_a: DVec3,
    rotation_a: Quat,
    body_b: Offset,
    /// Which surface the points are put on: -0.5 for A's and 0.5 for B's. It is the slower body's.
    surface: f32,
}

impl Watch {
    fn of(world: &World, pair: &Pair) -> Self {
        let (a, b) = (pair.state_of_a(world), &world.states[pair.bodies[1]]);
        let surface = if a.linear_velocity.length() <= b.linear_velocity.length() { -0.5 } else { 0.5 };
        Self { pair: pair.id, centre_a: a.centre(), rotation_a: a.rotation, body_b: a.offset_to(b), surface }
    }
}

/// Both lists are empty between steps.
#[derive(CloneInPlace, Default, Image)]
pub(crate) struct ContactReports {
    watches: Vec<Watch>,
    impacts: Vec<(PairIndex, ImpactPoint)>,
}

impl ContactReports {
    /// Before the solver moves anything.
    pub fn note_poses(&mut self, world: &World, collision: &Collision) {
        let all = world.settings.report_all_contacts;
        if !collision.has_watched_pairs() && !all {
            return;
        }
        for pair in collision.pairs().active() {
            if (pair.reports || all) && !pair.is_sensor && (pair.is_touching() || pair.has_begun) {
                self.watches.push(Watch::of(world, pair));
            }
        }
    }

    /// Keeps the continuous stage's impacts for the report. A body that came and went within the step is given a pair.
    pub fn note_impacts(
        &mut self,
        world: &mut World,
        collision: &mut Collision,
        impacts: impl Iterator<Item = ImpactPoint>,
    ) {
        for mut impact in impacts {
            let point = &mut impact.point;
            let colliders = [point.a, point.b];
            let Some(id) = collision.find_or_add_pair(world, colliders) else { continue };
            if collision.pairs()[id].colliders != colliders {
                (point.a, point.b, point.parts) = (point.b, point.a, [point.parts[1], point.parts[0]]);
                (point.normal, point.relative_velocity) = (-point.normal, -point.relative_velocity);
            }
            self.impacts.push((id, impact));
        }
    }

    /// Sorts the impacts by pair, and watches those of their pairs that were not watched.
    fn watch_struck_pairs(&mut self, world: &World, collision: &Collision) {
        if self.impacts.is_empty() {
            return;
        }
        self.impacts.sort_by_key(|&(pair, _)| pair);
        self.watches.sort_unstable_by_key(|watch| watch.pair);
        let watched = self.watches.len();
        for pair in self.impacts.chunk_by(|a, b| a.0 == b.0).map(|impacts| impacts[0].0) {
            if self.watches[..watched].binary_search_by_key(&pair, |watch| watch.pair).is_err() {
                self.watches.push(Watch::of(world, &collision.pairs()[pair]));
            }
        }
    }

    /// Lists the watched pairs' points, and the events of those that have begun, ended or struck. `hidden_speed`
    /// adds to a pair's speed of approach.
    pub fn report(
        &mut self,
        world: &World,
        collision: &mut Collision,
        hidden_speed: impl Fn(PairIndex) -> f32,
        points: &mut Vec<ContactPoint>,
        events: &mut Vec<StepEvent>,
    ) {
        self.watch_struck_pairs(world, collision);
        for watch in self.watches.drain(..) {
            let (pair, contacts) = (&collision.pairs()[watch.pair], collision.contacts());
            let (first, mut impact) = (points.len(), Impact::default());
            for id in contacts.list(pair.contact) {
                let first = points.len();
                list_points(world, contacts, &watch, pair, id, points);
                impact.add(contacts[id].impact_speed, &points[first..]);
            }
            let swept = &self.impacts[self.impacts.partition_point(|&(pair, _)| pair < watch.pair)..];
            for &(_, ImpactPoint { point, speed }) in swept.iter().take_while(|&&(pair, _)| pair == watch.pair) {
                points.push(point);
                impact.add(speed, &[point]);
            }
            impact.speed += if impact.impulse > 0.0 { hidden_speed(watch.pair) } else { 0.0 };
            let (is_solved, is_touching) = (world.is_either_awake(pair.bodies), points.len() > first);
            let is_struck = is_solved && is_touching && impact.speed > world.settings.impact_threshold;
            if is_touching != pair.has_begun {
                let [a, b] = pair.colliders;
                events.push(if is_touching {
                    StepEvent::ContactBegin { a, b }
                } else {
                    StepEvent::ContactEnd { a, b }
                });
            }
            if is_struck && !pair.was_struck {
                events.push(impact.event(world, pair.colliders));
            }
            collision.note_report(watch.pair, is_touching, is_struck);
        }
        self.impacts.clear();
    }
}

fn list_points(
    world: &World,
    contacts: &Contacts,
    watch: &Watch,
    pair: &Pair,
    id: ContactIndex,
    points: &mut Vec<ContactPoint>,
) {
    let contact = &contacts[id];
    let (a, b) = (pair.state_of_a(world), &world.states[pair.bodies[1]]);
    let (separations, gap) = (contact.separations_at(&watch.body_b), contact.gap_at(&watch.body_b));
    let normal = watch.rotation_a * contact.normal;
    let near = if pair.has_begun { PARTED } else { TOUCHING };
    for index in 0..contact.count as usize {
        let (impulse, separation) = (contact.step_impulses[index], separations[index]);
        if impulse <= 0.0 && separation > near {
            continue;
        }
        // Contacts that are made across a gap lie on A's surface, and the others midway.
        let across = watch.surface * separation.fmax(0.0) + 0.5 * gap.dot(contact.normal).fmax(0.0);
        let local = contact.point(index) + contact.normal * across;
        let (arm_a, arm_b) = (watch.rotation_a * local, watch.rotation_a * (local - watch.body_b.translation));
        points.push(ContactPoint {
            a: pair.colliders[0],
            b: pair.colliders[1],
            point: watch.centre_a + arm_a.as_dvec3(),
            normal,
            // A gap that took an impulse has closed.
            depth: if impulse > 0.0 { (-separation).fmax(0.0) } else { -separation },
            relative_velocity: b.velocity_at(arm_b) - a.velocity_at(arm_a) + contacts.belt(id, normal),
            friction: contact.friction,
            restitution: contact.restitution,
            impulse,
            parts: contacts.parts(id),
        });
    }
}

/// The impact of one step, over all of a pair's points.
#[derive(Default)]
struct Impact {
    speed: f32,
    normal: Vec3,
    parts: [u32; 2],
    /// The points' mean, by impulse.
    point: DVec3,
    impulse: f32,
}

impl Impact {
    fn add(&mut self, speed: f32, points: &[ContactPoint]) {
        for point in points.iter().filter(|point| point.impulse > 0.0) {
            self.impulse += point.impulse;
            self.point = self.point.lerp(point.point, f64::from(point.impulse / self.impulse));
            if speed > self.speed {
                (self.speed, self.normal, self.parts) = (speed, point.normal, point.parts);
            }
        }
    }

    fn event(&self, world: &World, colliders: [ColliderIndex; 2]) -> StepEvent {
        let [a, b] = colliders;
        let Self { speed, normal, parts, point, impulse } = *self;
        let materials = world.material_indices(colliders, parts);
        StepEvent::Impact { a, b, point, normal, speed, impulse, parts, materials }
    }
}
