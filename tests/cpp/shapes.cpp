// Planes, and shapes that are read back.
#include "support.hpp"

TEST(a_cube_rests_on_a_plane_within_its_bounds) {
    Solver solver = *Solver::create();
    const BodyId ground = *solver.create_body(BodyDef(BodyKind::Static, Position{0, 2, 0}), *Shape::plane());
    const BodyId cube = add_cube(solver, {1e5, 0, 0});
    run_steps(solver, 120);
    const Bounds bounds = *solver.get_body_bounds(cube);
    NEAR(bounds.lower.y, 2, 0.002);
    NEAR(bounds.upper.x, 1e5 + 0.5, 0.002);
    CHECK(solver.get_collider_bounds(solver.get_body_colliders(ground)->front())->upper.y == 2);
}

TEST(a_shape_is_read_from_its_collider_after_its_owner_has_gone) {
    Solver solver = *Solver::create();
    const Shape shape = *solver.create_shape_from_collider(solver.get_body_colliders(add_floor(solver))->front());
    const ShapeInfo info = *shape.get_info();
    CHECK(info.kind == ShapeKind::Box && info.half_extents.x == 20 && info.volume == 1600);
    CHECK(shape.get_triangles()->size() == 12 && shape.get_triangles()->front().material_index == no_material);
}

TEST(a_hit_names_the_material_of_its_triangle) {
    const Vec3 vertices[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}};
    const std::uint32_t indices[] = {0, 1, 2};
    const Material materials[] = {{0.8f, 0}, {0.25f, 0}};
    const std::uint16_t material_indices[] = {1};
    MeshDef def(vertices, indices);
    def.materials = materials, def.material_count = 2, def.material_indices = material_indices;
    const Shape mesh = *Shape::mesh(def);
    Solver solver = *Solver::create();
    solver.create_body(BodyDef(BodyKind::Static), mesh).check();
    const std::uint32_t index = solver.cast_ray({0.2, 1, 0.2}, {0, -2, 0})->material_index;
    CHECK(index == 1 && mesh.get_materials()->at(index).friction == 0.25f);
}
