//! Saving and loading a solver. Most of these do without the caches; the gauntlet has the same bits with them.

mod caches;
mod damage;
mod events;
mod fair;
mod file;
mod identity;
mod motion;
mod parts;
mod readings;
mod rest;
mod version_1;

use crate::vehicles::car;
use crate::{props, support};
use fair::Fair;
use support::*;

const DYNAMIC: u32 = TACTUS_BODY_DYNAMIC;
const KINEMATIC: u32 = TACTUS_BODY_KINEMATIC;
const STATIC: u32 = TACTUS_BODY_STATIC;
const STILL: TactusVec3 = TactusVec3 { x: 0.0, y: 0.0, z: 0.0 };

fn run(world: Solver, frames: u32) {
    (0..frames).for_each(|_| world.update(H));
}

/// After one second and half a step, with an impulse, a force and a pose that no step has taken.
fn busy_fair(mode: u32) -> (World<'static>, Fair) {
    let world = World::with(|def| (def.sync_mode, def.thread_count, def.seed) = (mode, 1, 77));
    let fair = Fair::new(*world);
    ok(unsafe { tactus_set_observers(world.raw, &p(0.0, 0.0, 0.0), 1, 500.0) });
    for (frame, seconds) in (1..60).map(|frame| (f64::from(frame), H)).chain([(59.5, 0.5 * H)]) {
        world.move_kinematic(fair.platform, Fair::platform_at(frame * H));
        world.update(seconds);
    }
    world.complete();
    world.move_kinematic(fair.platform, Fair::platform_at(1.0));
    world.apply_impulse(fair.ball, v(0.0, 0.0, 8.0));
    world.apply_force(fair.door, v(1.0, 0.0, 0.0));
    (world, fair)
}
