// Runs a cloth scene on Tactus at its default settings, with sleep off. TACTUS_BENCH_SUB_STEP_RATE changes that one.
#include <tactus.h>

#include <cstdlib>

#include "scenes.hpp"

using namespace cloth_bench;

static void check(TactusStatus status) {
    if (status == TACTUS_OK) return;
    std::fprintf(stderr, "%s\n", tactus_last_error());
    std::exit(1);
}

static TactusTransform transform_of(Place place) {
    auto [x, y, z] = place.position;
    return {{x, y, z}, {0, std::sin(place.heading / 2), 0, std::cos(place.heading / 2)}};
}

class Engine {
  public:
    Engine(const Scene &scene, int threads) : scene(scene) {
        TactusSolverDef def;
        check(tactus_solver_def_init(&def, sizeof def));
        def.thread_count = uint32_t(threads);
        def.enable_sleep = 0;
        check(tactus_create_solver(&def, &solver));
        TactusColliderDef collider;
        check(tactus_collider_def_init(&collider, sizeof collider));
        check(tactus_create_capsule_shape(scene.half_height, scene.radius, &collider.shape));
        for (int copy = 0; copy < scene.copies; copy++) add(transform_of(scene.place(copy, 0)), collider);
        check(tactus_release_shape(collider.shape));
    }

    ~Engine() { check(tactus_destroy_solver(solver)); }

    void step(int number) {
        for (int copy = 0; scene.moves && copy < scene.copies; copy++)
            check(tactus_move_kinematic(solver, bodies[size_t(copy)], transform_of(scene.place(copy, number))));
        check(tactus_update(solver, 1.0 / 60));
    }

    void read(int copy, std::vector<Point> &points) const {
        size_t count;
        auto *vertices = reinterpret_cast<TactusVec3 *>(points.data());
        check(tactus_get_cloth_vertices(solver, cloths[size_t(copy)], {0, 0, 0}, vertices, points.size(), &count));
    }

  private:
    void add(TactusTransform transform, const TactusColliderDef &collider) {
        TactusBodyDef body;
        check(tactus_body_def_init(&body, sizeof body));
        body.kind = scene.moves ? TACTUS_BODY_KINEMATIC : TACTUS_BODY_STATIC;
        body.transform = transform;
        check(tactus_create_body(solver, &body, &bodies.emplace_back()));
        check(tactus_create_collider(solver, bodies.back(), &collider, nullptr));
        TactusClothDef cloth;
        check(tactus_cloth_def_init(&cloth, sizeof cloth));
        if (const char *rate = std::getenv("TACTUS_BENCH_SUB_STEP_RATE")) cloth.sub_step_rate = std::stof(rate);
        cloth.transform = transform;
        cloth.vertices = reinterpret_cast<const TactusVec3 *>(scene.vertices.data());
        cloth.vertex_count = scene.vertices.size();
        cloth.indices = scene.indices.data();
        cloth.triangle_count = scene.indices.size() / 3;
        check(tactus_create_cloth(solver, &cloth, &cloths.emplace_back()));
        for (uint32_t pin = 0; pin < scene.side; pin++) check(tactus_pin_cloth(solver, cloths.back(), pin, bodies.back()));
    }

    const Scene &scene;
    TactusSolver *solver = nullptr;
    std::vector<TactusBodyId> bodies;
    std::vector<TactusClothId> cloths;
};

int main(int argc, char **argv) { return run<Engine>(argc, argv); }
