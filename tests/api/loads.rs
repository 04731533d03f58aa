//! Small, thin and light things bear what rests on them.

use crate::props::cylinder;
use crate::support::*;

fn floor() -> World<'static> {
    let world = World::new();
    world.add_floor();
    world
}

/// Gives the top one.
fn add_stack(world: &World, shape: TactusShapeId, count: u32, place: impl Fn(f64) -> DVec3) -> TactusBodyId {
    let add = |level| world.add(TACTUS_BODY_DYNAMIC, shape, posed(place(f64::from(level)), Quat::IDENTITY));
    (0..count).map(add).collect::<Vec<_>>()[count as usize - 1]
}

#[test]
fn uneven_towers_of_dice_stand() {
    for (count, edge) in [(10, 0.02), (15, 0.05)] {
        let half = edge as f32 / 2.0;
        for tower in (0..6).map(f64::from) {
            let world = floor();
            // Each is off the axis by up to a tenth of what would tip it.
            let place = |level: f64| {
                dvec3(0.05 * (2.4 * level + tower).sin(), level + 0.5, 0.05 * (1.7 * level + 3.0 * tower).cos()) * edge
            };
            let top = add_stack(&world, cuboid(half, half, half), count, place);
            world.step(600);
            near(world.position(top).distance(place(f64::from(count - 1))), 0.0, edge);
        }
    }
}

#[test]
fn stacks_of_books_and_of_poker_chips_keep_their_height() {
    for (shape, thickness) in [(cuboid(0.105, 0.0125, 0.15), 0.025), (cylinder(0.00165, 0.0195), 0.0033)] {
        let world = floor();
        let top = add_stack(&world, shape, 20, |level| DVec3::Y * (level + 0.5) * thickness);
        world.step(600);
        near((world.position(top).y / thickness + 0.5) / 20.0, 1.0, 0.05);
    }
}

#[test]
fn forty_cubes_dropped_in_line_land_as_a_stack() {
    let world = World::with(|def| def.gravity = v(0.0, -10.0, 0.0));
    world.add_floor();
    let top = add_stack(&world, cube(), 40, |level| DVec3::Y * (0.75 + 1.25 * level));
    (0..3).for_each(|_| world.step(600));
    near(world.position(top).y, 39.5, 1.5);
}

#[test]
fn a_book_and_a_block_bear_a_hundred_times_their_mass() {
    let book = (0.5, vec3(0.105, 0.0125, 0.15), vec3(0.1, 0.2, 0.1), 0.0);
    let block = (0.2, Vec3::splat(0.05), Vec3::splat(0.1), 0.015);
    for (mass, prop_half, load_half, off_centre) in [book, block] {
        let world = floor();
        let add = |half: Vec3, x: f64, y: f32, mass: f32| {
            let def = TactusBodyDef { mass, ..body_def(TACTUS_BODY_DYNAMIC, at(x, y.into(), 0.0)) };
            world.add_with(&def, &collider_def(cuboid(half.x, half.y, half.z)))
        };
        let height = 2.0 * prop_half.y + load_half.y;
        let (prop, load) = (add(prop_half, 0.0, prop_half.y, mass), add(load_half, off_centre, height, 100.0 * mass));
        world.step(600);
        near(world.position(load).y, height.into(), 0.005);
        near((world.position(load) - world.position(prop)).with_y(0.0).length(), off_centre, 0.01);
    }
}

/// The share of its true height that a stack of 30 has after 5 s, and whether it is then asleep.
fn landed_share(shape: TactusShapeId, thickness: f64, gap: f64) -> (f64, bool) {
    let world = floor();
    let place = |level: f64| dvec3(1e-3 * (2.4 * level).sin(), (level + 0.5) * thickness + (level + 1.0) * gap, 0.0);
    let top = add_stack(&world, shape, 30, place);
    world.step(300);
    ((world.position(top).y / thickness + 0.5) / 30.0, world.activity(top) == TACTUS_ACTIVITY_ASLEEP)
}

#[test]
fn thin_things_that_were_made_with_gaps_land_as_a_stack() {
    for (shape, thickness) in [(cuboid(0.03, 0.0015, 0.04), 0.003), (cylinder(0.00165, 0.0195), 0.0033)] {
        for gap in [0.0003, 0.001, 0.003] {
            let (share, is_asleep) = landed_share(shape, thickness, gap);
            near(share, 1.0, 0.05);
            assert!(is_asleep, "with gaps of {gap}");
        }
    }
}

#[test]
fn a_coin_lies_flat_on_another_however_it_is_turned() {
    // Their caps overlap in a polygon of 32 corners where the turn is half of one side.
    for turn in 0..16 {
        let (world, coin) = (floor(), cylinder(0.002, 0.02));
        world.add(TACTUS_BODY_STATIC, coin, at(0.0, 0.002, 0.0));
        let rotation = Quat::from_rotation_y(turn as f32 * std::f32::consts::TAU / 256.0);
        let top = world.add(TACTUS_BODY_DYNAMIC, coin, posed(dvec3(1e-4, 0.006, 0.0), rotation));
        for _ in 0..10 {
            world.step(1);
            near(world.spin(top).length(), 0.0, 0.01);
        }
    }
}

