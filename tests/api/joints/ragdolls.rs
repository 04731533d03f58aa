//! Ragdolls.

use super::*;

/// A person of 70 kg in 11 parts, standing at the origin and facing along z.
fn skeleton() -> Vec<TactusBoneDef> {
    // The parent, the joint's place, the length (negative for a limb that hangs), the radius and the mass.
    let mut parts = vec![
        (TACTUS_NO_BONE, 0.0, 0.9, 0.25, 0.11, 12.0),
        (0, 0.0, 1.15, 0.35, 0.13, 21.0),
        (1, 0.0, 1.52, 0.26, 0.1, 5.0),
    ];
    for side in [-1.0, 1.0] {
        let first = parts.len() as u32;
        parts.extend([(0, 0.1 * side, 0.9, -0.45, 0.07, 8.0), (first, 0.1 * side, 0.45, -0.45, 0.055, 4.0)]);
        parts.extend([(1, 0.24 * side, 1.45, -0.3, 0.05, 2.3), (first + 2, 0.24 * side, 1.15, -0.35, 0.04, 1.7)]);
    }
    let bone = |(index, (parent, x, y, length, radius, mass)): (usize, (u32, f64, f64, f32, f32, f32))| {
        let bone = TactusBoneDef {
            parent,
            transform: at(x, y, 0.0),
            shape: capsule(0.5 * length.abs() - radius, radius),
            shape_offset: at(0.0, 0.5 * f64::from(length), 0.0),
            mass,
            friction_torque: 0.5,
            ..sized(|def, size| unsafe { tactus_bone_def_init(def, size) })
        };
        if index > 2 && index % 2 == 0 {
            return TactusBoneDef { joint_kind: TACTUS_JOINT_HINGE, twist_lower: 0.0, twist_upper: 2.4, ..bone };
        }
        let (joint_rotation, swing) = (quat(Quat::from_rotation_z(FRAC_PI_2)), if index > 2 { 1.4 } else { 0.5 });
        TactusBoneDef {
            joint_rotation,
            twist_lower: -0.5,
            twist_upper: 0.5,
            swing_limit_y: swing,
            swing_limit_z: swing,
            ..bone
        }
    };
    parts.into_iter().enumerate().map(bone).collect()
}

fn ragdoll_def(bones: &[TactusBoneDef], mode: u32) -> TactusRagdollDef {
    let defaults = sized(|def, size| unsafe { tactus_ragdoll_def_init(def, size) });
    TactusRagdollDef { mode, bones: bones.as_ptr(), bone_count: bones.len(), ..defaults }
}

struct Person {
    solver: Solver,
    id: TactusRagdollId,
    bodies: Vec<TactusBodyId>,
    joints: Vec<TactusJointId>,
    rest: Vec<TactusTransform>,
}

impl Person {
    fn new(solver: Solver, mode: u32) -> Self {
        let bones = skeleton();
        let id = output(|id| unsafe { tactus_create_ragdoll(solver.raw, &ragdoll_def(&bones, mode), id) });
        let bodies =
            list(|items, room, count| unsafe { tactus_get_ragdoll_bodies(solver.raw, id, items, room, count) });
        let joints =
            list(|items, room, count| unsafe { tactus_get_ragdoll_joints(solver.raw, id, items, room, count) });
        Self { solver, id, bodies, joints, rest: bones.iter().map(|bone| bone.transform).collect() }
    }

    fn shifted(&self, by: DVec3) -> Vec<TactusTransform> {
        self.rest.iter().map(|&bone| posed(position_of(bone) + by, rotation_of(bone))).collect()
    }

    fn pose(&self, pose: &[TactusTransform]) {
        ok(unsafe { tactus_set_ragdoll_pose(self.solver.raw, self.id, pose.as_ptr(), pose.len()) });
    }

    fn widest_gap(&self) -> f32 {
        self.joints[1..].iter().map(|&joint| self.solver.gap(joint)).fold(0.0, f32::max)
    }
}

#[test]
fn ragdoll_follows_its_animation_and_goes_limp_with_its_velocity() {
    for mode in MODES {
        let world = World::in_space(mode);
        let person = Person::new(*world, TACTUS_RAGDOLL_KINEMATIC);
        for frame in 1..=50 {
            let pose = person.shifted(DVec3::Z * (3.0 * f64::from(frame) / 144.0));
            person.pose(&pose);
            world.update(1.0 / 144.0);
            assert_eq!(world.drawn(person.bodies[6]), pose[6]);
        }
        ok(tactus_set_ragdoll_mode(world.raw, person.id, TACTUS_RAGDOLL_LIMP));
        world.step(10);
        person.bodies.iter().for_each(|&body| near(world.velocity(body).distance(Vec3::Z * 3.0), 0.0, 0.01));
    }
}

