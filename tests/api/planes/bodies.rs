//! Dynamic bodies on a plane.

use super::*;
use crate::props::{cylinder, moving, prism, surface};
use crate::shapes::channel;

/// Each with the height of its origin when it stands.
fn solids() -> [(TactusShapeId, f64); 7] {
    [
        (sphere(0.3), 0.3),
        (cube(), 0.5),
        (cuboid(0.02, 0.001, 0.03), 0.001),
        (capsule(0.0, 0.01), 0.01),
        (cylinder(0.4, 0.3), 0.4),
        (prism(40, 0.6, 0.4), 0.6),
        (channel(), 1.0),
    ]
}

#[test]
fn every_solid_lands_where_it_is_dropped_and_sleeps() {
    let solids = solids();
    for (site, mode) in sites_and_modes() {
        let (world, x) = (site.world(mode, 0.0), |at: usize| 4.0 * at as f64);
        let drop = |at: usize| world.add(TACTUS_BODY_DYNAMIC, solids[at].0, site.at(x(at), solids[at].1 + 0.3, 0.0));
        let bodies: Vec<_> = (0..solids.len()).map(drop).collect();
        run(&world, 2.0);
        for (at, body) in bodies.into_iter().enumerate() {
            near_point(site.local(world.position(body)), dvec3(x(at), solids[at].1, 0.0), 0.002);
            assert_eq!(world.activity(body), TACTUS_ACTIVITY_ASLEEP, "solid {at} at {site:?}");
        }
    }
}

#[test]
fn a_large_ball_lands_from_any_height() {
    for site in Site::all() {
        let world = site.world(TACTUS_SYNC_MODE_SYNCHRONOUS, 0.0);
        let drop = |at: u8| site.at(5.0 * f64::from(at), 3.0 + 1.5 * f64::from(at), 0.0);
        let balls: Vec<_> = (0..60).map(|at| world.add(TACTUS_BODY_DYNAMIC, sphere(2.0), drop(at))).collect();
        for _ in 0..300 {
            world.step(1);
            assert!(balls.iter().all(|&ball| site.local(world.position(ball)).y > 1.99));
        }
    }
}

#[test]
fn a_body_that_starts_beneath_it_comes_out_on_top() {
    let solids = solids();
    for (site, (depth, speed)) in Site::all().into_iter().flat_map(|site| [(site, (0.7, 0.0)), (site, (12.0, 30.0))]) {
        let world = site.world(TACTUS_SYNC_MODE_SYNCHRONOUS, 0.0);
        let bury = |at: usize| {
            let transform = posed(site.point(10.0 * at as f64, -depth, 0.0), Quat::from_rotation_x(at as f32));
            world.add_with(&moving(transform, site.vector(0.0, -speed, 0.0)), &collider_def(solids[at].0))
        };
        let bodies: Vec<_> = (0..solids.len()).map(bury).collect();
        for _ in 0..600 {
            world.step(1);
            for &body in &bodies {
                let height = site.local(world.position(body)).y;
                assert!((-depth - 0.5..2.5).contains(&height), "it neither sinks nor is thrown, but is at {height}");
            }
        }
        for body in bodies {
            assert!(site.local(world.position(body)).y > 0.0);
            assert!(world.contacts(body).iter().all(|contact| contact.depth < 0.005));
        }
    }
}

#[test]
fn a_box_holds_on_a_gentle_slope_and_slides_down_a_steep_one() {
    for site in Site::all() {
        for slope in [0.5_f64, 0.7] {
            let world = site.world(TACTUS_SYNC_MODE_SYNCHRONOUS, slope);
            let def = TactusBodyDef { sleep_speed: 0.0, ..body_def(TACTUS_BODY_DYNAMIC, site.at(0.0, 0.1, 0.0)) };
            let body = world.add_with(&def, &collider_def(cuboid(0.3, 0.1, 0.3)));
            run(&world, 10.0);
            let way = 50.0 * G * (slope.sin() - 0.6 * slope.cos()).max(0.0);
            near_point(site.local(world.position(body)), dvec3(way, 0.1, 0.0), 0.001 + 0.005 * way);
        }
    }
}

