//! Runs a scene on Box3D at its default settings and its recommended 4 sub-steps.

use boxddd_sys::ffi::*;
use peers::{Cast, DT, FRICTION, GRAVITY, Joint, JointKind, Scene, Shape, print_pose, time_queries};
use rapier3d::math::{Rotation, Vector};
use std::ffi::c_void;

/// Box3D has no round cylinder.
const CYLINDER_SIDES: i32 = 16;

fn vec([x, y, z]: [f32; 3]) -> b3Vec3 {
    b3Vec3 { x, y, z }
}

fn quat(q: Rotation) -> b3Quat {
    b3Quat { v: vec([q.x, q.y, q.z]), s: q.w }
}

type Attach = Box<dyn Fn(b3BodyId, &b3ShapeDef) -> b3ShapeId>;

/// Cooks a shape once and returns what attaches it to a body.
fn cook(shape: &Shape) -> Attach {
    // SAFETY: every pointer names a live value; cooked hulls and meshes are never freed.
    unsafe {
        match *shape {
            Shape::Box([x, y, z]) => {
                let hull = b3MakeBoxHull(x, y, z);
                Box::new(move |body, def| b3CreateHullShape(body, def, (&raw const hull).cast()))
            }
            Shape::Sphere(radius) => {
                let sphere = b3Sphere { center: vec([0.0; 3]), radius };
                Box::new(move |body, def| b3CreateSphereShape(body, def, &sphere))
            }
            Shape::Capsule { half_height, radius } => {
                let [center1, center2] = [-half_height, half_height].map(|y| vec([0.0, y, 0.0]));
                let capsule = b3Capsule { center1, center2, radius };
                Box::new(move |body, def| b3CreateCapsuleShape(body, def, &capsule))
            }
            Shape::Cylinder { half_height, radius } => {
                let hull = b3CreateCylinder(2.0 * half_height, radius, -half_height, CYLINDER_SIDES);
                Box::new(move |body, def| b3CreateHullShape(body, def, hull))
            }
            Shape::Hull(ref points) => {
                let hull = b3CreateHull(points.as_ptr().cast(), points.len() as i32, points.len() as i32);
                Box::new(move |body, def| b3CreateHullShape(body, def, hull))
            }
            Shape::Mesh(ref points, ref faces) => {
                let def = b3MeshDef {
                    vertices: points.as_ptr().cast_mut().cast(),
                    indices: faces.as_ptr().cast_mut().cast(),
                    vertexCount: points.len() as i32,
                    triangleCount: faces.len() as i32,
                    identifyEdges: true,
                    ..std::mem::zeroed()
                };
                let mesh = b3CreateMesh(&def, std::ptr::null_mut(), 0);
                Box::new(move |body, def| b3CreateMeshShape(body, def, mesh, vec([1.0; 3])))
            }
        }
    }
}

fn add_joint(world: b3WorldId, ids: &[b3BodyId], joint: &Joint) {
    // Box3D's joints turn about z.
    let z_to_x = Rotation::from_rotation_arc(Vector::Z, Vector::X);
    let place = |base: &mut b3JointDef| {
        [base.bodyIdA, base.bodyIdB] = joint.bodies.map(|b| ids[b]);
        [base.localFrameA, base.localFrameB] = joint
            .frames
            .map(|frame| b3Transform { p: vec(frame.translation.into()), q: quat(frame.rotation * z_to_x) });
    };
    // SAFETY: the ids come from this world, and each def from its default function.
    unsafe {
        if let JointKind::Hinge { lower, upper } = joint.kind {
            let mut def = b3DefaultRevoluteJointDef();
            place(&mut def.base);
            (def.enableLimit, def.lowerAngle, def.upperAngle) = (true, lower, upper);
            b3CreateRevoluteJoint(world, &def);
        } else {
            let mut def = b3DefaultSphericalJointDef();
            place(&mut def.base);
            if let JointKind::Cone { swing, twist } = joint.kind {
                (def.enableConeLimit, def.coneAngle) = (true, swing);
                (def.enableTwistLimit, def.lowerTwistAngle, def.upperTwistAngle) = (true, -twist, twist);
            }
            b3CreateSphericalJoint(world, &def);
        }
    }
}