#[test]
fn ragdoll_that_trips_at_speed_holds_together_and_gains_no_energy() {
    let world = World::new();
    world.add_floor();
    world.add(TACTUS_BODY_STATIC, cuboid(1.0, 0.15, 0.5), at(1.03, 0.15, 1.5));
    let person = Person::new(*world, TACTUS_RAGDOLL_LIMP);
    let pose = person.shifted(DVec3::Y * 0.05);
    ok(unsafe { tactus_teleport_ragdoll(world.raw, person.id, pose.as_ptr(), pose.len()) });
    person.bodies.iter().for_each(|&body| world.set_velocity(body, v(0.0, 0.0, 20.0)));
    let start = world.total_energy(&person.bodies);
    let mut last_open = 0;
    for step in 1..=420 {
        world.step(1);
        assert!(world.total_energy(&person.bodies) < 1.01 * start);
        last_open = if person.widest_gap() < 0.01 { 0 } else { last_open + 1 };
        assert!(last_open < 30 && (step != 33 || last_open == 0), "{} m at step {step}", person.widest_gap());
        assert!(step != 10 || world.velocity(person.bodies[8]).distance(Vec3::Z * 20.0) > 2.0, "the foot is caught");
    }
    assert_eq!(world.activity(person.bodies[0]), TACTUS_ACTIVITY_ASLEEP);
}

#[test]
fn pinned_ragdoll_lifts_an_arm_to_its_pose_unless_it_is_too_weak() {
    let world = restless();
    let person = Person::new(*world, TACTUS_RAGDOLL_PINNED);
    let (mut pose, lift) = (person.rest.clone(), Quat::from_rotation_x(-1.2));
    pose[5] = posed(position_of(pose[5]), lift);
    pose[6] = posed(position_of(pose[5]) + (lift * Vec3::Y * -0.3).as_dvec3(), lift);
    person.pose(&pose);
    world.step(90);
    near(world.position(person.bodies[6]).distance(position_of(pose[6])), 0.0, 0.01);
    ok(tactus_set_ragdoll_drive(world.raw, person.id, 10.0, 1.0, 1.0));
    world.step(60);
    assert!(world.position(person.bodies[6]).y < pose[6].position.y - 0.1);
}

#[test]
fn ragdoll_outlives_a_lost_limb_and_takes_its_bodies_with_it() {
    let world = World::new();
    let person = Person::new(*world, TACTUS_RAGDOLL_DRIVEN);
    world.destroy_body(person.bodies[5]);
    person.pose(&person.rest);
    ok(tactus_set_ragdoll_mode(world.raw, person.id, TACTUS_RAGDOLL_KINEMATIC));
    world.step(2);
    assert_eq!(world.bodies().len(), 10);
    ok(tactus_destroy_ragdoll(world.raw, person.id));
    world.step(2);
    assert!(world.bodies().is_empty());
}

#[test]
fn bad_skeleton_is_refused_whole() {
    let world = World::new();
    type Fault = fn(&mut TactusBoneDef);
    let faults: [(Fault, &str); 4] = [
        (|bone| bone.parent = 9, "def.bones[9].parent"),
        (|bone| bone.mass = -1.0, "def.bones[9].mass"),
        (|bone| bone.joint_kind = TACTUS_JOINT_WHEEL, "def.bones[9].joint_kind"),
        (|bone| bone.size = 0, "def.bones[9]"),
    ];
    for (spoil, words) in faults {
        let (mut bones, mut id) = (skeleton(), 0);
        spoil(&mut bones[9]);
        let status = unsafe { tactus_create_ragdoll(world.raw, &ragdoll_def(&bones, TACTUS_RAGDOLL_LIMP), &mut id) };
        refused(status, TACTUS_ERROR_INVALID_ARGUMENT, words);
    }
    assert!(world.bodies().is_empty());
}

#[test]
fn a_crowd_of_ragdolls_lands_whole_and_sleeps_with_its_joints_closed() {
    let world = World::new();
    world.add_floor();
    let add = |index: u32| {
        let person = Person::new(*world, TACTUS_RAGDOLL_LIMP);
        let pose = person.shifted(dvec3(3.0 * f64::from(index % 6), 0.5, 3.0 * f64::from(index / 6)));
        ok(unsafe { tactus_teleport_ragdoll(world.raw, person.id, pose.as_ptr(), pose.len()) });
        person.bodies.iter().for_each(|&body| world.set_velocity(body, v(0.1 * index as f32, 0.0, 1.0)));
        person
    };
    let crowd: Vec<_> = (0..24).map(add).collect();
    for _ in 0..480 {
        world.step(1);
        crowd.iter().for_each(|person| near(person.widest_gap(), 0.0, 0.01));
    }
    for person in &crowd {
        assert_eq!(world.activity(person.bodies[0]), TACTUS_ACTIVITY_ASLEEP);
        near(person.widest_gap(), 0.0, 0.001);
    }
}

#[test]
fn a_kinematic_ragdoll_that_becomes_driven_aims_at_the_last_pose_that_it_was_given() {
    let world = World::new();
    let [posed_first, driven_first] =
        [TACTUS_RAGDOLL_KINEMATIC, TACTUS_RAGDOLL_DRIVEN].map(|mode| Person::new(*world, mode));
    let mut pose = posed_first.rest.clone();
    pose[4] = posed(position_of(pose[4]), Quat::from_rotation_x(0.7));
    let targets = [posed_first, driven_first].map(|person| {
        person.pose(&pose);
        ok(tactus_set_ragdoll_mode(world.raw, person.id, TACTUS_RAGDOLL_DRIVEN));
        world.axis_def(person.joints[4], TACTUS_JOINT_AXIS_ANGULAR_X).spring_target
    });
    targets.into_iter().for_each(|target| near(target, 0.7, 1e-4));
}
