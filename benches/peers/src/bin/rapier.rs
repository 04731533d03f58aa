//! Runs a scene on Rapier at its default settings.

use peers::{DT, FRICTION, GRAVITY, Scene};
use rapier3d::prelude::*;

fn shape(shape: &peers::Shape) -> SharedShape {
    let points = |points: &[[f32; 3]]| points.iter().map(|&p| Vector::from(p)).collect::<Vec<_>>();
    match shape {
        peers::Shape::Box([x, y, z]) => SharedShape::cuboid(*x, *y, *z),
        peers::Shape::Sphere(radius) => SharedShape::ball(*radius),
        peers::Shape::Capsule { half_height, radius } => SharedShape::capsule_y(*half_height, *radius),
        peers::Shape::Hull(corners) => SharedShape::convex_hull(&points(corners)).expect("a hull"),
        peers::Shape::Mesh(corners, faces) => {
            SharedShape::trimesh_with_flags(points(corners), faces.clone(), TriMeshFlags::FIX_INTERNAL_EDGES)
                .expect("a mesh")
        }
    }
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
            .translation(body.at.into())
            .angvel(body.spin.into())
            .linvel(body.velocity.into())
            .can_sleep(scene.sleep);
        let collider = ColliderBuilder::new(shapes[body.shape].clone()).density(body.density).friction(FRICTION);
        handles.push(world.insert(built, collider).0);
    }
    for ball in &scene.balls {
        let [a, b] = ball.anchors.map(Vector::from);
        let joint = SphericalJointBuilder::new().local_anchor1(a).local_anchor2(b).contacts_enabled(false);
        world.insert_impulse_joint(handles[ball.bodies[0]], handles[ball.bodies[1]], joint);
    }
    scene.time(|| world.step());
    for handle in handles {
        let at = world.bodies[handle].translation();
        println!("{} {} {}", at.x, at.y, at.z);
    }
    let queries = world.query_pipeline();
    scene.time_rays(|ray| {
        let hit = queries.cast_ray_and_get_normal(&Ray::new(ray.origin.into(), ray.translation.into()), 1.0, true);
        std::hint::black_box(hit).map(|(_, hit)| hit.time_of_impact)
    });
}
