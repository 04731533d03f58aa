//! The contacts of a shape at a pose, casts that start in overlap, and queries that need no shape.

use crate::support::*;

const SIZE: usize = size_of::<TactusShapeContact>();

fn collide(
    world: Solver,
    shape: TactusShapeId,
    pose: TactusTransform,
    margin: f32,
    filter: *const TactusQueryFilter,
) -> Vec<TactusShapeContact> {
    list(|items, room, count| unsafe {
        tactus_collide_shape(world.raw, shape, pose, margin, filter, items, SIZE, room, count)
    })
}

/// Flat, 4 m square, and with cells of 0.1 m.
fn field() -> TactusShapeId {
    let (heights, def) = ([0.0; 41 * 41], sized(|def, size| unsafe { tactus_height_field_def_init(def, size) }));
    let def = TactusHeightFieldDef { column_count: 41, row_count: 41, heights: heights.as_ptr(), ..def };
    let field = output(|shape| unsafe { tactus_create_height_field_shape(&def, shape) });
    output(|shape| unsafe { tactus_create_scaled_shape(field, v(0.1, 1.0, 0.1), shape) })
}

#[test]
fn a_capsule_in_a_corner_has_the_floor_and_within_the_margin_the_wall() {
    let world = World::new();
    let (floor, far) = (world.add(TACTUS_BODY_STATIC, field(), at(1e6, 0.0, 0.0)), 1e6 + 2.0);
    let def = TactusBodyDef { user_data: 7, ..body_def(TACTUS_BODY_STATIC, at(far + 0.9, 1.0, 2.0)) };
    let wall = world.add_with(&def, &TactusColliderDef { user_data: 8, ..collider_def(cuboid(0.5, 1.0, 1.0)) });
    let within = |margin| collide(*world, capsule(0.6, 0.3), at(far, 0.85, 2.0), margin, null());
    let contacts = within(0.11);
    assert_eq!(contacts.iter().map(|contact| contact.body).collect::<Vec<_>>(), [floor, wall, wall]);
    assert_eq!(within(0.09), contacts[..1]);
    assert_eq!((contacts[0].normal, contacts[1].user_data, contacts[1].collider_user_data), (v(0.0, 1.0, 0.0), 7, 8));
    near(contacts[0].depth, 0.05, 1e-5);
    near(contacts[0].point.x, far, 1e-4);
    near(contacts[0].point.y, 0.0, 1e-5);
    for contact in &contacts[1..] {
        near(contact.depth, -0.1, 1e-5);
        near(contact.normal.x, -1.0, 1e-5);
        near(contact.point.x, far + 0.4, 1e-5);
        near((contact.point.y - 0.85).abs(), 0.6, 1e-5);
    }
}

#[test]
fn a_cast_that_starts_in_a_slope_has_its_normal_and_can_slide_or_leave() {
    let tilt = Quat::from_rotation_z(0.5);
    let (up, along) = (tilt * Vec3::Y, tilt * Vec3::X);
    for (ground, middle) in [(field(), vec3(2.0, 0.0, 2.0)), (cuboid(9.0, 3.0, 9.0), Vec3::Y * 3.0)] {
        let world = World::new();
        world.add(TACTUS_BODY_STATIC, ground, posed((tilt * -middle).as_dvec3(), tilt));
        // Each reaches 0.5 m below its centre.
        for shape in [sphere(0.5), cuboid(0.2, 0.5, 0.6), capsule(0.4, 0.1)] {
            for depth in [0.001, 0.1, 0.45] {
                let start = posed((up * (0.5 - depth)).as_dvec3(), tilt);
                let cast = |way: Vec3| {
                    sized(|hit, size| unsafe {
                        tactus_cast_shape(world.raw, shape, start, way.into(), null(), hit, size)
                    })
                };
                let hit = cast(Vec3::NEG_Y * 100.0);
                near(vec3(hit.normal.x, hit.normal.y, hit.normal.z).distance(up), 0.0, 1e-4);
                near(dvec3(hit.point.x, hit.point.y, hit.point.z).dot(up.as_dvec3()), 0.0, 1e-4);
                assert_eq!((hit.fraction, cast(along).body, cast(Vec3::Y).body), (0.0, 0, 0));
                near(collide(*world, shape, start, 0.0, null())[0].depth, depth.into(), 1e-4);
            }
        }
    }
}

#[test]
fn contacts_can_be_with_drawn_poses() {
    let world = World::in_space(TACTUS_SYNC_MODE_ASYNCHRONOUS);
    let body = world.add_crate(at(0.0, 0.0, 0.0), v(120.0, 0.0, 0.0));
    (0..20).for_each(|_| world.update(1.0 / 45.0));
    let behind = at(position_of(world.drawn(body)).x - 0.8, 0.0, 0.0);
    let drawn = TactusQueryFilter { use_drawn_poses: 1, ..query_filter() };
    near(collide(*world, sphere(0.1), behind, 0.3, &drawn)[0].depth, -0.2, 1e-4);
    assert_eq!(collide(*world, sphere(0.1), behind, 0.3, null()), []);
}

#[test]
fn a_sphere_a_capsule_and_a_box_find_what_their_shapes_do() {
    let (world, mut random) = (World::new(), Random(5));
    world.add(TACTUS_BODY_STATIC, field(), at(-2.0, 0.0, -2.0));
    world.add_crate(at(0.0, 0.5, 0.0), v(0.0, 0.0, 0.0));
    let (raw, way, half, size) = (world.raw, v(0.3, -2.0, 0.1), v(0.2, 0.3, 0.4), size_of::<TactusOverlap>());
    macro_rules! ask {
        ($cast:ident, $overlap:ident, $collide:ident, $($shape:expr),*) => {
            unsafe {(
                sized(|hit, size| $cast(raw, $($shape,)* way, null(), hit, size)),
                list(|items, room, count| $overlap(raw, $($shape,)* null(), items, size, room, count)),
                list(|items, room, count| $collide(raw, $($shape,)* 0.1, null(), items, SIZE, room, count)),
            )}
        };
    }
    for _ in 0..50 {
        let [x, y, z] = [-1.0, 0.0, -1.0].map(|least| random.between(least, 1.2));
        let (centre, pose) = (at(x, y, z), posed(dvec3(x, y, z), Quat::from_rotation_x(3.0 * z as f32)));
        let of = |shape, pose| ask!(tactus_cast_shape, tactus_overlap_shape, tactus_collide_shape, shape, pose);
        assert_eq!(
            ask!(tactus_cast_sphere, tactus_overlap_sphere, tactus_collide_sphere, 0.3, centre.position),
            of(sphere(0.3), centre)
        );
        assert_eq!(
            ask!(tactus_cast_capsule, tactus_overlap_capsule, tactus_collide_capsule, 0.4, 0.2, pose),
            of(capsule(0.4, 0.2), pose)
        );
        assert_eq!(
            ask!(tactus_cast_box, tactus_overlap_box, tactus_collide_box, half, pose),
            of(cuboid(0.2, 0.3, 0.4), pose)
        );
    }
}
