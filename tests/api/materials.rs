//! Whatever tells of a triangle tells of its material, by the host's own index.

use crate::characters::Walker;
use crate::props::sensor;
use crate::shapes::{field_def, height_field, mesh, mesh_def};
use crate::support::*;

/// Of the ground from x = 0 to 1, 1 to 2 and 2 to 3. Some of the table is unused, and all of it has the same values.
const STRIPS: [u32; 3] = [4, 1, 3];
const NONE: u32 = TACTUS_NO_MATERIAL;

/// Worlds with that ground, as a mesh and as a height field, from z = 0 to 1.
fn grounds() -> impl Iterator<Item = (World<'static>, TactusBodyId)> {
    let table = [TactusMaterial { friction: 0.5, restitution: 0.0 }; 5];
    let indices = STRIPS.map(|index| [index as u16; 2]);
    let (materials, material_count, material_indices) = (table.as_ptr(), 5, indices.as_ptr().cast());
    let vertices: Vec<_> = (0..8u8).map(|at| [f32::from(at / 2), 0.0, f32::from(at % 2), 0.0, 0.0]).collect();
    let triangles: Vec<_> = (0..6).map(|at| [at, at + 1, at + 2]).collect();
    let shapes = [
        mesh(&TactusMeshDef { materials, material_count, material_indices, ..mesh_def(&vertices, &triangles) }),
        height_field(&TactusHeightFieldDef { materials, material_count, material_indices, ..field_def(&[0.0; 8], 4) }),
    ];
    shapes.into_iter().flat_map(|shape| MODES.map(|mode| (shape, mode))).map(|(shape, mode)| {
        let world = World::with(|def| (def.sync_mode, def.report_all_contacts) = (mode, 1));
        let ground = world.add(TACTUS_BODY_STATIC, shape, at(0.0, 0.0, 0.0));
        (world, ground)
    })
}

/// What each kind of query finds under a point that is 0.2 m up.
fn found_under(world: &World, x: f64) -> [u32; 4] {
    let (raw, point, down, size) = (world.raw, p(x, 0.2, 0.4), v(0.0, -1.0, 0.0), size_of::<TactusShapeContact>());
    let cast = sized(|hit, size| unsafe { tactus_cast_sphere(raw, 0.1, point, down, null(), hit, size) });
    let closest = sized(|out, size| unsafe { tactus_find_closest_point(raw, point, 1.0, null(), out, size) });
    let contacts = list(|all, room, count| unsafe {
        tactus_collide_sphere(raw, 0.21, point, 0.0, null(), all, size, room, count)
    });
    let touched = contacts.first().map_or(NONE, |contact| contact.material_index);
    [world.ray(point, down).material_index, cast.material_index, closest.material_index, touched]
}

#[test]
fn queries_give_it_and_give_none_for_a_box_or_a_miss() {
    for (world, _) in grounds() {
        world.add(TACTUS_BODY_STATIC, cube(), at(9.0, -0.5, 0.0));
        for (x, index) in [0.5, 1.5, 2.5].into_iter().zip(STRIPS).chain([(9.0, NONE), (20.0, NONE)]) {
            assert_eq!(found_under(&world, x), [index; 4], "at {x}");
        }
    }
}

#[test]
fn a_plank_across_two_equal_materials_has_contacts_with_each() {
    for (world, _) in grounds() {
        let plank = world.add(TACTUS_BODY_DYNAMIC, cuboid(0.4, 0.05, 0.2), at(1.0, 0.05, 0.5));
        world.step(10);
        let contacts = world.contacts(plank);
        for (strip, is_over) in [(0, (|x| x < 0.99) as fn(f64) -> bool), (1, |x| x > 1.01)] {
            let found: Vec<_> = contacts.iter().filter(|contact| is_over(contact.point.x)).collect();
            assert!(found.len() >= 2, "{contacts:?}");
            assert!(found.iter().all(|each| [each.material_index_a, each.material_index_b] == [NONE, STRIPS[strip]]));
        }
    }
}

#[test]
fn an_impact_gives_it_even_if_the_ground_is_gone_by_then() {
    for speed in [2.0, 100.0] {
        for (world, ground) in grounds() {
            let ball = world.add(TACTUS_BODY_DYNAMIC, sphere(0.1), at(2.5, 0.12, 0.4));
            world.set_velocity(ball, v(0.0, -speed, 0.0));
            world.start(3);
            world.destroy_body(ground);
            world.complete();
            let events = world.events();
            assert!(events.iter().any(|event| event.kind == TACTUS_EVENT_IMPACT && event.body_a == ground));
            for event in events {
                let expected = if event.kind == TACTUS_EVENT_IMPACT { STRIPS[2] } else { NONE };
                assert_eq!([event.material_index_a, event.material_index_b], [expected, NONE]);
            }
        }
    }
}

#[test]
fn a_sensor_is_told_what_it_has_met() {
    for (world, _) in grounds() {
        world.add_with(&body_def(TACTUS_BODY_DYNAMIC, at(1.5, 0.2, 0.4)), &sensor(sphere(0.1)));
        world.step(12);
        let enter = world.events()[0];
        assert_eq!(
            (enter.kind, enter.material_index_a, enter.material_index_b),
            (TACTUS_EVENT_SENSOR_ENTER, NONE, STRIPS[1])
        );
    }
}

#[test]
fn a_character_knows_what_it_walks_on() {
    for (world, _) in grounds() {
        let (walker, mut steps) = (Walker::new(&world, 0.5, 0.3, 0.5), Vec::new());
        ok(tactus_steer_character(world.raw, walker.body, v(1.0, 0.0, 0.0), 0.0));
        for _ in 0..240 {
            world.update(H);
            steps.push(walker.state().ground_material_index);
        }
        steps.dedup();
        assert_eq!(steps, [NONE, STRIPS[0], STRIPS[1], STRIPS[2], NONE]);
    }
}

#[test]
fn a_break_gives_it_for_the_triangle_that_gave_way() {
    let table = [TactusMaterial { friction: 0.5, restitution: 0.0 }; 5];
    let indices = STRIPS.map(|index| [index as u16; 2]);
    let (materials, material_count, material_indices) = (table.as_ptr(), 5, indices.as_ptr().cast());
    let pane =
        height_field(&TactusHeightFieldDef { materials, material_count, material_indices, ..field_def(&[0.0; 8], 4) });
    for ((x, index), speed) in [0.5, 1.5, 2.5].into_iter().zip(STRIPS).zip([0.0, 3.0, 50.0]) {
        let world = World::new();
        let def = TactusColliderDef { break_impulse: 0.01, ..collider_def(pane) };
        world.add_with(&body_def(TACTUS_BODY_STATIC, at(0.0, 0.0, 0.0)), &def);
        let ball = world.add(TACTUS_BODY_DYNAMIC, sphere(0.1), at(x, 0.11, 0.3));
        world.set_velocity(ball, v(0.0, -speed, 0.0));
        world.step(10);
        let breaks = world.events().into_iter().filter(|event| event.kind == TACTUS_EVENT_CONTACT_BROKEN);
        let found: Vec<_> = breaks.map(|event| [event.material_index_a, event.material_index_b]).collect();
        assert_eq!(found, [[index, NONE]], "at {speed} m/s");
    }
}
