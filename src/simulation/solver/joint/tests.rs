//! Holds both joint kernels against a dense solve of the same rows.

use super::{JointBatch, JointRecords};
use crate::exchange::{JOINT_AXES, JointAxis, JointSettings, TWIST};
use crate::math::Vec4;
use crate::math::testing::Random;
use crate::simulation::solver::passes::Stage;
use crate::simulation::solver::tests::{H, Jacobian, PAIRS, Rig, owners};
use crate::simulation::world::joints::{AxisRecord, Joint, Joints, Pivot, Rules};
use glam::Vec3;

fn add(joints: &mut Joints, joint: Joint, pivot: Pivot, rules: Rules) {
    joints.list.push(joint);
    joints.pivots.push(pivot);
    joints.rules.push(rules);
    joints.reactions.push([Vec4::ZERO; 2]);
}

/// Has each solve take one pass.
fn begin(rig: &mut Rig) -> Joints {
    let mut joints = Joints::default();
    rig.settings.joint_iterations = 1;
    add(&mut joints, Joint::default(), Pivot::default(), Rules::default());
    joints
}

/// Anchors that are `gap` apart, and their arms in world axes.
fn anchors(rig: &Rig, pair: usize, gap: Vec3, random: &mut Random) -> (Pivot, [Vec3; 2]) {
    let (states, place, mut pivot) = (rig.states_of(pair), random.vector(-0.3, 0.3), Pivot::default());
    let arms = [place - states[0].centre_high, place + gap - states[1].centre_high];
    (0..2).for_each(|side| pivot.anchors[side].at = states[side].rotation.conjugate() * arms[side]);
    (pivot, arms)
}

#[test]
fn a_ball_joint_pushes_as_a_spring_and_relaxes_to_rest() {
    for stages in [&[Stage::Push][..], &[Stage::Push, Stage::Relax { stores: true }]] {
        Rig::each(|mut rig, random| {
            let (mut joints, mut cases) = (begin(&mut rig), Vec::new());
            for pair in 0..PAIRS {
                let gap = random.vector(-0.02, 0.02);
                let (pivot, arms) = anchors(&rig, pair, gap, random);
                add(&mut joints, Joint { is_plain: true, ..Joint::default() }, pivot, Rules::default());
                cases.push((Vec3::AXES.map(|axis| Jacobian::along(axis, arms)), gap));
            }
            rig.run::<JointBatch>(JointRecords::new(&owners(), &mut joints.for_solver()), stages);
            for (pair, (rows, gap)) in cases.into_iter().enumerate() {
                let (bodies, spring) = (rig.pairs[pair], rig.step().joint_softness);
                if stages.len() == 1 {
                    let rigid = bodies.impulses_for(&rows, &(gap * -spring.bias_rate).as_dvec3().to_array());
                    let soft: Vec<_> = rigid.iter().map(|impulse| impulse * f64::from(spring.mass_scale)).collect();
                    rig.expect(pair, bodies.after(&rows, &soft));
                } else {
                    let (impulses, force) =
                        (bodies.impulses_for(&rows, &[0.0; 3]), joints.pivots.as_slice()[pair + 1].force);
                    rig.expect(pair, bodies.after(&rows, &impulses));
                    assert!((0..3).all(|axis| (f64::from(force[axis] * H) - impulses[axis]).abs() < 1e-3));
                }
            }
        });
    }
}

/// A joint with a random set of locks, and `rule` on one of its other axes. Returns the rows of the locks, and then
/// that one's.
fn add_general(rig: &Rig, joints: &mut Joints, rule: JointAxis, random: &mut Random) -> Vec<Jacobian> {
    let (pair, frame, open) = (joints.list.len() - 1, random.rotation(), random.below(JOINT_AXES));
    let (pivot, arms) = anchors(rig, pair, Vec3::ZERO, random);
    let locks: Vec<_> = (0..JOINT_AXES).filter(|&axis| axis != open && random.below(3) > 0).collect();
    let rotations = rig.states_of(pair).map(|state| state.rotation.conjugate() * frame);
    let mut rules = Rules { axes: [AxisRecord::new(JointAxis::FREE); JOINT_AXES], rotations, ..Rules::default() };
    locks.iter().for_each(|&axis| rules.axes[axis] = AxisRecord::new(JointAxis::LOCKED));
    rules.axes[open] = AxisRecord::new(rule);
    add(joints, Joint { needs: rules.review(&JointSettings::default()), ..Joint::default() }, pivot, rules);
    let row = |axis: usize| match frame * Vec3::AXES[axis % 3] {
        direction if axis < TWIST => Jacobian::along(direction, arms),
        direction => Jacobian::about(direction),
    };
    locks.into_iter().chain([open]).map(row).collect()
}

#[test]
fn one_pass_solves_a_general_joints_locks_with_its_motor_or_its_limit() {
    let motor = |max_motor_force| JointAxis { motor_speed: 2.0, max_motor_force, ..JointAxis::FREE };
    let limit = JointAxis { lower: 0.0, upper: 1.0, ..JointAxis::FREE };
    // Each rule with its target speed, and the least and the most of its impulse.
    let rules = [
        (JointAxis::FREE, 0.0, 0.0, 0.0),
        (motor(1e6), 2.0, -1e6 * H, 1e6 * H),
        (motor(24.0), 2.0, -0.1, 0.1),
        (limit, 0.0, 0.0, 1e6),
    ];
    Rig::each(|mut rig, random| {
        let mut joints = begin(&mut rig);
        let cases: Vec<_> = (0..PAIRS).map(|pair| add_general(&rig, &mut joints, rules[pair % 4].0, random)).collect();
        rig.run::<JointBatch>(JointRecords::new(&owners(), &mut joints.for_solver()), &[Stage::Relax { stores: true }]);
        for (pair, rows) in cases.iter().enumerate() {
            let ((_, speed, least, most), (locks, open)) = (rules[pair % 4], rows.split_at(rows.len() - 1));
            let targets = [vec![0.0; locks.len()], vec![speed]].concat();
            let impulse = rig.pairs[pair].impulses_for(rows, &targets)[locks.len()].clamp(least.into(), most.into());
            let bodies = rig.pairs[pair].after(open, &[impulse]);
            rig.expect(pair, bodies.after(locks, &bodies.impulses_for(locks, &targets)));
        }
    });
}
