//! Cloth on belts and one-way floors.

use super::*;

fn add_ground(world: &World, def: TactusColliderDef) {
    world.add_with(&body_def(TACTUS_BODY_STATIC, at(0.0, -0.05, 0.0)), &def);
}

fn board() -> TactusColliderDef {
    collider_def(cuboid(20.0, 0.05, 20.0))
}

#[test]
fn a_belt_carries_cloth() {
    let world = World::new();
    add_ground(&world, TactusColliderDef { surface_velocity: v(1.0, 0.0, 0.0), ..board() });
    let cloth = Cloth::new(&world, &Mesh::sheet(8, 1.0, 0.05).def());
    world.step(120);
    let start = cloth.vertices();
    world.step(120);
    cloth.vertices().iter().zip(start).for_each(|(now, start)| near(now.x - start.x, 2.0, 0.01));
}

#[test]
fn a_one_way_floor_holds_a_sheet_only_against_its_direction() {
    for way in [1.0, -1.0] {
        let world = World::new();
        add_ground(&world, TactusColliderDef { one_way_direction: v(0.0, way, 0.0), ..board() });
        let cloth = Cloth::new(&world, &Mesh::sheet(8, 1.0, 0.3).def());
        world.step(120);
        let height = lowest(&cloth.vertices());
        assert!(if way > 0.0 { (0.0..0.05).contains(&height) } else { height < -0.5 }, "{height}");
    }
}

#[test]
fn a_cape_that_pokes_up_through_a_one_way_floor_comes_down_again() {
    let (world, mesh) = (World::new(), Mesh::cape());
    world.add_with(
        &body_def(TACTUS_BODY_STATIC, at(0.0, 2.0, 0.0)),
        &TactusColliderDef { one_way_direction: v(0.0, 1.0, 0.0), ..board() },
    );
    let wearer = add_wearer(&world, at(0.0, 0.0, 0.0));
    let cloth = Cloth::new(&world, &mesh.def()).pinned(0..16, wearer);
    for step in 1..=180 {
        let time = (f64::from(step) * H).min(2.0);
        world.move_kinematic(wearer, at(0.0, 1.2 * time * (2.0 - time), 0.0));
        world.update(H);
        assert!(mesh.stretch(&cloth.vertices()) < 0.1, "step {step}");
    }
    assert!(cloth.vertices().iter().all(|vertex| vertex.y < 1.95));
}
