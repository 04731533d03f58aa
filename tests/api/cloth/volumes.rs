//! Cloth in water, in zones and in blasts.

use super::*;
use crate::explosions::{blast, explode};
use crate::volumes::{STATIC, Volume, gravity_zone, water};

/// It is 1 m square, and hangs from its top row at y = -1, across x.
fn add_banner(world: &World) -> (Mesh, Cloth) {
    let mesh = Mesh::grid(12, 12, vec3(0.0, -1.0, -0.5), Vec3::Z, Vec3::NEG_Y);
    let cloth = Cloth::new(world, &mesh.def()).pinned(0..12, 0);
    (mesh, cloth)
}

#[test]
fn a_sleeping_banner_wakes_and_streams_in_a_new_current() {
    let world = World::new();
    let (lake, (mesh, cloth)) = (Volume::lake(&world, &water()), add_banner(&world));
    cloth.settle();
    lake.set(&TactusVolumeDef { current: v(1.0, 0.0, 0.0), ..water() });
    world.step(240);
    assert!(cloth.vertices()[132..].iter().all(|hem| hem.x > 0.95));
    assert!(mesh.stretch(&cloth.vertices()) < 0.1);
}

#[test]
fn a_sheet_sinks_slowly_in_water() {
    let world = World::new();
    Volume::lake(&world, &water());
    let cloth = Cloth::new(&world, &Mesh::sheet(8, 1.0, -1.0).def());
    world.step(300);
    assert!((-2.0..-1.1).contains(&lowest(&cloth.vertices())));
}

#[test]
fn a_banner_hangs_along_a_zones_gravity() {
    let world = World::new();
    let (_, cloth) = add_banner(&world);
    cloth.settle();
    Volume::new(&world, STATIC, sphere(9.0), at(0.0, 0.0, 0.0), &gravity_zone(v(-9.81, 0.0, 0.0)));
    world.step(2);
    near(cloth.settle()[138].distance(vec3(-1.0, -1.0, 0.045)), 0.0, 0.03);
}

#[test]
fn a_blast_billows_a_sleeping_banner_unless_a_wall_covers_it() {
    for (mode, cover_kinds) in MODES.into_iter().flat_map(|mode| [(mode, 0), (mode, TACTUS_QUERY_STATIC)]) {
        let world = World::in_mode(mode);
        world.add(STATIC, cuboid(0.1, 5.0, 5.0), at(-1.0, 0.0, 0.0));
        let (mesh, cloth) = add_banner(&world);
        cloth.settle();
        explode(&world, &TactusExplosionDef { cover_kinds, ..blast(p(-2.0, -1.5, 0.0), 10.0, 1e6) });
        let mut furthest = 0f32;
        cloth.settle_with(|points| {
            assert!(mesh.stretch(points) < 0.1);
            furthest = furthest.max(points[138].x);
        });
        assert!(if cover_kinds == 0 { furthest > 0.2 } else { furthest < 1e-3 }, "{furthest}");
    }
}
