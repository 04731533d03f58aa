//! Runs a scene on Box3D at its default settings and its recommended 4 sub-steps.

use boxddd_sys::ffi::*;
use peers::{DT, FRICTION, GRAVITY, Scene, Shape};

fn vec([x, y, z]: [f32; 3]) -> b3Vec3 {
    b3Vec3 { x, y, z }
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
                position: vec(body.at),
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
        for ball in &scene.balls {
            let mut def = b3DefaultSphericalJointDef();
            [def.base.bodyIdA, def.base.bodyIdB] = ball.bodies.map(|b| ids[b]);
            [def.base.localFrameA.p, def.base.localFrameB.p] = ball.anchors.map(vec);
            b3CreateSphericalJoint(world, &def);
        }
        scene.time(|| b3World_Step(world, DT, 4));
        for id in ids {
            let at = b3Body_GetPosition(id);
            println!("{} {} {}", at.x, at.y, at.z);
        }
        let filter = b3DefaultQueryFilter();
        scene.time_rays(|ray| {
            let result = b3World_CastRayClosest(world, vec(ray.origin), vec(ray.translation), filter);
            result.hit.then_some(result.fraction)
        });
    }
}
