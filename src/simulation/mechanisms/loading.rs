//! Makes a linkage from bodies, joints and contacts, and gives its forces back.

use super::contact::{ContactRows, Impulses, PARTING_SHARE};
use super::joint::JointRows;
use super::laws::{Kind, RowBuilder};
use super::linkage::Linkage;
use super::network::Network;
use super::part::Part;
use super::placement::{CONE, Mount, Place};
use super::row::Node;
use super::six::{Six, join};
use crate::base::{BodyIndex, IndexVec, TypedIndex};
use crate::exchange::JOINT_AXES;
use crate::math::{NONE, Real, SimdLevel};
use crate::simulation::world::joints::{JointSlot, JointView};
use crate::simulation::world::{Body, State};
use glam::{DVec3, Vec3};

/// A rigid row's weight, over the whole linkage's mass or inertia. It gives by its load over this, times `g h²`. That
/// is nanometres in a tree. With loops it is less, so that joints that do not quite agree do not jam.
const RIGIDITY: f64 = 1e4;
const RIGIDITY_OF_LOOPS: f64 = 300.0;
/// The same for a contact's point, which then gives by some micrometres. With more, rounding decides which points bear.
const RIGIDITY_OF_CONTACTS: f64 = 100.0;
/// m/s². A point of a body that the host moves pushes the whole linkage no harder. In a jam, the wall must win.
const MOST_SHOVE: f64 = 300.0;
/// m/s². A contact that gives the whole linkage more than this has had a blow.
const MOST_STEADY: f64 = 30.0;
/// m/s. No overlap is pushed apart faster, since the speeds add up along a stack.
const MOST_PARTING: f64 = 0.5;
/// The most weight, over the least inertia of a joint's bodies, that rounding leaves that inertia in sight of.
const MOST_CONTRAST: f64 = 1e11;

/// What a linkage is loaded from.
pub(crate) struct Source<'a> {
    pub level: SimdLevel,
    pub bodies: &'a IndexVec<BodyIndex, Body>,
    pub state_of: &'a dyn Fn(BodyIndex) -> State,
    pub joints: JointView<'a>,
    /// The lengths of a step and of a sub-step.
    pub seconds: [f32; 2],
    /// m/s. Overlapping bodies are pushed apart no faster.
    pub max_push_speed: f32,
}

/// What a linkage is to hold. Ends are places in `bodies`, or `NONE` for what it cannot move.
#[derive(Default)]
pub(crate) struct Topology {
    pub bodies: Vec<BodyIndex>,
    /// Each one's id, its ends, and whether its mechanism has loops.
    pub joints: Vec<(JointSlot, [u32; 2], bool)>,
    /// The ends of the contacts that will be added.
    pub pairs: Vec<[u32; 2]>,
}

impl Topology {
    pub fn clear(&mut self) {
        self.bodies.clear();
        self.joints.clear();
        self.pairs.clear();
    }
}

/// What a joint did in a step.
pub(crate) struct Forces {
    pub id: JointSlot,
    /// In the last sub-step: the whole force, then each axis's hold, motor and spring, then the cone's.
    pub last: Vec3,
    pub axes: [[f32; 4]; JOINT_AXES],
    pub cone: f32,
    /// The force and the torque, as means over the step.
    pub reaction: [Vec3; 2],
}

impl Linkage {
    /// Returns false for a lattice.
    pub fn load(&mut self, source: &Source, topology: &mut Topology) -> bool {
        topology.pairs.extend(topology.joints.iter().map(|joint| joint.1));
        if !self.planner.plan(topology.bodies.len(), &mut topology.pairs, &mut self.plan) {
            return false;
        }
        (self.seconds, self.max_push_speed) = (source.seconds[1].into(), source.max_push_speed.into());
        self.parts.clear();
        self.joints.clear();
        self.contacts.clear();
        self.laws.clear();
        self.network.reset(topology.bodies.len(), source.level);
        let (mut mass, mut reach) = (0.0, 0.0f64);
        for &listed in &self.planner.order {
            let index = topology.bodies[listed as usize];
            let (body, state) = (&source.bodies[index], (source.state_of)(index));
            let (part, node) = Part::moving(index, body, &state);
            mass += f64::from(body.inverse_mass).recip();
            reach =
                reach.fmax(part.place.centre.distance(self.parts.first().unwrap_or(&part).place.centre) + part.radius);
            self.parts.push(part);
            self.network.nodes.push(node);
        }
        self.mass = mass;
        self.has_loops = topology.joints.iter().any(|&(_, _, has_loops)| has_loops);
        for &(id, ends, has_loops) in &topology.joints {
            self.add_joint(source, id, ends, mass * if has_loops { RIGIDITY_OF_LOOPS } else { RIGIDITY }, reach);
        }
        self.point_joint_rows();
        self.end_sub_step();
        self.fit_braces(true);
        self.parts.iter_mut().for_each(Part::keep_flywheel);
        true
    }

