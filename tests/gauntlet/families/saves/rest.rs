//! Lets a game calm down, rebuilds it without caches, and runs the two side by side.

use super::game::Game;
use crate::readings::*;
use crate::support::*;
use crate::verdict::{Gauge, Law, Verdict};

/// Metres. What goes no further from where it was is at rest.
const STILL: f64 = 0.5e-3;
const SECONDS: f64 = 1.5;

/// Metres from a body's origin to about its surface.
fn reach_of(world: Solver, body: TactusBodyId) -> f64 {
    let TactusBounds { lower, upper } = output(|bounds| unsafe { tactus_get_body_bounds(world.raw, body, bounds) });
    (0.5 * dvec3(upper.x - lower.x, upper.y - lower.y, upper.z - lower.z).max_element()).clamp(0.0, 1.0)
}

/// Three points of each body, and the vertices of the cloths, as they are drawn on the carrier.
fn points(game: &Game, world: Solver, reaches: &[f64]) -> [Vec<DVec3>; 2] {
    let frame = game.carrier(world).map_or(at(0.0, 0.0, 0.0), |carrier| world.drawn(carrier));
    let of_body = |(body, &reach): (TactusBodyId, &f64)| {
        let pose = world.drawn(body);
        DVec3::AXES.map(|axis| local(frame, position_of(pose) + rotation_of(pose).as_dquat() * axis * reach))
    };
    let of_cloth = |cloth| {
        list(|items: *mut Vec3, room, count| unsafe {
            tactus_get_interpolated_cloth(world.raw, cloth, frame.position, items.cast(), room, count)
        })
    };
    let vertices = cloths(world).into_iter().flat_map(of_cloth).map(|point| rotation_of(frame).conjugate() * point);
    [world.bodies().into_iter().zip(reaches).flat_map(of_body).collect(), vertices.map(Vec3::as_dvec3).collect()]
}

fn farthest(these: &[DVec3], those: &[DVec3]) -> (f64, usize) {
    let distances = these.iter().zip(those).map(|(this, that)| this.distance(*that)).zip(0..);
    distances.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
}

fn sleepers(world: Solver) -> Vec<TactusBodyId> {
    world.bodies().into_iter().filter(|&body| world.activity(body) == TACTUS_ACTIVITY_ASLEEP).collect()
}

/// `world` is where the game was saved. Whatever moves may strike the rest otherwise in the copy, so bodies are judged only
/// if all are still, and cloth only if that is too.
pub fn judge(game: &Game, world: Solver, verdict: &mut Verdict) {
    let calm = game.frame + 1;
    let frame_at = |seconds: f64| (calm..).find(|&frame| game.time_of(frame) > game.time_of(calm) + seconds).unwrap();
    let wait = Random(game.seed).between(2.0, 10.0);
    let play = |world: Solver, frame| {
        game.write(world, frame, calm);
        game.update(world, frame);
        world.events();
    };
    (game.frame..frame_at(wait)).for_each(|frame| play(world, frame));
    let copy = rebuilt(world);
    let reaches: Vec<_> = world.bodies().into_iter().map(|body| reach_of(world, body)).collect();
    let points = |world| points(game, world, &reaches);
    let (start, mut moved, mut woken) = (points(world), [0.0; 2], None);
    let mut gauges =
        ["body from its place, mm", "cloth from its place, mm"].map(|name| Gauge::new(Law::Displaced, name, 1.0));
    let mut asleep = sleepers(world);
    for (frame, count) in (frame_at(wait)..frame_at(wait + SECONDS)).zip(1..) {
        [world, *copy].into_iter().for_each(|each| play(each, frame));
        let (expected, found) = (points(world), points(*copy));
        for kind in 0..2 {
            moved[kind] = f64::max(moved[kind], farthest(&start[kind], &expected[kind]).0);
            let (distance, point) = farthest(&expected[kind], &found[kind]);
            gauges[kind].read_at(1e3 * distance, count, || format!("point {point}"));
        }
        asleep.retain(|&body| world.activity(body) == TACTUS_ACTIVITY_ASLEEP);
        woken = woken
            .or(asleep.iter().find(|&&body| copy.activity(body) != TACTUS_ACTIVITY_ASLEEP).map(|&body| (body, count)));
    }
    let is_still = [moved[0] < STILL, moved[0].max(moved[1]) < STILL];
    gauges.into_iter().zip(is_still).filter(|(_, is_still)| *is_still).for_each(|(gauge, _)| gauge.report(verdict));
    if let Some((body, frame)) = woken.filter(|&(_, frame)| is_still[0] || frame == 1) {
        verdict.fail(Law::Awake, format!("{body:x} sleeps on in the original, and wakes in frame {frame} of the copy"));
    }
}