#[test]
fn a_ball_rolls_for_200_m_without_a_bump() {
    for site in Site::all() {
        let world = site.world(TACTUS_SYNC_MODE_SYNCHRONOUS, 0.0);
        let def = moving(site.at(0.0, 0.5, 0.0), site.vector(11.2, 0.0, 8.4));
        let ball = world.add_with(&def, &collider_def(sphere(0.5)));
        run(&world, 1.0);
        for _ in 0..1200 {
            world.step(1);
            // A ball that starts by sliding ends up rolling at five sevenths of its speed.
            near_point(site.local_vector(world.velocity(ball).into()), dvec3(8.0, 0.0, 6.0), 0.02);
            near(site.local(world.position(ball)).y, 0.5, 0.001);
        }
    }
}

#[test]
fn a_bullet_bounces_where_its_line_meets_the_plane() {
    for (site, mode) in sites_and_modes() {
        let world = site.world(mode, 0.0);
        let def =
            TactusBodyDef { gravity_scale: 0.0, ..moving(site.at(0.0, 12.01, 0.0), site.vector(100.0, -300.0, 0.0)) };
        let bullet = world.add_with(&def, &surface(sphere(0.01), 0.0, 0.5));
        world.step(6);
        near_point(site.local(world.position(bullet)), dvec3(10.0, 9.01, 0.0), 0.005);
        let impact = world.events().into_iter().find(|event| event.kind == TACTUS_EVENT_IMPACT).unwrap();
        near_point(site.local_point(impact.point), dvec3(4.0, 0.0, 0.0), 0.002);
        near(impact.speed, 300.0, 0.1);
    }
}

#[test]
fn contacts_are_at_a_crates_corners_and_bear_its_weight() {
    for site in Site::all() {
        let world = site.world(TACTUS_SYNC_MODE_SYNCHRONOUS, 0.0);
        let body = world.add_crate(site.at(0.0, 0.5, 0.0), v(0.0, 0.0, 0.0));
        world.step(20);
        let contacts = world.contacts(body);
        assert_eq!(contacts.len(), 4);
        for contact in contacts {
            near_point(site.local_point(contact.point).abs(), dvec3(0.5, 0.0, 0.5), 0.001);
            near_point(site.local_vector(contact.normal), DVec3::NEG_Y, 1e-5);
            near(contact.impulse, G * H / 4.0, 0.002);
        }
    }
}

#[test]
fn a_kinematic_plane_carries_a_crate() {
    for (site, mode) in sites_and_modes() {
        let (world, velocity) = (site.space(mode, 0.0), site.vector(3.0, 1.0, 0.0));
        let def = TactusBodyDef { linear_velocity: velocity, ..body_def(TACTUS_BODY_KINEMATIC, site.transform) };
        let deck = world.add_with(&def, &collider_def(plane()));
        let body = world.add_crate(site.at(0.0, 0.5, 0.0), velocity);
        run(&world, 15.0);
        let travel = world.position(deck) - position_of(site.transform);
        near(travel.length(), 15.0 * 10f64.sqrt(), 0.2);
        near_point(site.local(world.position(body) - travel), dvec3(0.0, 0.5, 0.0), 0.002);
    }
}

#[test]
fn a_plane_that_tips_sheds_a_box_at_its_angle_of_friction() {
    let world = World::new();
    let def =
        TactusBodyDef { angular_velocity: v(0.0, 0.0, 0.05), ..body_def(TACTUS_BODY_KINEMATIC, at(0.0, 0.0, 0.0)) };
    let deck = world.add_with(&def, &collider_def(plane()));
    let body = world.add(TACTUS_BODY_DYNAMIC, cuboid(0.5, 0.1, 0.5), at(0.0, 0.1, 100.0));
    let place = || local(world.transform(deck), world.position(body));
    // It slips at an arc tangent of 0.6, which is 0.54 rad.
    run(&world, 0.52 / 0.05);
    near_point(place(), dvec3(0.0, 0.1, 100.0), 0.005);
    run(&world, 0.08 / 0.05);
    assert!(place().x < -0.1, "{}", place());
    near(place().y, 0.1, 0.002);
}

