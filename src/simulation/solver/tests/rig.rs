//! One batch of constraints between random pairs of bodies, and the same pairs as dense matrices in `f64`.

use crate::base::{BodyIndex, TypedIndex};
use crate::exchange::Settings;
use crate::jobs::{Owners, Reader, Team};
use crate::math::testing::{Random, solve_dense};
use crate::math::{Pose, Quat, SimdLevel, Vec4};
use crate::simulation::solver::constraint::Kind;
use crate::simulation::solver::group_link::{GroupLink, Role};
use crate::simulation::solver::passes::{Batches, Stage};
use crate::simulation::solver::schedule::{Schedule, SlotMap, Sorter};
use crate::simulation::solver::slots::Slots;
use crate::simulation::solver::step::Step;
use crate::simulation::world::{Link, State, Symmetric};
use glam::{DMat3, DVec3, Mat3, Vec3};

/// It leaves some lanes unused. Pair `n` has the bodies `2 n` and `2 n + 1`, and the constraint `n + 1`.
pub const PAIRS: usize = 13;
/// The length of a sub-step.
pub const H: f32 = 1.0 / 240.0;

/// One row: what multiplies A's linear and angular velocity, and then B's.
#[derive(Clone, Copy)]
pub struct Jacobian([DVec3; 4]);

impl Jacobian {
    pub fn along(direction: Vec3, [a, b]: [Vec3; 2]) -> Self {
        Self([-direction, -a.cross(direction), direction, b.cross(direction)].map(|part| part.as_dvec3()))
    }

    pub fn about(axis: Vec3) -> Self {
        Self([Vec3::ZERO, -axis, Vec3::ZERO, axis].map(|part| part.as_dvec3()))
    }

    fn times(&self, velocities: &[DVec3; 4]) -> f64 {
        self.0.iter().zip(velocities).map(|(row, velocity)| row.dot(*velocity)).sum()
    }
}

/// Two bodies, in the order of a `Jacobian`.
#[derive(Clone, Copy)]
pub struct Pair {
    inverse_masses: [DMat3; 4],
    velocities: [DVec3; 4],
}

impl Pair {
    fn velocities_per_impulse(&self, row: &Jacobian) -> [DVec3; 4] {
        std::array::from_fn(|at| self.inverse_masses[at] * row.0[at])
    }

    pub fn speed(&self, row: &Jacobian) -> f64 {
        row.times(&self.velocities)
    }

    /// `J M⁻¹ Jᵀ`.
    pub fn response(&self, rows: &[Jacobian]) -> Vec<Vec<f64>> {
        rows.iter()
            .map(|row| rows.iter().map(|other| row.times(&self.velocities_per_impulse(other))).collect())
            .collect()
    }

    /// The impulses that bring the rows to their `targets`.
    pub fn impulses_for(&self, rows: &[Jacobian], targets: &[f64]) -> Vec<f64> {
        solve_dense(
            self.response(rows),
            rows.iter().zip(targets).map(|(row, target)| target - self.speed(row)).collect(),
        )
    }

    pub fn after(mut self, rows: &[Jacobian], impulses: &[f64]) -> Self {
        for (row, &impulse) in rows.iter().zip(impulses) {
            let changes = self.velocities_per_impulse(row);
            self.velocities.iter_mut().zip(changes).for_each(|(velocity, change)| *velocity += change * impulse);
        }
        self
    }
}

pub struct Rig {
    pub settings: Settings,
    /// They have no velocity.
    pub states: Vec<State>,
    /// As they were before any pass.
    pub pairs: Vec<Pair>,
    level: SimdLevel,
    slots: Slots,
    schedule: Schedule,
}

/// Gives all the constraints to one batch.
pub fn owners() -> Owners {
    let mut owners = Owners::default();
    owners.clear();
    owners.add_group([1..=PAIRS as u32].into_iter());
    owners
}

impl Rig {
    /// Runs a test at every SIMD level, on several seeds.
    pub fn each(test: impl Fn(Self, &mut Random)) {
        for (level, seed) in SimdLevel::ALL.into_iter().flat_map(|level| (0..8).map(move |seed| (level, seed))) {
            let mut random = Random(seed);
            test(Self::new(level, &mut random), &mut random);
        }
    }

