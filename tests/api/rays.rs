//! Ray casts and their filter.

use crate::support::*;

fn down(world: &World, x: f64, filter: &TactusQueryFilter) -> TactusHit {
    world.filtered_ray(p(x, 5.0, 0.0), v(0.0, -10.0, 0.0), filter)
}

#[test]
fn a_ray_sees_a_write_at_once_with_no_step() {
    for kind in [TACTUS_BODY_STATIC, TACTUS_BODY_KINEMATIC, TACTUS_BODY_DYNAMIC] {
        let world = World::new();
        let body = world.create_body(&TactusBodyDef { user_data: 42, ..body_def(kind, at(0.0, 0.0, 0.0)) });
        let collider = world.create_collider(body, &collider_def(cube()));
        world.teleport(body, at(10.0, 0.0, 0.0));
        assert_eq!(down(&world, 0.0, &query_filter()), TactusHit { fraction: 1.0, ..TactusHit::default() });
        let hit = down(&world, 10.0, &query_filter());
        assert_eq!((hit.body, hit.collider, hit.user_data, hit.normal), (body, collider, 42, v(0.0, 1.0, 0.0)));
        near(hit.fraction, 0.45, 1e-6);
        near(hit.point.y, 0.5, 1e-6);
    }
}

#[test]
fn a_filter_picks_by_sensor_layer_group_kind_and_body() {
    let world = World::new();
    let add = |kind, y, def: TactusColliderDef| world.add_with(&body_def(kind, at(0.0, y, 0.0)), &def);
    let plain = collider_def(sphere(0.25));
    let sensor = add(TACTUS_BODY_STATIC, 4.0, TactusColliderDef { is_sensor: 1, ..plain });
    let top = add(TACTUS_BODY_DYNAMIC, 3.0, TactusColliderDef { layers: 2, group: 9, ..plain });
    let bottom = add(TACTUS_BODY_KINEMATIC, 2.0, plain);
    let all = query_filter();
    for (filter, expected) in [
        (all, top),
        (TactusQueryFilter { include_sensors: 1, ..all }, sensor),
        (TactusQueryFilter { mask: 1, ..all }, bottom),
        (TactusQueryFilter { group: 9, ..all }, bottom),
        (TactusQueryFilter { body_kinds: TACTUS_QUERY_KINEMATIC, ..all }, bottom),
        (TactusQueryFilter { body_kinds: TACTUS_QUERY_STATIC, ..all }, 0),
        (TactusQueryFilter { ignored_bodies: &top, ignored_body_count: 1, ..all }, bottom),
    ] {
        assert_eq!(down(&world, 0.0, &filter).body, expected);
    }
}

#[test]
fn a_ray_can_hit_bodies_where_they_are_drawn() {
    for speed in [6.0, 300.0] {
        let world = World::in_space(TACTUS_SYNC_MODE_ASYNCHRONOUS);
        let def =
            TactusBodyDef { linear_velocity: v(speed, 0.0, 0.0), ..body_def(TACTUS_BODY_DYNAMIC, at(0.0, 0.0, 0.0)) };
        let body = world.add_with(&def, &collider_def(sphere(0.02)));
        (0..10).for_each(|_| world.update(1.03 * H));
        let as_drawn = TactusQueryFilter { use_drawn_poses: 1, ..query_filter() };
        let (drawn, completed) = (world.drawn(body).position.x, world.position(body).x);
        assert_eq!([drawn, completed].map(|x| down(&world, x, &as_drawn).body), [body, 0]);
        assert_eq!([drawn, completed].map(|x| down(&world, x, &query_filter()).body), [0, body]);
    }
}

#[test]
fn hulls_and_meshes_are_hit() {
    let world = World::new();
    let points = [v(-1.0, 0.0, -1.0), v(0.0, 0.0, 1.0), v(1.0, 0.0, -1.0), v(0.0, -1.0, 0.0)];
    let hull = output(|shape| unsafe { tactus_create_hull_shape(points.as_ptr(), 4, shape) });
    let mesh =
        output(|shape| unsafe { tactus_create_mesh_shape(points.as_ptr(), 4, [0, 0, 1, 0, 1, 2].as_ptr(), 2, shape) });
    world.add(TACTUS_BODY_DYNAMIC, hull, at(0.0, 1.0, 0.0));
    let level = world.add(TACTUS_BODY_STATIC, mesh, at(10.0, 2.0, 0.0));
    ok(tactus_release_shape(mesh));
    near(down(&world, 0.0, &query_filter()).point.y, 1.0, 1e-5);
    let hit = down(&world, 10.0, &query_filter());
    assert_eq!((hit.body, hit.part), (level, 1));
    refused(tactus_set_body_kind(world.raw, level, TACTUS_BODY_DYNAMIC), TACTUS_ERROR_INVALID_STATE, "mesh");
}
