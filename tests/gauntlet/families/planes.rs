//! Scenes of other families in a room of six planes whose origins are 100 km away, all turned any way.

use super::{alone, heaps, mechanisms, stacks};
use crate::draw::Draw;
use crate::laws;
use crate::room::{Floor, Room, Walls};
use crate::scene::{Ground, Pose, Scene};
use crate::support::*;
use crate::verdict::Verdict;

pub fn make(random: &mut Random) -> Scene {
    let scene = match random.below(100) {
        0..3 => heaps::make(random),
        3..8 => stacks::make(random),
        8..18 => mechanisms::make(random),
        _ => alone::make(random),
    };
    let Ground::Room(room) = scene.ground else { return scene };
    let ground = Ground::Room(Room { floor: Floor::Plane, walls: Walls::Planes, ..room });
    Scene { ground, placement: Pose { position: random.in_cube() * 100.0, rotation: random.rotation() }, ..scene }
}

pub fn judge(scene: &Scene) -> Verdict {
    match (scene.is_assembly(), scene.joints.is_empty()) {
        (false, _) => laws::settle(scene),
        (true, true) => stacks::judge(scene),
        (true, false) => mechanisms::judge(scene),
    }
}