    fn new(level: SimdLevel, random: &mut Random) -> Self {
        let (mut slots, mut states, mut bodies) = (Slots::default(), vec![State::default(); 2 * PAIRS], Vec::new());
        slots.resize(32, 34);
        slots.turns.fill(Quat::IDENTITY.into());
        for (slot, state) in states.iter_mut().enumerate() {
            state.place(Pose { position: random.vector(-0.5, 0.5).as_dvec3(), rotation: random.rotation() });
            let (inverse_mass, axes) = (Vec3::splat(random.between(0.2, 2.0)), random.rotation().to_mat3());
            let inverse_inertia = axes * Mat3::from_diagonal(random.vector(0.5, 4.0)) * axes.transpose();
            let (Symmetric { diagonal, off }, massive) = (Symmetric::of(&inverse_inertia), &mut slots.massive[slot]);
            massive.inverse_mass = inverse_mass.extend(0.0).into();
            massive.inverse_inertia = [diagonal, off].map(|part| part.extend(0.0).into());
            let (velocities, moving) = ([(); 2].map(|()| random.vector(-1.0, 1.0)), &mut slots.moving[slot]);
            [moving.linear_velocity, moving.angular_velocity] = velocities.map(|part| part.extend(0.0).into());
            bodies.extend([Mat3::from_diagonal(inverse_mass), inverse_inertia].into_iter().zip(velocities));
        }
        let pair = |parts: &[(Mat3, Vec3); 4]| Pair {
            inverse_masses: parts.map(|part| part.0.as_dmat3()),
            velocities: parts.map(|part| part.1.as_dvec3()),
        };
        let (pairs, settings) = (bodies.as_chunks().0.iter().map(pair).collect(), Settings::default());
        Self { settings, states, pairs, level, slots, schedule: schedule() }
    }

    /// The states of a pair's bodies.
    pub fn states_of(&self, pair: usize) -> [State; 2] {
        [self.states[2 * pair], self.states[2 * pair + 1]]
    }

    pub fn step(&self) -> Step<'_> {
        Step::cut(self.level, &self.settings, 4.0 * H, 4, Reader::new(&self.states))
    }

    /// Prepares the batch with no warm start, and takes it through `stages`.
    pub(in crate::simulation::solver) fn run<K: Kind>(&mut self, mut records: K::Records<'_>, stages: &[Stage]) {
        let (mut slots, mut buffer) = (std::mem::take(&mut self.slots), Vec::new());
        {
            let mut batches = Batches::<K>::new(&self.schedule, &mut buffer, K::lend(&mut records));
            for &stage in [Stage::Stiffen, Stage::Prepare { warm_starts: false }].iter().chain(stages) {
                batches.run(stage, &Team::solo(), &self.step(), &mut slots);
            }
        }
        self.slots = slots;
    }

    /// Checks a pair's velocities to within 1 mm/s and 1 mrad/s.
    #[track_caller]
    pub fn expect(&self, pair: usize, expected: Pair) {
        let moving = &self.slots.moving[2 * pair..][..2];
        let found = moving.iter().flat_map(|moving| [moving.linear_velocity, moving.angular_velocity]);
        for (found, expected) in found.map(|quad| Vec4::from(quad).truncate().as_dvec3()).zip(expected.velocities) {
            assert!(found.abs_diff_eq(expected, 1e-3), "pair {pair} at {:?}: {found} is not {expected}", self.level);
        }
    }
}

fn schedule() -> Schedule {
    let (mut schedule, mut sorter) = (Schedule::default(), Sorter::default());
    schedule.links.extend((0..PAIRS as u32).map(|pair| {
        let ends = [2 * pair, 2 * pair + 1];
        let link = Link { bodies: ends.map(BodyIndex::from_raw), id: pair + 1, colour: 0, class: 0, holds: [true; 2] };
        GroupLink { link, ends: ends.map(Role) }
    }));
    sorter.slots.extend(0..2 * PAIRS as u32);
    schedule.build(
        SlotMap { any_body: BodyIndex::from_raw(0), bodies: 2 * PAIRS as u32, driven: &[], rest: 32 },
        false,
        0,
        &mut sorter,
    );
    schedule
}
