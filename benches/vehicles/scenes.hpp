// The scenes of driving cars and their measurement, shared by each engine's runner. ../README.md describes them.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

namespace vehicle_bench {

using Point = std::array<float, 3>;

constexpr int CARS = 500, LANES = 25;
constexpr float LANE_WIDTH = 8, CAR_SPACING = 30;
// The cars start at rest, and gather speed in steps that are not timed.
constexpr int RUN_UP_STEPS = 600, TIMED_STEPS = 600;
constexpr float STEP_SECONDS = 1.0f / 60;

constexpr float MASS = 1500, FRICTION = 1;
constexpr Point CHASSIS = {0.9f, 0.2f, 2};
constexpr float WHEEL_RADIUS = 0.3f, MAX_STEER_ANGLE = 0.5f;
// The wheels' centres at rest. The first two steer.
constexpr std::array<Point, 4> WHEELS = {{{0.9f, -0.3f, 1.4f}, {-0.9f, -0.3f, 1.4f}, {0.9f, -0.3f, -1.4f}, {-0.9f, -0.3f, -1.4f}}};
constexpr float RIDE_HEIGHT = WHEEL_RADIUS - WHEELS[0][1];

// Half extents of the ground, which is centred on the origin, and the side of a mesh's cell.
constexpr Point GROUND = {120, 1, 640};
constexpr float CELL = 2;

struct Car {
    Point position, velocity;
    std::array<float, 4> rotation;

    float uprightness() const { return 1 - 2 * (rotation[0] * rotation[0] + rotation[2] * rotation[2]); }
    float speed() const { return std::hypot(velocity[0], velocity[1], velocity[2]); }
};

// Positive steering turns toward +x.
struct Input {
    float throttle, brake, steering;
};

// With no triangles, the ground is a box whose top is at y = 0.
struct Scene {
    std::vector<Point> vertices;
    std::vector<uint32_t> indices;

    static float hills(float x, float z) { return std::sin(z / 20) + 0.5f * std::sin(x / 15 + z / 45); }
    static float lane(int car) { return LANE_WIDTH * float(car % LANES - LANES / 2); }

    Point start(int car) const {
        float x = lane(car), z = 20 - GROUND[2] + CAR_SPACING * float(car / LANES);
        return {x, RIDE_HEIGHT + 0.15f + (indices.empty() ? 0 : hills(x, z)), z};
    }
};

inline Scene rolling_mesh() {
    Scene scene;
    const auto columns = uint32_t(2 * GROUND[0] / CELL) + 1, rows = uint32_t(2 * GROUND[2] / CELL) + 1;
    for (uint32_t at = 0; at < columns * rows; at++) {
        float x = CELL * float(at % columns) - GROUND[0], z = CELL * float(at / columns) - GROUND[2];
        scene.vertices.push_back({x, Scene::hills(x, z), z});
        if (at % columns + 1 == columns || at / columns + 1 == rows) continue;
        scene.indices.insert(scene.indices.end(), {at, at + columns, at + 1, at + 1, at + columns, at + columns + 1});
    }
    return scene;
}

// Each driver weaves in its lane, and follows a speed that swings between 18 and 28 m/s. The script gives goals and not
// pedals, so that the cars of each engine do the same drive, whatever their power and grip.
inline Input drive(int number, const Car &car, float time) {
    constexpr float WHEELBASE = WHEELS[0][2] - WHEELS[2][2], LOOK_AHEAD = 25;
    float lacking = 23 + 5 * std::sin(0.6f * time + float(number % LANES) + 0.2f * float(number / LANES)) - car.speed();
    auto [x, y, z, w] = car.rotation;
    float heading = std::atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y));
    float aside = Scene::lane(number) + 1.5f * std::sin(time + float(number)) - car.position[0];
    // Pure pursuit: the arc through a point ahead.
    float angle = 2 * WHEELBASE * std::sin(std::atan2(aside, LOOK_AHEAD) - heading) / LOOK_AHEAD;
    return {std::clamp(0.3f + 0.3f * lacking, 0.0f, 1.0f), std::clamp(-0.2f - 0.2f * lacking, 0.0f, 0.5f),
            std::clamp(angle / MAX_STEER_ANGLE, -1.0f, 1.0f)};
}

// An `Engine` is made from a scene and a thread count, and has `read(car)` and `step(inputs)`.
template <typename Engine> int run(int argc, char **argv) {
    std::string name = argc == 3 ? argv[1] : "";
    if (name != "flat" && name != "mesh") return std::fprintf(stderr, "usage: %s flat|mesh THREADS\n", argv[0]), 2;
    Engine engine(name == "flat" ? Scene{} : rolling_mesh(), std::stoi(argv[2]));
    std::vector<Input> inputs(CARS);
    std::vector<bool> has_tipped(CARS), has_strayed(CARS);
    std::vector<double> times;
    double speeds = 0, total = 0;
    for (int step = 0; step < RUN_UP_STEPS + TIMED_STEPS; step++) {
        for (int number = 0; number < CARS; number++) {
            const Car car = engine.read(number);
            inputs[size_t(number)] = drive(number, car, float(step) * STEP_SECONDS);
            if (!(car.uprightness() > 0.9f && car.position[1] > -2)) has_tipped[size_t(number)] = true;
            if (!(std::abs(car.position[0] - Scene::lane(number)) < LANE_WIDTH / 2 - CHASSIS[0])) has_strayed[size_t(number)] = true;
            if (step >= RUN_UP_STEPS) speeds += car.speed();
        }
        auto start = std::chrono::steady_clock::now();
        engine.step(inputs);
        std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
        if (step >= RUN_UP_STEPS) times.push_back(time.count());
    }
    for (double time : times) total += time;
    std::sort(times.begin(), times.end());
    auto never = [](const std::vector<bool> &flags) { return int(std::count(flags.begin(), flags.end(), false)); };
    std::printf("%.3f %.3f %.1f %d %d\n", total / TIMED_STEPS, times[TIMED_STEPS * 99 / 100], speeds / (TIMED_STEPS * CARS),
                never(has_tipped), never(has_strayed));
    return 0;
}

} // namespace vehicle_bench
