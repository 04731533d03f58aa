// The calls for shapes, queries and events.
#include "support.hpp"

#include <set>

TEST(solid_shapes_weigh_their_volume_of_water) {
    Solver solver = *Solver::create();
    const auto volume = [&](const Shape &shape) { return *solver.get_mass(*solver.create_body({}, shape)) / 1000; };
    NEAR(volume(*Shape::sphere(2)), 32 * pi / 3, 1e-3);
    NEAR(volume(*Shape::cylinder(3, 1)), 6 * pi, 1e-3);
    NEAR(volume(*Shape::capsule(3, 1)), 6 * pi + 4 * pi / 3, 1e-3);
    NEAR(volume(*Shape::scaled(*Shape::box({1, 2, 3}), {1, 1, 2})), 96, 1e-3);

    const Vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const std::uint32_t faces[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    NEAR(volume(*Shape::hull(corners)), 1.0 / 6, 1e-4);
    DecompositionDef coarse;
    coarse.resolution = 16;
    coarse.max_piece_count = 1;
    // Right to a voxel over a surface of 2.4 m^2.
    NEAR(volume(*Shape::decomposition(MeshDef(corners, faces), coarse)), 1.0 / 6, 2.4 / 16);
}

TEST(a_ray_meets_each_kind_of_surface_at_its_height) {
    const auto height_of = [](const Shape &shape) {
        Solver solver = *Solver::create();
        (void)solver.create_body(BodyDef(BodyKind::Static), shape);
        return solver.cast_ray({0.25, 5, 0.5}, {0, -10, 0})->point.y;
    };
    const Vec3 corners[] = {{0, 0, 0}, {1, 2, 0}, {0, 0, 1}};
    const std::uint32_t triangle[] = {0, 1, 2};
    NEAR(height_of(*Shape::mesh(corners, {0, 1, 2})), 0.5, 1e-5);
    NEAR(height_of(*Shape::mesh(MeshDef({corners, 3}, triangle))), 0.5, 1e-5);
    const float heights[] = {0, 2, 0, 2};
    HeightFieldDef field;
    field.column_count = field.row_count = 2;
    field.heights = heights;
    NEAR(height_of(*Shape::height_field(field)), 0.5, 1e-3);
}

TEST(queries_find_a_row_of_cubes_where_they_stand) {
    Solver solver = *Solver::create();
    std::vector<BodyId> cubes;
    for (int at = 1; at <= 40; at++) cubes.push_back(add_cube(solver, {2.0 * at, 0, 0}, BodyKind::Static));
    const Vec3 along{100, 0, 0};
    const Hit first = *solver.cast_ray({}, along);
    CHECK(first.body == cubes[0] && first.normal.x == -1 && *solver.cast_ray_any({}, along));
    NEAR(first.fraction, 0.015, 1e-6);
    CHECK(!*solver.cast_ray({}, -along));
    CHECK(solver.cast_ray({}, along, QueryFilter().ignore(cubes[0]))->body == cubes[1]);
    CHECK(!*solver.cast_ray({}, along, QueryFilter().ignore(cubes)));
    const std::vector<Hit> all = *solver.cast_ray_all({}, along);
    CHECK(all.size() == 40 && all.back().body == cubes.back());

    Hit hits[2];
    solver.cast_rays({{0, 0, 0}, {100, 0, 0}}, {along, -along}, hits);
    CHECK(hits[0].body == cubes.front() && hits[1].body == cubes.back());
    NEAR(solver.cast_shape(*Shape::sphere(0.5f), {}, {2, 0, 0})->fraction, 0.5, 5e-3);
    CHECK(solver.overlap_shape(*Shape::sphere(1), Position{3, 0, 0})->size() == 2);
    NEAR(solver.find_closest_point({2, 3, 0}, 10)->distance, 2.5, 1e-4);
    CHECK(!*solver.find_closest_point({2, 3, 0}, 1));
    CHECK(solver.get_debug_lines(DebugDraw::Bounds | DebugDraw::IncludeStatic)->size() == 40 * 12);
}

TEST(a_sphere_a_capsule_and_a_box_need_no_shape) {
    Solver solver = *Solver::create();
    const BodyId floor = add_floor(solver);
    // Each reaches 0.5 m below its centre.
    const Position above{0, 1.5, 0}, sunk{0, 0.4, 0};
    const Vec3 down{0, -2, 0}, half{0.2f, 0.5f, 0.2f};
    NEAR(solver.cast_sphere(0.5f, above, down)->fraction, 0.5, 1e-4);
    NEAR(solver.cast_capsule(0.3f, 0.2f, above, down)->fraction, 0.5, 1e-4);
    NEAR(solver.cast_box(half, above, down)->fraction, 0.5, 1e-4);
    CHECK(solver.overlap_sphere(0.5f, sunk)->size() == 1 && solver.overlap_box(half, above)->empty());
    CHECK(solver.overlap_capsule(0.3f, 0.2f, sunk)->at(0).body == floor);
    NEAR(solver.collide_sphere(0.5f, sunk)->at(0).depth, 0.1, 1e-5);
    NEAR(solver.collide_capsule(0.3f, 0.2f, above, 1.1f)->at(0).depth, -1, 1e-5);
    CHECK(solver.collide_box(half, sunk)->size() == 4 && solver.collide_box(half, above, 0.9f)->empty());
    NEAR(solver.collide_shape(*Shape::cylinder(0.5f, 1), sunk)->at(0).normal.y, 1, 1e-5);
    REFUSED(InvalidArgument, solver.collide_sphere(0.5f, sunk, -1));
}

TEST(a_lambda_filters_a_query_alone_or_with_a_filter_and_may_only_read) {
    Solver solver = *Solver::create();
    const BodyId cubes[] = {add_cube(solver, {2, 0, 0}), add_cube(solver, {4, 0, 0}), add_cube(solver, {6, 0, 0})};
    const Vec3 along{10, 0, 0};
    const auto is_far = [&](const Candidate &it) { return position_of(solver, it.body).x > 3; };
    CHECK(solver.cast_ray({}, along, is_far)->body == cubes[1] && solver.cast_ray({}, along, {})->body == cubes[0]);
    const auto both = QueryFilter().ignore(cubes[1]).where(is_far);
    CHECK(solver.cast_sphere(0.1f, {}, along, both)->body == cubes[2]);
    CHECK(solver.overlap_sphere(9, {}, [asked = 0](const Candidate &) mutable { return ++asked < 3; })->size() == 2);
    Hit hits[1];
    solver.cast_rays({{0, 0, 0}}, {along}, hits, [&](const Candidate &it) {
        REFUSED(InvalidState, solver.destroy_body(it.body));
        return it.body == cubes[2];
    });
    CHECK(hits[0].body == cubes[2]);
}

TEST(each_of_many_cubes_reports_its_impact_and_rests_on_its_weight) {
    SolverDef def;
    def.report_all_contacts = true;
    def.enable_sleep = false;
    Solver solver = *Solver::create(def);
    add_floor(solver);
    BodyId cube;
    for (int at = 0; at < 50; at++) cube = add_cube(solver, {2.0 * (at % 7), 1.5, 2.0 * (at / 7)});
    run_steps(solver, 90);

    std::set<BodyId> landed;
    for (const Event &event : *solver.poll_events()) {
        if (event.kind != EventKind::Impact) continue;
        NEAR(event.speed, std::sqrt(2 * g), g / 60);
        landed.insert({event.body_a, event.body_b});
    }
    CHECK(landed.size() == 50 + 1 && solver.poll_events()->empty() && *solver.get_dropped_event_count() == 0);
    double impulse = 0;
    for (const Contact &contact : *solver.get_body_contacts(cube)) impulse += contact.impulse;
    NEAR(impulse, 1000 * g / 60, 1);
    CHECK(solver.get_contacts()->size() == 50 * 4);
}