#[test]
fn a_dozen_pencils_bear_four_hundred_times_their_mass() {
    let (world, lying) = (floor(), Quat::from_rotation_x(std::f32::consts::FRAC_PI_2));
    let add = |shape, mass, transform| {
        world.add_with(&TactusBodyDef { mass, ..body_def(TACTUS_BODY_DYNAMIC, transform) }, &collider_def(shape))
    };
    for pencil in 0..12 {
        add(capsule(0.08, 0.005), 0.01, posed(dvec3(0.05 * f64::from(pencil) - 0.275, 0.005, 0.0), lying));
    }
    world.step(60);
    let load = add(cuboid(0.35, 0.1, 0.1), 48.0, at(0.0, 0.11, 0.0));
    for _ in 0..120 {
        world.step(1);
        near(world.position(load).y, 0.11, 0.002);
    }
}

#[test]
fn a_bonded_wall_of_three_hundred_thin_tiles_keeps_its_height() {
    let (world, tile) = (floor(), cuboid(0.1, 0.01, 0.05));
    let place = |row: u32, column: u32| at(0.101 * f64::from(2 * column + row % 2), 0.01 + 0.02 * f64::from(row), 0.0);
    let places = (0..25).flat_map(|row| (0..13 - row % 2).map(move |column| place(row, column)));
    let tiles: Vec<_> = places.map(|place| world.add(TACTUS_BODY_DYNAMIC, tile, place)).collect();
    world.step(240);
    near((world.position(tiles[tiles.len() - 6]).y + 0.01) / 0.5, 1.0, 0.05);
}

#[test]
fn a_stack_that_is_rammed_against_a_wall_is_neither_thrown_nor_driven_through() {
    let world = floor();
    world.add(TACTUS_BODY_STATIC, cuboid(0.05, 1.0, 1.0), at(0.2, 1.0, 0.0));
    let place = |level: u32| at(0.0, 0.0125 + 0.025 * f64::from(level), 0.0);
    let books: Vec<_> =
        (0..10).map(|level| world.add(TACTUS_BODY_DYNAMIC, cuboid(0.1, 0.0125, 0.15), place(level))).collect();
    let ram = world.add(TACTUS_BODY_KINEMATIC, cuboid(0.2, 0.2, 0.3), at(-0.35, 0.2, 0.0));
    world.set_velocity(ram, v(0.2, 0.0, 0.0));
    // By the end the ram has gone 4 cm further than there is room for.
    for _ in 0..42 {
        world.step(1);
        for moved in (0..).zip(&books).map(|(level, &book)| world.position(book) - position_of(place(level))) {
            assert!(moved.x < 0.09 && moved.with_x(0.0).length() < 0.025, "{moved}");
        }
    }
}

#[test]
fn books_that_were_made_in_one_place_ease_apart() {
    let world = floor();
    let book = cuboid(0.1, 0.0125, 0.15);
    let books: Vec<_> = (0..30).map(|_| world.add(TACTUS_BODY_DYNAMIC, book, at(0.0, 0.0125, 0.0))).collect();
    for _ in 0..60 {
        world.step(1);
        // Twice the default `max_push_speed`.
        books.iter().for_each(|&book| assert!(world.velocity(book).length() < 6.0));
    }
}

#[test]
fn hundreds_of_crates_rest_on_a_loose_deck_and_sleep() {
    let world = floor();
    let deck = world.add(TACTUS_BODY_DYNAMIC, cuboid(12.0, 0.5, 12.0), at(0.0, 0.5, 0.0));
    let place = |index: i32| dvec3(f64::from(index % 20) - 9.5, 1.25, f64::from(index / 20) - 9.5);
    let small = cuboid(0.25, 0.25, 0.25);
    let crates: Vec<_> =
        (0..400).map(|index| world.add(TACTUS_BODY_DYNAMIC, small, posed(place(index), Quat::IDENTITY))).collect();
    world.step(120);
    for (index, body) in (0..).zip(crates) {
        near(world.position(body).distance(place(index)), 0.0, 0.002);
    }
    assert_eq!(world.velocity(deck).length(), 0.0);
}

#[test]
fn a_hail_of_light_bodies_gives_a_heavy_one_all_of_its_momentum() {
    const SPEED: f32 = 0.4;
    let world = World::with(|def| (def.gravity, def.enable_sleep) = (v(0.0, 0.0, 0.0), 0));
    let slab = world.add(TACTUS_BODY_DYNAMIC, cuboid(10.0, 0.05, 10.0), at(0.0, 0.0, 0.0));
    let small = cuboid(0.25, 0.25, 0.25);
    let mut hail = Vec::new();
    for index in 0..400 {
        hail.push(world.add(
            TACTUS_BODY_DYNAMIC,
            small,
            at(f64::from(index % 20) - 9.5, 0.31, f64::from(index / 20) - 9.5),
        ));
        ok(tactus_set_linear_velocity(world.raw, hail[index as usize], v(0.0, -SPEED, 0.0)));
    }
    world.step(30);
    // In cubic metres, since all have one density.
    let (heavy, light) = (40.0, 0.125);
    let momentum =
        heavy * world.velocity(slab).y + hail.iter().map(|&body| light * world.velocity(body).y).sum::<f32>();
    near(f64::from(momentum), f64::from(-400.0 * light * SPEED), 0.02);
    // With no restitution they go on as one.
    near(f64::from(world.velocity(slab).y), f64::from(momentum / (heavy + 400.0 * light)), 0.03);
}