#[test]
fn six_planes_and_a_box_on_one_body_make_a_room() {
    let world = World::new();
    let table = TactusColliderDef { offset: at(0.0, -0.5, 0.0), ..collider_def(cuboid(1.0, 0.5, 1.0)) };
    let room = world.add_with(&body_def(TACTUS_BODY_STATIC, at(0.0, 0.0, 0.0)), &table);
    for normal in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z] {
        let offset = posed(normal.as_dvec3() * -40.0, Quat::from_rotation_arc(Vec3::Y, normal));
        world.create_collider(room, &TactusColliderDef { offset, ..surface(plane(), 0.0, 1.0) });
    }
    let resting = world.add_crate(at(0.0, 0.6, 0.0), v(0.0, 0.0, 0.0));
    let def = TactusBodyDef { gravity_scale: 0.0, ..moving(at(9.0, 9.0, 9.0), v(200.0, 130.0, -90.0)) };
    let ball = world.add_with(&def, &collider_def(sphere(0.1)));
    for _ in 0..120 {
        world.step(1);
        assert!(world.position(ball).abs().max_element() < 39.901, "{} {}", world.position(ball), world.velocity(ball));
    }
    near_point(world.velocity(ball).abs().as_dvec3(), dvec3(200.0, 130.0, 90.0), 0.1);
    near_point(world.position(resting), dvec3(0.0, 0.5, 0.0), 0.002);
}

#[test]
fn a_ball_rolls_over_a_tile_that_is_flush_with_the_plane() {
    for site in Site::all() {
        let world = site.world(TACTUS_SYNC_MODE_SYNCHRONOUS, 0.0);
        world.add(TACTUS_BODY_STATIC, cube(), site.at(3.0, -0.5, 0.0));
        for (z, shape) in [(-0.25, sphere(0.2)), (0.25, cuboid(0.2, 0.2, 0.2))] {
            world.add_with(&moving(site.at(0.0, 0.2, z), site.vector(4.0, 0.0, 0.0)), &surface(shape, 0.0, 0.0));
        }
        for _ in 0..90 {
            world.step(1);
            for &body in &world.bodies()[2..] {
                near_point(site.local_vector(world.velocity(body).into()), dvec3(4.0, 0.0, 0.0), 0.02);
            }
        }
    }
}

#[test]
fn a_floor_can_become_a_plane_and_a_box_again_under_a_crate() {
    let (world, mut floor) = (World::new(), collider_def(cuboid(100.0, 0.5, 100.0)));
    floor.offset = at(0.0, -0.5, 0.0);
    let collider = world.create_collider(world.create_body(&body_def(TACTUS_BODY_STATIC, at(0.0, 0.0, 0.0))), &floor);
    let body = world.add_crate(at(70.0, 0.5, 0.0), v(0.0, 0.0, 0.0));
    for def in [floor, collider_def(plane()), floor] {
        ok(unsafe { tactus_set_collider_def(world.raw, collider, &def) });
        world.step(20);
        near_point(world.position(body), dvec3(70.0, 0.5, 0.0), 0.002);
    }
}

#[test]
fn a_slide_goes_on_through_an_origin_shift_and_replays_from_a_snapshot() {
    for (site, mode) in sites_and_modes() {
        let world = site.world(mode, 0.0);
        let body = world.add_crate(site.at(0.0, 0.5, 0.0), site.vector(6.0, 0.0, 0.0));
        world.step(20);
        ok(tactus_shift_origin(world.raw, (-site.position).into()));
        let snapshot = output(|snapshot| unsafe { tactus_take_snapshot(world.raw, snapshot) });
        world.step(100);
        let end = site.local(world.position(body) + site.position);
        near_point(end, dvec3(36.0 / (2.0 * 0.6 * G), 0.5, 0.0), 0.02);
        let bits = world.bits();
        ok(tactus_restore_snapshot(world.raw, snapshot));
        world.step(100);
        assert_eq!(world.bits(), bits);
        ok(tactus_destroy_snapshot(snapshot));
    }
}

#[test]
fn a_dynamic_body_cannot_have_one() {
    let (world, invalid) = (World::new(), TACTUS_ERROR_INVALID_ARGUMENT);
    let body = world.create_body(&body_def(TACTUS_BODY_DYNAMIC, at(0.0, 0.0, 0.0)));
    refused(unsafe { tactus_create_collider(world.raw, body, &collider_def(plane()), null_mut()) }, invalid, "plane");
    let ground = world.add(TACTUS_BODY_STATIC, plane(), at(0.0, 0.0, 0.0));
    refused(tactus_set_body_kind(world.raw, ground, TACTUS_BODY_DYNAMIC), TACTUS_ERROR_INVALID_STATE, "plane");
    refused(unsafe { tactus_create_scaled_shape(plane(), v(1.0, -1.0, 1.0), &mut 0) }, invalid, "mirror");
}
