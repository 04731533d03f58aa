//! One prop, or a heap, in a room of six planes whose origins are 100 km away, all turned any way.

use super::{alone, heaps};
use crate::draw::Draw;
use crate::room::{Floor, Room, Walls};
use crate::scene::{Ground, Pose, Scene};
use crate::support::*;

pub fn make(random: &mut Random) -> Scene {
    let scene = if random.chance(0.03) { heaps::make(random) } else { alone::make(random) };
    let Ground::Room(room) = scene.ground else { unreachable!("both families have a room") };
    let ground = Ground::Room(Room { floor: Floor::Plane, walls: Walls::Planes, ..room });
    Scene { ground, placement: Pose { position: random.in_cube() * 100.0, rotation: random.rotation() }, ..scene }
}
