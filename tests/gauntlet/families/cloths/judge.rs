//! Runs a sheet, and holds it to its laws after every step.

use super::{Action, Trial};
use crate::scene::Pose;
use crate::shape::single;
use crate::simulation::IS_TRACED;
use crate::support::*;
use crate::verdict::{Gauge, Law, Verdict};

const MOST_STRETCH_PERCENT: f64 = 10.0;

pub fn judge(trial: &Trial) -> Verdict {
    let (world, mut verdict) = (World::with(|def| def.thread_count = 1), Verdict::default());
    let bodies = add_obstacles(*world, trial);
    let (rest, triangles) = trial.mesh();
    let (cloth, hand) = add_cloth(*world, trial, &rest, &triangles);
    let sides = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let mut edges: Vec<_> = sides.map(|[a, b]| [a.min(b) as usize, a.max(b) as usize]).collect();
    edges.sort_unstable();
    edges.dedup();

    let (mut stretch, mut now) = (Gauge::new(Law::Stretched, "stretch %", MOST_STRETCH_PERCENT), Vec::new());
    for step in 1..=(trial.seconds / H).ceil() as u32 {
        world.move_kinematic(hand, Pose::at(trial.hand(f64::from(step) * H)).transform());
        world.update(H);
        now = list(|items: *mut Vec3, room, count| unsafe {
            tactus_get_cloth_vertices(world.raw, cloth, p(0.0, 0.0, 0.0), items.cast(), room, count)
        });
        let strain = |&[a, b]: &[usize; 2]| (now[a].distance(now[b]) / rest[a].distance(rest[b]) - 1.0, [a, b]);
        let (worst, [a, b]) = edges.iter().map(strain).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        let place = || format!("the edge from vertex {a} at {:.3} to {b} at {:.3}", now[a], now[b]);
        stretch.read_at(100.0 * f64::from(worst), step, place);
        if *IS_TRACED {
            eprintln!("step {step}: {:.1}% on {}", 100.0 * worst, place());
        }
        if !verdict.breaks(Law::Pierced) {
            let found = cut_edge(*world, &edges, &now).or_else(|| poked_face(*world, trial, &bodies, &triangles, &now));
            found.into_iter().for_each(|detail| verdict.fail(Law::Pierced, format!("at step {step}, {detail}")));
        }
    }
    stretch.report(&mut verdict);
    if let Some(held) = now.iter().find(|point| is_snagged(trial, point.as_dvec3(), world.position(bodies[0]))) {
        verdict.fail(Law::Snagged, format!("a vertex ends at {held:.3}"));
    }
    verdict
}

impl Trial {
    /// Returns the hand.
    pub fn build(&self, world: Solver) -> TactusBodyId {
        let (rest, triangles) = self.mesh();
        add_obstacles(world, self);
        add_cloth(world, self, &rest, &triangles).1
    }
}

fn add_obstacles(world: Solver, trial: &Trial) -> Vec<TactusBodyId> {
    let mut def = body_def(TACTUS_BODY_STATIC, at(0.0, 0.0, 0.0));
    if let Action::Sweep { speed, spin } = trial.action {
        def.kind = TACTUS_BODY_KINEMATIC;
        (def.linear_velocity, def.angular_velocity) = (single(DVec3::Z * speed), single(DVec3::Y * spin));
    } else {
        world.add_floor();
    }
    let add = |obstacle: &super::Obstacle| {
        let collider = obstacle.collider();
        let body = world.add_with(&TactusBodyDef { transform: obstacle.pose.transform(), ..def }, &collider);
        ok(tactus_release_shape(collider.shape));
        body
    };
    trial.obstacles.iter().map(add).collect()
}

fn add_cloth(world: Solver, trial: &Trial, rest: &[Vec3], triangles: &[[u32; 3]]) -> (TactusClothId, TactusBodyId) {
    let def = TactusClothDef {
        transform: trial.pose.transform(),
        vertices: rest.as_ptr().cast(),
        vertex_count: rest.len(),
        indices: triangles.as_ptr().cast(),
        triangle_count: triangles.len(),
        ..sized(|def, size| unsafe { tactus_cloth_def_init(def, size) })
    };
    let cloth = output(|cloth| unsafe { tactus_create_cloth(world.raw, &def, cloth) });
    let hand = world.create_body(&body_def(TACTUS_BODY_KINEMATIC, at(0.0, 0.0, 0.0)));
    if trial.action != Action::Drape {
        (0..trial.counts.x).for_each(|vertex| ok(tactus_pin_cloth(world.raw, cloth, vertex, hand)));
    }
    (cloth, hand)
}

/// A ray along an edge hits what the edge goes through, and what its first vertex is in.
fn cut_edge(world: Solver, edges: &[[usize; 2]], now: &[Vec3]) -> Option<String> {
    let filter = query_filter();
    let is_cut = |&&[a, b]: &&[usize; 2]| {
        world.filtered_ray(now[a].as_dvec3().into(), (now[b] - now[a]).into(), &filter).body != 0
    };
    edges.iter().find(is_cut).map(|&[a, b]| format!("the edge from {:.3} to {:.3} is in a shape", now[a], now[b]))
}

fn poked_face(
    world: Solver,
    trial: &Trial,
    bodies: &[TactusBodyId],
    triangles: &[[u32; 3]],
    now: &[Vec3],
) -> Option<String> {
    for (obstacle, &body) in trial.obstacles.iter().zip(bodies) {
        let pose = world.transform(body);
        for spine in obstacle.spines() {
            let ends = spine.map(|end| position_of(pose).as_vec3() + rotation_of(pose) * end.as_vec3());
            let mut faces = triangles.iter().map(|&[a, b, c]| [now[a as usize], now[b as usize], now[c as usize]]);
            if let Some([corner, ..]) = faces.find(|&face| crosses(ends, face)) {
                return Some(format!("the tip at {:.3} is through the face at {corner:.3}", ends[1]));
            }
        }
    }
    None
}

fn crosses([from, to]: [Vec3; 2], [a, b, c]: [Vec3; 3]) -> bool {
    let normal = (b - a).cross(c - a);
    let (before, after) = (normal.dot(from - a), normal.dot(to - a));
    before * after < 0.0 && {
        let point = from.lerp(to, before / (before - after));
        [[a, b], [b, c], [c, a]].iter().all(|&[start, end]| (end - start).cross(point - start).dot(normal) >= 0.0)
    }
}

/// At the end, the pins are further past the obstacle than the sheet is long, and all of it must be past too.
fn is_snagged(trial: &Trial, point: DVec3, obstacle: DVec3) -> bool {
    match trial.action {
        Action::Drape => false,
        Action::Drag { .. } => point.z < trial.obstacles[0].reach(DVec3::Z),
        Action::Sweep { .. } => point.z > obstacle.z - trial.obstacles[0].radius(),
    }
}
