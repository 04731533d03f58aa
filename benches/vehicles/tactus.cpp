// Runs a scene of driving cars on Tactus at its default settings.
#include <tactus.h>

#include <cstdlib>

#include "scenes.hpp"

using namespace vehicle_bench;

static void check(TactusStatus status) {
    if (status == TACTUS_OK) return;
    std::fprintf(stderr, "%s\n", tactus_last_error());
    std::exit(1);
}

static TactusShapeId box(Point half) {
    TactusShapeId shape;
    check(tactus_create_box_shape({half[0], half[1], half[2]}, &shape));
    return shape;
}

static TactusShapeId mesh(const Scene &scene) {
    TactusShapeId shape;
    const auto *vertices = reinterpret_cast<const TactusVec3 *>(scene.vertices.data());
    check(tactus_create_mesh_shape(vertices, scene.vertices.size(), scene.indices.data(), scene.indices.size() / 3, &shape));
    return shape;
}

class Engine {
  public:
    Engine(const Scene &scene, int threads) {
        TactusSolverDef def;
        check(tactus_solver_def_init(&def, sizeof def));
        def.thread_count = uint32_t(threads);
        check(tactus_create_solver(&def, &solver));
        const bool is_flat = scene.indices.empty();
        const TactusShapeId ground = is_flat ? box(GROUND) : mesh(scene), chassis = box(CHASSIS);
        add_body(TACTUS_BODY_STATIC, ground, {0, is_flat ? -GROUND[1] : 0, 0});
        for (int car = 0; car < CARS; car++) add_car(add_body(TACTUS_BODY_DYNAMIC, chassis, scene.start(car)));
        check(tactus_release_shape(ground));
        check(tactus_release_shape(chassis));
    }

    ~Engine() { check(tactus_destroy_solver(solver)); }

    void step(const std::vector<Input> &inputs) {
        for (size_t car = 0; car < inputs.size(); car++)
            check(tactus_set_vehicle_input(solver, vehicles[car], inputs[car].throttle, inputs[car].brake, inputs[car].steering, 0));
        check(tactus_update(solver, 1.0 / 60));
    }

    Car read(int car) const {
        TactusTransform pose;
        TactusVec3 velocity;
        check(tactus_get_transform(solver, bodies[size_t(car)], &pose));
        check(tactus_get_linear_velocity(solver, bodies[size_t(car)], &velocity));
        auto [at, turn] = pose;
        return {{float(at.x), float(at.y), float(at.z)}, {velocity.x, velocity.y, velocity.z}, {turn.x, turn.y, turn.z, turn.w}};
    }

  private:
    TactusBodyId add_body(TactusBodyKind kind, TactusShapeId shape, Point place) {
        TactusBodyDef def;
        check(tactus_body_def_init(&def, sizeof def));
        def.kind = kind;
        def.transform.position = {place[0], place[1], place[2]};
        if (kind == TACTUS_BODY_DYNAMIC) def.mass = MASS;
        TactusColliderDef collider;
        check(tactus_collider_def_init(&collider, sizeof collider));
        collider.shape = shape;
        collider.friction = FRICTION;
        TactusBodyId body;
        check(tactus_create_body(solver, &def, &body));
        check(tactus_create_collider(solver, body, &collider, nullptr));
        return body;
    }

    void add_car(TactusBodyId body) {
        std::array<TactusWheelDef, WHEELS.size()> wheels;
        for (size_t at = 0; at < wheels.size(); at++) {
            check(tactus_wheel_def_init(&wheels[at], sizeof wheels[at]));
            wheels[at].position = {WHEELS[at][0], WHEELS[at][1], WHEELS[at][2]};
            wheels[at].radius = WHEEL_RADIUS;
            wheels[at].max_steer_angle = at < 2 ? MAX_STEER_ANGLE : 0;
        }
        TactusVehicleDef def;
        check(tactus_vehicle_def_init(&def, sizeof def));
        def.body = bodies.emplace_back(body);
        def.wheels = wheels.data();
        def.wheel_count = wheels.size();
        check(tactus_create_vehicle(solver, &def, &vehicles.emplace_back()));
    }

    TactusSolver *solver = nullptr;
    std::vector<TactusBodyId> bodies;
    std::vector<TactusVehicleId> vehicles;
};

int main(int argc, char **argv) { return run<Engine>(argc, argv); }
