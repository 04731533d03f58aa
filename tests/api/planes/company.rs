//! Characters, cloth, sensors and debug lines with a plane.

use super::*;
use crate::characters::{Walker, play};
use crate::props::{flat_mesh, kinds, moving, sensor};

fn walk(world: &World, walker: &Walker, velocity: TactusVec3, seconds: f64) {
    ok(tactus_steer_character(world.raw, walker.body, velocity, 0.0));
    run(world, seconds);
}

#[test]
fn a_character_rises_out_of_it_and_walks_on_it() {
    for (site, mode) in sites_and_modes() {
        for kind in [TACTUS_BODY_STATIC, TACTUS_BODY_KINEMATIC] {
            let (world, start) = (site.space(mode, 0.0), site.point(0.0, -5.0, 0.0));
            let ground = world.add(kind, plane(), site.transform);
            let walker = Walker::new(&world, start.x, start.y, start.z);
            walk(&world, &walker, v(0.0, 0.0, 0.0), 0.5);
            near_point(site.local(walker.feet()), DVec3::ZERO, 0.01);
            let start = walker.feet();
            walk(&world, &walker, site.vector(0.3, 0.0, 0.4), 4.0);
            near_point(site.local(walker.feet()) - site.local(start), dvec3(1.2, 0.0, 1.6), 0.002);
            let state = walker.state();
            assert_eq!((state.ground_state, state.ground_body), (TACTUS_GROUND_STATE_ON_GROUND, ground));
            near_point(site.local_point(state.ground_point), site.local(walker.feet()).with_y(0.0), 0.001);
        }
    }
}

#[test]
fn a_character_is_carried_up_down_and_along_and_as_it_walks_far_out() {
    for (site, mode) in sites_and_modes() {
        for climb in [2.0, -2.0] {
            let (world, linear_velocity) = (site.space(mode, 0.0), site.vector(3.0, climb, 0.0));
            let def = TactusBodyDef { linear_velocity, ..body_def(TACTUS_BODY_KINEMATIC, site.transform) };
            let (deck, start) = (world.add_with(&def, &collider_def(plane())), site.point(505.0, 0.0, 0.0));
            let walker = Walker::new(&world, start.x, start.y, start.z);
            let place = || site.local(walker.feet() - (world.position(deck) - position_of(site.transform)));
            walk(&world, &walker, site.vector(2.0, 0.0, 0.0), 1.0);
            let start = place();
            for _ in 0..50 {
                run(&world, 0.1);
                assert!(walker.is_grounded());
                near_point(site.local_vector(walker.state().ground_velocity), dvec3(3.0, climb, 0.0), 0.001);
            }
            near_point(place() - start, dvec3(10.0, 0.0, 0.0), 0.05);
        }
    }
}

#[test]
fn a_character_rides_a_moving_plane_and_is_stopped_by_an_upright_one() {
    for mode in MODES {
        let world = World::in_mode(mode);
        let def =
            TactusBodyDef { linear_velocity: v(0.0, 1.0, 2.0), ..body_def(TACTUS_BODY_KINEMATIC, at(0.0, 0.0, 0.0)) };
        let deck = world.add_with(&def, &collider_def(plane()));
        world.add(
            TACTUS_BODY_STATIC,
            plane(),
            posed(dvec3(3.0, 1e5, 0.0), Quat::from_rotation_arc(Vec3::Y, Vec3::NEG_X)),
        );
        let walker = Walker::new(&world, 0.0, 0.0, 0.0);
        walk(&world, &walker, v(2.0, 0.0, 0.0), 3.0);
        near_point(walker.drawn_feet() - position_of(world.drawn(deck)), dvec3(2.7, 0.0, 0.0), 0.02);
    }
}

#[test]
fn a_character_and_a_crate_are_drawn_still_on_a_plane_that_the_host_moves() {
    for (site, mode) in sites_and_modes() {
        let (world, velocity) = (site.space(mode, 0.0), site.axes * dvec3(2.0, 0.0, 1.0));
        let deck = world.add(TACTUS_BODY_KINEMATIC, plane(), site.transform);
        let walker = Walker::new(&world, site.position.x, site.position.y, site.position.z);
        ok(tactus_steer_character(world.raw, walker.body, v(0.0, 0.0, 0.0), 0.0));
        let riders = [walker.body, world.add_crate(site.at(0.0, 0.5, 5.0), v(0.0, 0.0, 0.0))];
        let mut seats = [DVec3::ZERO; 2];
        for (time, seconds) in play(90.0, 0.2, 4.0) {
            let position = position_of(site.transform) + velocity * time;
            world.move_kinematic(deck, posed(position, rotation_of(site.transform)));
            world.update(seconds);
            let places = riders.map(|body| site.local(position_of(world.drawn(body)) - velocity * time));
            if time < 2.0 {
                seats = places;
            }
            (0..2).for_each(|at| near_point(places[at], seats[at], 0.001));
        }
        near(seats[1].y, 0.5, 0.001);
    }
}

