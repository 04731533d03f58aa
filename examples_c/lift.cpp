// A lift, a character, a weapon and a crate agree in every frame. This is lift.c, written with tactus.hpp.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <tactus.hpp>

using namespace std::chrono_literals;
using namespace tactus;

namespace {

constexpr float deck = 0.25f, grip = 1.2f, blade = 0.02f;

// Plays six seconds at an uneven frame rate, prints the worst gaps that a player would see, and gives the widest.
double play(const char *name, SyncMode mode, int fps) {
    Solver solver = *Solver::create();
    solver.set_sync_mode(mode);
    const auto drawn = [&](BodyId body) { return solver.get_interpolated_transform(body)->position; };

    const BodyId lift = *solver.create_body(BodyDef(BodyKind::Kinematic), *Shape::box({3, deck, 3}));
    const BodyId crate =
        *solver.create_body(BodyDef(BodyKind::Dynamic, Position{2, deck + 0.4, 0}), *Shape::box({0.4f, 0.4f, 0.4f}));
    const BodyId hero = *solver.create_character(CharacterDef({-1.5, deck, 0}));
    const BodyId weapon = *solver.create_body(BodyDef(BodyKind::Kinematic), *Shape::box({0.05f, blade, 0.4f}));
    solver.attach_body(weapon, hero, Position{0, grip, 0.8});
    for (int frame = 0; frame < 60; frame++) solver.update(1.0s / 60);
    const double crate_height = drawn(crate).y;

    double time = 0, feet_gap = 0, weapon_gap = 0, ray_gap = 0, crate_gap = 0;
    for (int frame = 0; frame < 6 * fps; frame++) {
        // The character paces to and fro, and the lift goes up and down at up to 3 m/s.
        const Seconds dt = 1s * (1 + 0.2 * std::sin(frame * 2.4)) / fps;
        time += dt.count();
        solver.move_character(hero, Vec3{float(std::sin(time)), -1, 0} * float(dt.count()));
        solver.move_kinematic(lift, Position{0, 3 * (1 - std::cos(time)), 0});
        solver.update(dt);

        const Hit hit = *solver.cast_ray(drawn(weapon) + Vec3{0, 1, 0}, {0, -2, 0});
        feet_gap = std::max(feet_gap, std::abs(drawn(hero).y - drawn(lift).y - deck));
        weapon_gap = std::max(weapon_gap, std::abs(drawn(weapon).y - drawn(hero).y - grip));
        ray_gap = std::max(ray_gap, hit.body == weapon ? std::abs(hit.point.y - drawn(weapon).y - blade) : 1);
        crate_gap = std::max(crate_gap, std::abs(drawn(crate).y - drawn(lift).y - crate_height));
    }
    std::printf("%-18s %4d %8.3f %8.3f %8.3f %8.3f\n", name, fps, 1e3 * feet_gap, 1e3 * weapon_gap, 1e3 * ray_gap,
                1e3 * crate_gap);
    return std::max({feet_gap, weapon_gap, ray_gap, crate_gap});
}

} // namespace

int main() {
    set_error_handler([](Status, const char *message) {
        std::fprintf(stderr, "%s\n", message);
        std::exit(1);
    });
    std::printf("%-18s %4s %8s %8s %8s %8s\n", "worst gap in mm", "fps", "feet", "weapon", "ray", "crate");
    double worst = 0;
    for (const int fps : {30, 45, 60, 144}) {
        worst = std::max({worst, play("synchronous", SyncMode::Synchronous, fps),
                          play("asynchronous", SyncMode::Asynchronous, fps),
                          play("synchronous fixed", SyncMode::SynchronousFixed, fps)});
    }
    return worst > 1e-3;
}