    /// The part of a body, by its place in the topology.
    pub fn part_of(&self, listed: u32) -> usize {
        self.planner.places[listed as usize] as usize
    }

    /// Adds a part that the linkage cannot move. `NONE` is the world.
    pub fn add_fixed(&mut self, source: &Source, body: BodyIndex) -> usize {
        let state = body.some().map_or_else(State::default, source.state_of);
        let velocity = join(state.linear_velocity.as_dvec3(), state.angular_velocity.as_dvec3());
        self.parts.push(Part::fixed(body, Place::of(&state)));
        self.network.nodes.push(Node { velocity, ..Node::default() });
        self.parts.len() - 1
    }

    fn add_joint(&mut self, source: &Source, id: JointSlot, ends: [u32; 2], weight: f64, reach: f64) {
        let (joint, mount) = (&source.joints.list[id], Mount::new(source.joints, id));
        let ends = [0, 1].map(|side| match ends[side] {
            NONE => self.add_fixed(source, joint.bodies[side]),
            end => self.part_of(end),
        });
        let Self { parts, laws, network: Network { nodes, rows, moving, .. }, mass, .. } = self;
        let (placement, first) = (mount.measure(ends.map(|end| &parts[end].place)), rows.len());
        let (mut lever, mut least, mut most) = (reach, f64::MAX, 0.0f64);
        for (end, arm) in ends.into_iter().zip(placement.arms).filter(|(end, _)| end < moving) {
            lever = lever.fmax(arm.length());
            (least, most) = (least.fmin(parts[end].moments.min_element()), most.fmax(parts[end].moments.max_element()));
        }
        let weights = [weight, (weight * (lever * lever + most / *mass)).fmin(MOST_CONTRAST * least)];
        let (seconds, bodies) = (self.seconds, ends.map(|end| &nodes[end]));
        RowBuilder {
            mount: &mount,
            placement: &placement,
            nodes: ends.map(|end| end as u32),
            weights,
            seconds,
            laws,
            rows,
        }
        .add_rows(source.joints, id, bodies);
        let bearable = joint.settings.bearable(source.seconds[0]).map(f64::from);
        let (rows, total) = (first..rows.len(), [DVec3::ZERO; 2]);
        self.joints.push(JointRows { id, parts: ends, mount, placement, rows, total, bearable, is_broken: false });
    }

    /// `last` is what it gave in the sub-step before.
    pub fn add_contact(&mut self, mut contact: ContactRows, last: &Impulses) {
        let is_driven = |&part: &usize| part >= self.moving() && self.network.nodes[part].velocity != Six::ZERO;
        contact.most =
            if contact.parts.iter().any(is_driven) { self.mass * MOST_SHOVE * self.seconds } else { f64::INFINITY };
        // Bodies that lie deep in each other have contacts that contradict each other, and rigid ones would burst them.
        let moving = contact.parts.iter().filter_map(|&part| self.parts[..self.moving()].get(part));
        let depth = 0.5 * moving.map(|part| part.thickness).fold(f64::MAX, f64::fmin);
        contact.most_parting = (PARTING_SHARE * depth / self.seconds).fmin(self.max_push_speed).fmin(MOST_PARTING);
        contact.add_rows(&mut self.network.rows, &self.network.nodes, self.mass * RIGIDITY_OF_CONTACTS, last);
        self.contacts.push(contact);
        self.network.is_factorised = false;
    }

    /// What a contact gave in the last sub-step.
    pub fn impulses(&self, contact: usize) -> Impulses {
        self.contacts[contact].impulses(&self.network.rows)
    }

    /// The share of that which may be a steady load. Springs that began the next step with a blow would not take it back.
    pub fn steady_share(&self, contact: usize) -> f64 {
        let load: f64 = self.impulses(contact).points.iter().sum();
        (self.mass * MOST_STEADY * self.seconds / load).fmin(1.0)
    }

    /// What each joint did, in a step of `step_seconds`.
    pub fn forces(&self, step_seconds: f32) -> impl Iterator<Item = Forces> {
        self.joints.iter().map(move |joint| {
            let mut forces = Forces {
                id: joint.id,
                last: (joint.impulse(&self.laws, &self.network.rows)[0] / self.seconds).as_vec3(),
                axes: [[0.0; 4]; JOINT_AXES],
                cone: 0.0,
                reaction: joint.total.map(|total| total.as_vec3() / step_seconds),
            };
            for (law, row) in self.laws[joint.rows.clone()].iter().zip(&self.network.rows[joint.rows.clone()]) {
                *match (law.coordinate, law.kind) {
                    (_, Kind::Brace) => continue,
                    (CONE, _) => &mut forces.cone,
                    (axis, Kind::Motor) => &mut forces.axes[axis][1],
                    (axis, Kind::Spring { .. }) => &mut forces.axes[axis][2],
                    (axis, _) => &mut forces.axes[axis][0],
                } += (row.impulse / self.seconds) as f32;
            }
            forces
        })
    }
}
