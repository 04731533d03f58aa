// The cloth scenes and their measurement, shared by each engine's runner. ../README.md describes them.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

namespace cloth_bench {

constexpr int STEPS = 300;
constexpr float STEP_SECONDS = 1.0f / 60;
constexpr float THICKNESS = 0.01f;

using Point = std::array<float, 3>;

struct Place {
    Point position;
    float heading; // about y
};

// A cloth whose first row is pinned, and an upright capsule (a ball if `half_height` is 0) at the same place.
struct Scene {
    uint32_t side = 0;
    std::vector<Point> vertices;
    std::vector<uint32_t> indices;
    float half_height = 0, radius = 0;
    int copies = 1;
    bool moves = false;

    // Each wearer gathers speed for a second, then runs round its own circle at 4 m/s.
    Place place(int copy, int step) const {
        if (!moves) return {{0, 0, 0}, 0};
        float time = float(step) * STEP_SECONDS;
        float angle = float(copy) + (time < 1 ? 0.5f * time * time : time - 0.5f);
        return {{12.0f * float(copy % 8) + 4 * std::sin(angle), 0, 12.0f * float(copy / 8) + 4 * std::cos(angle)}, angle};
    }
};

inline Scene grid(uint32_t side, Point corner, Point across, Point down) {
    Scene scene;
    scene.side = side;
    for (uint32_t at = 0; at < side * side; at++) {
        float u = float(at % side) / float(side - 1), v = float(at / side) / float(side - 1);
        Point point;
        for (size_t axis = 0; axis < 3; axis++) point[axis] = corner[axis] + across[axis] * u + down[axis] * v;
        scene.vertices.push_back(point);
        if (u < 1 && v < 1) scene.indices.insert(scene.indices.end(), {at, at + side, at + 1, at + 1, at + side, at + side + 1});
    }
    return scene;
}

inline Scene sheet() {
    Scene scene = grid(100, {-2.5f, 1.5f, -2}, {5, 0, 0}, {0, 0, 5});
    scene.radius = 1;
    return scene;
}

inline Scene capes() {
    Scene scene = grid(16, {-0.35f, 0.6f, -0.5f}, {0, 0, 1}, {0, -1, 0});
    scene.half_height = 0.6f;
    scene.radius = 0.3f;
    scene.copies = 50;
    scene.moves = true;
    return scene;
}

// The strain of the triangles' edges; compression counts as none.
struct Stretch {
    double worst = 0, sum = 0, count = 0;

    void add(const Scene &scene, const std::vector<Point> &now) {
        auto distance = [](Point a, Point b) { return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]); };
        for (size_t at = 0; at < scene.indices.size(); at++) {
            uint32_t a = scene.indices[at], b = scene.indices[at % 3 == 2 ? at - 2 : at + 1];
            double strain = std::max(distance(now[a], now[b]) / distance(scene.vertices[a], scene.vertices[b]) - 1.0, 0.0);
            worst = std::max(worst, strain);
            sum += strain;
            count++;
        }
    }
};

// An `Engine` is made from a scene and a thread count, and has `step(number)` and `read(copy, points)`.
template <typename Engine> int run(int argc, char **argv) {
    std::string name = argc == 3 ? argv[1] : "";
    if (name != "sheet" && name != "capes") return std::fprintf(stderr, "usage: %s sheet|capes THREADS\n", argv[0]), 2;
    const Scene scene = name == "sheet" ? sheet() : capes();
    Engine engine(scene, std::stoi(argv[2]));
    std::vector<Point> points(scene.vertices.size());
    std::vector<double> times;
    Stretch stretch;
    for (int step = 1; step <= STEPS; step++) {
        auto start = std::chrono::steady_clock::now();
        engine.step(step);
        times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        for (int copy = 0; copy < scene.copies; copy++) {
            engine.read(copy, points);
            stretch.add(scene, points);
        }
    }
    double total = 0;
    for (double time : times) total += time;
    std::sort(times.begin(), times.end());
    std::printf("%.3f %.3f %.2f %.3f\n", total / STEPS, times[STEPS / 2], 100 * stretch.worst, 100 * stretch.sum / stretch.count);
    return 0;
}

} // namespace cloth_bench