/// Writes the fraction to `closest`, an `Option<f32>`, and clips the cast to it.
unsafe extern "C" fn keep(
    _: b3ShapeId,
    _: b3Vec3,
    _: b3Vec3,
    fraction: f32,
    _: u64,
    _: i32,
    _: i32,
    closest: *mut c_void,
) -> f32 {
    // SAFETY: `time_casts` passes its own variable.
    unsafe { *closest.cast() = Some(fraction) };
    fraction
}

/// Box3D casts a cloud of points with a radius. They are turned before the clock starts.
fn time_casts(world: b3WorldId, shape: &Shape, casts: &[Cast]) {
    let (corners, radius) = match *shape {
        Shape::Sphere(radius) => (vec![Vector::ZERO], radius),
        Shape::Capsule { half_height, radius } => (vec![Vector::Y * half_height, Vector::Y * -half_height], radius),
        Shape::Box(half) => {
            let corner = |i: usize| [0, 1, 2].map(|axis| if i >> axis & 1 == 0 { half[axis] } else { -half[axis] });
            ((0..8).map(|i| corner(i).into()).collect(), 0.0)
        }
        _ => panic!("only spheres, capsules and boxes are cast"),
    };
    let turned = |cast: &Cast| corners.iter().map(|&corner| vec((cast.start.rotation * corner).into())).collect();
    let clouds: Vec<(&Cast, Vec<b3Vec3>)> = casts.iter().map(|cast| (cast, turned(cast))).collect();
    time_queries("casts", &clouds, |(cast, points)| {
        let proxy = b3ShapeProxy { points: points.as_ptr(), count: points.len() as i32, radius };
        let (origin, travel) = (vec(cast.start.translation.into()), vec(cast.translation.into()));
        let mut closest: Option<f32> = None;
        // SAFETY: the world is live, and both pointers outlast the call.
        unsafe {
            let filter = b3DefaultQueryFilter();
            b3World_CastShape(world, origin, &proxy, travel, filter, Some(keep), (&raw mut closest).cast());
        }
        closest
    });
}

fn main() {
    let scene = Scene::from_args();
    let shapes: Vec<_> = scene.shapes.iter().map(cook).collect();
    // SAFETY: every id comes from this world, and every def from its default function.
    unsafe {
        let world = b3CreateWorld(&b3WorldDef {
            gravity: vec([0.0, GRAVITY, 0.0]),
            enableSleep: scene.sleep,
            workerCount: scene.threads as u32,
            ..b3DefaultWorldDef()
        });
        let mut ids = Vec::new();
        for body in &scene.bodies {
            let def = b3BodyDef {
                type_: body.kind,
                position: vec(body.pose.translation.into()),
                rotation: quat(body.pose.rotation),
                enableSleep: !body.is_restless,
                angularVelocity: vec(body.spin),
                linearVelocity: vec(body.velocity),
                ..b3DefaultBodyDef()
            };
            let id = b3CreateBody(world, &def);
            let mut surface = b3ShapeDef { density: body.density, ..b3DefaultShapeDef() };
            surface.baseMaterial.friction = FRICTION;
            shapes[body.shape](id, &surface);
            ids.push(id);
        }
        for joint in &scene.joints {
            add_joint(world, &ids, joint);
        }
        scene.time(|reversed| {
            if let Some(body) = reversed {
                let v = b3Body_GetLinearVelocity(ids[body]);
                b3Body_SetLinearVelocity(ids[body], vec([-v.x, -v.y, -v.z]));
            }
            b3World_Step(world, DT, 4);
        });
        for id in ids {
            let (at, b3Quat { v, s }) = (b3Body_GetPosition(id), b3Body_GetRotation(id));
            print_pose([at.x, at.y, at.z], [v.x, v.y, v.z, s]);
        }
        let filter = b3DefaultQueryFilter();
        time_queries("rays", &scene.rays, |ray| {
            let result = b3World_CastRayClosest(world, vec(ray.origin), vec(ray.translation), filter);
            result.hit.then_some(result.fraction)
        });
        for casts in scene.cast_runs() {
            time_casts(world, &scene.shapes[casts[0].shape], casts);
        }
    }
}