#[test]
fn cloth_lies_on_it_at_its_thickness() {
    let indices = [0u32, 2, 1, 1, 2, 3];
    for site in Site::all() {
        for height in [0.5, -0.2] {
            let world = site.world(TACTUS_SYNC_MODE_SYNCHRONOUS, 0.0);
            let vertices = [v(0.0, 0.0, 0.0), v(0.3, 0.0, 0.0), v(0.0, 0.0, 0.3), v(0.3, 0.0, 0.3)];
            let def = TactusClothDef {
                vertices: vertices.as_ptr(),
                indices: indices.as_ptr(),
                vertex_count: 4,
                triangle_count: 2,
                transform: site.at(0.0, height, 0.0),
                ..sized(|def, size| unsafe { tactus_cloth_def_init(def, size) })
            };
            let cloth = output(|cloth| unsafe { tactus_create_cloth(world.raw, &def, cloth) });
            run(&world, 4.0);
            let origin = site.position.into();
            for vertex in list(|all, room, count| unsafe {
                tactus_get_cloth_vertices(world.raw, cloth, origin, all, room, count)
            }) {
                near(site.local_vector(vertex).y, def.thickness.into(), 0.001);
            }
            let activity = output(|activity| unsafe { tactus_get_cloth_activity(world.raw, cloth, activity) });
            assert_eq!(activity, TACTUS_ACTIVITY_ASLEEP);
        }
    }
}

#[test]
fn as_a_sensor_it_tells_where_a_body_goes_under_and_when_it_is_out() {
    for (site, mode) in sites_and_modes() {
        for (kind, speed) in [(TACTUS_BODY_STATIC, 2.0), (TACTUS_BODY_STATIC, 200.0), (TACTUS_BODY_KINEMATIC, 2.0)] {
            let world = World::in_space(mode);
            world.add_with(&body_def(kind, site.transform), &sensor(plane()));
            let ball = world
                .add_with(&moving(site.at(0.0, 1.1, 0.0), site.vector(0.0, -speed, 0.0)), &collider_def(sphere(0.1)));
            run(&world, 1.0);
            let events = world.events();
            assert_eq!(kinds(&events), [TACTUS_EVENT_SENSOR_ENTER]);
            near_point(site.local_point(events[0].point).with_y(0.0), DVec3::ZERO, 0.002);
            near(
                site.local_point(events[0].point).y,
                0.0,
                if kind == TACTUS_BODY_STATIC { 0.002 } else { 2.0 * speed * H },
            );
            world.set_velocity(ball, site.vector(0.0, speed, 0.0));
            run(&world, 1.2);
            assert_eq!(kinds(&world.events()), [TACTUS_EVENT_SENSOR_EXIT]);
        }
    }
}

#[test]
fn as_a_sensor_it_feels_a_posed_mesh_to_the_millimetre() {
    for site in Site::all() {
        let world = World::in_space(TACTUS_SYNC_MODE_SYNCHRONOUS);
        world.add_with(&body_def(TACTUS_BODY_STATIC, site.transform), &sensor(plane()));
        let raft = world.add(TACTUS_BODY_KINEMATIC, flat_mesh(2), site.at(0.0, 1.0, 0.0));
        for (height, events) in [
            (0.001, &[][..]),
            (-0.001, &[TACTUS_EVENT_SENSOR_ENTER]),
            (-50.0, &[]),
            (0.001, &[TACTUS_EVENT_SENSOR_EXIT]),
        ] {
            world.move_kinematic(raft, site.at(0.0, height, 0.0));
            run(&world, 3.0 * H);
            assert_eq!(kinds(&world.events()), events, "at {height}");
        }
    }
}

#[test]
fn a_falling_sensor_feels_a_solid_plane() {
    for site in Site::all() {
        let world = site.world(TACTUS_SYNC_MODE_SYNCHRONOUS, 0.0);
        world.add_with(&body_def(TACTUS_BODY_DYNAMIC, site.at(0.0, 1.0, 0.0)), &sensor(sphere(0.1)));
        run(&world, 1.0);
        let events = world.events();
        assert_eq!(kinds(&events), [TACTUS_EVENT_SENSOR_ENTER]);
        near_point(site.local_point(events[0].point), DVec3::ZERO, 0.002);
    }
}

#[test]
fn its_debug_lines_are_a_grid_beneath_the_viewer() {
    let flags = TACTUS_DEBUG_DRAW_SHAPES | TACTUS_DEBUG_DRAW_BOUNDS | TACTUS_DEBUG_DRAW_INCLUDE_STATIC;
    for site in Site::all() {
        let (world, eye) = (site.world(TACTUS_SYNC_MODE_SYNCHRONOUS, 0.0), site.point(0.3, 2.0, 0.0).into());
        let lines = list(|lines, room, count| unsafe {
            tactus_get_debug_lines(world.raw, flags, eye, 0.0, lines, room, count)
        });
        assert_eq!(lines.len(), 2 * 65);
        for end in lines.iter().flat_map(|line| [line.start, line.end]) {
            let place = site.local_vector(end) + dvec3(0.3, 2.0, 0.0);
            near_point(place, place.round().with_y(0.0), 1e-4);
            near(place.abs().max_element(), 32.0, 1e-4);
        }
    }
}
