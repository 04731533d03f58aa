//! Runs a scene on Rapier at its default settings.

use peers::{DT, FRICTION, GRAVITY, JointKind, Scene, print_pose, time_queries};
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::*;

fn shape(shape: &peers::Shape) -> SharedShape {
    let points = |points: &[[f32; 3]]| points.iter().map(|&p| Vector::from(p)).collect::<Vec<_>>();
    match shape {
        peers::Shape::Box([x, y, z]) => SharedShape::cuboid(*x, *y, *z),
        peers::Shape::Sphere(radius) => SharedShape::ball(*radius),
        peers::Shape::Capsule { half_height, radius } => SharedShape::capsule_y(*half_height, *radius),
        peers::Shape::Cylinder { half_height, radius } => SharedShape::cylinder(*half_height, *radius),
        peers::Shape::Hull(corners) => SharedShape::convex_hull(&points(corners)).expect("a hull"),
        peers::Shape::Mesh(corners, faces) => {
            SharedShape::trimesh_with_flags(points(corners), faces.clone(), TriMeshFlags::FIX_INTERNAL_EDGES)
                .expect("a mesh")
        }
    }
}

fn joint(joint: &peers::Joint) -> GenericJointBuilder {
    let ball = GenericJointBuilder::new(JointAxesMask::LOCKED_SPHERICAL_AXES);
    let built = match joint.kind {
        JointKind::Ball => ball,
        JointKind::Hinge { lower, upper } => {
            GenericJointBuilder::new(JointAxesMask::LOCKED_REVOLUTE_AXES).limits(JointAxis::AngX, [lower, upper])
        }
        // Two coupled axes share the first one's limit, which makes a round cone.
        JointKind::Cone { swing, twist } => ball
            .coupled_axes(JointAxesMask::ANG_Y | JointAxesMask::ANG_Z)
            .limits(JointAxis::AngY, [-swing, swing])
            .limits(JointAxis::AngX, [-twist, twist]),
    };
    built.local_frame1(joint.frames[0]).local_frame2(joint.frames[1]).contacts_enabled(false)
}

fn main() {
    let scene = Scene::from_args();
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::Y * GRAVITY;
    world.integration_parameters.dt = DT;
    world.configure_thread_pool(scene.threads).expect("a thread pool");
    let shapes: Vec<_> = scene.shapes.iter().map(shape).collect();
    let mut handles = Vec::new();
    for body in &scene.bodies {
        let kinds = [RigidBodyType::Fixed, RigidBodyType::KinematicVelocityBased, RigidBodyType::Dynamic];
        let built = RigidBodyBuilder::new(kinds[body.kind as usize])
            .pose(body.pose)
            .angvel(body.spin.into())
            .linvel(body.velocity.into())
            .can_sleep(scene.sleep && !body.is_restless);
        let collider = ColliderBuilder::new(shapes[body.shape].clone()).density(body.density).friction(FRICTION);
        handles.push(world.insert(built, collider).0);
    }
    for def in &scene.joints {
        world.insert_impulse_joint(handles[def.bodies[0]], handles[def.bodies[1]], joint(def));
    }
    scene.time(|reversed| {
        if let Some(body) = reversed {
            let body = &mut world.bodies[handles[body]];
            body.set_linvel(-body.linvel(), true);
        }
        world.step();
    });
    for handle in handles {
        let pose = world.bodies[handle].position();
        print_pose(pose.translation.into(), pose.rotation.into());
    }
    let queries = world.query_pipeline();
    time_queries("rays", &scene.rays, |ray| {
        let hit = queries.cast_ray_and_get_normal(&Ray::new(ray.origin.into(), ray.translation.into()), 1.0, true);
        std::hint::black_box(hit).map(|(_, hit)| hit.time_of_impact)
    });
    for casts in scene.cast_runs() {
        let (shape, options) = (&*shapes[casts[0].shape], ShapeCastOptions::with_max_time_of_impact(1.0));
        time_queries("casts", casts, |cast| {
            let hit = queries.cast_shape(&cast.start, cast.translation, shape, options);
            std::hint::black_box(hit).map(|(_, hit)| hit.time_of_impact)
        });
    }
}
