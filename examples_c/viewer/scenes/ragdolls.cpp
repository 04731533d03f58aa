// Runners follow their animation along a terrace, go limp at its edge, and tumble down the stairs.
#include "scene.hpp"

#include <array>
#include <imgui.h>

using namespace tactus;

namespace {

/// Standing and facing along z. A limb that hangs has a negative length; `bend` is the range of a hinge about x, and
/// `stride` how far the limb swings in a run.
struct Limb {
    std::uint32_t parent;
    float x, y, length, radius, mass, bend, stride;
};

constexpr std::uint32_t head = 2;
constexpr Limb limbs[] = {
    {no_bone, 0, 0.86f, 0.3f, 0.14f, 12, 0, 0},      // pelvis
    {0, 0, 1.1f, 0.42f, 0.16f, 21, 0, 0},            // chest
    {1, 0, 1.52f, 0.26f, 0.115f, 5, 0, 0},           // head
    {0, 0.1f, 0.9f, -0.48f, 0.08f, 8, 0, 0.7f},      // left thigh
    {3, 0.1f, 0.47f, -0.45f, 0.065f, 4, 2.4f, 0},    // left shin
    {0, -0.1f, 0.9f, -0.48f, 0.08f, 8, 0, -0.7f},    // right thigh
    {5, -0.1f, 0.47f, -0.45f, 0.065f, 4, 2.4f, 0},   // right shin
    {1, 0.22f, 1.45f, -0.33f, 0.055f, 2, 0, -0.7f},  // left arm
    {7, 0.22f, 1.16f, -0.35f, 0.048f, 2, -2.4f, 0},  // left forearm
    {1, -0.22f, 1.45f, -0.33f, 0.055f, 2, 0, 0.7f},  // right arm
    {9, -0.22f, 1.16f, -0.35f, 0.048f, 2, -2.4f, 0}, // right forearm
};
constexpr std::size_t limb_count = std::size(limbs);

Part limb_part(const Limb &limb, Color color) {
    return Part::capsule(std::abs(limb.length) / 2 - limb.radius, limb.radius, color).at({0, limb.length / 2, 0});
}

BoneDef limb_bone(const Limb &limb, const Shape &shape) {
    BoneDef bone;
    bone.parent = limb.parent;
    bone.transform = Position{limb.x, limb.y, 0};
    bone.shape = shape;
    bone.shape_offset = Position{0, limb.length / 2, 0};
    bone.mass = limb.mass;
    bone.friction_torque = 0.5f;
    if (limb.bend != 0) {
        bone.joint_kind = JointKind::Hinge;
        bone.twist_lower = std::min(limb.bend, 0.0f);
        bone.twist_upper = std::max(limb.bend, 0.0f);
    } else {
        // The joint's x runs along the limb.
        bone.joint_rotation = Quat::from_axis_angle({0, 0, 1}, pi / 2);
        bone.twist_lower = -0.5f;
        bone.twist_upper = 0.5f;
        bone.swing_limit_y = bone.swing_limit_z = limb.length < 0 ? 1.4f : 0.5f;
    }
    return bone;
}

/// Stands in for an animation system.
std::array<Transform, limb_count> running_pose(Position feet, float phase) {
    std::array<Transform, limb_count> pose;
    for (std::size_t at = 0; at < limb_count; at++) {
        const Limb &limb = limbs[at];
        const float flex = 0.5f + 0.3f * std::cos(phase) * (limb.x * limb.bend > 0 ? 1.0f : -1.0f);
        const Quat turn = Quat::from_axis_angle({1, 0, 0}, limb.stride * std::sin(phase) + 0.6f * limb.bend * flex);
        if (limb.parent == no_bone) {
            pose[at] = {feet + Vec3{0, limb.y, 0}, turn};
        } else {
            const Limb &parent = limbs[limb.parent];
            pose[at] = pose[limb.parent] * Transform({limb.x - parent.x, limb.y - parent.y, 0}, turn);
        }
    }
    return pose;
}

class Ragdolls : public Scene {
public:
    Ragdolls() {
        std::vector<Part> stairs{Part::box({4.5f, height / 2, 4}, palette::stone).at({0, height / 2, -4}).ruled(1)};
        for (int stair = 1; stair < 10; stair++) {
            const float half_height = height / 2 * (1 - float(stair) / 10), z = 0.36f * (float(stair) - 0.5f);
            stairs.push_back(Part::box({4.5f, half_height, 0.18f}, palette::stone).at({0, half_height, z}));
        }
        stage.add(BodyKind::Static, {}, stairs);
        constexpr Color colors[] = {palette::red, palette::blue, palette::yellow, palette::teal, palette::orange};
        for (int lane = 0; lane < 10; lane++) add_runner(0.85f * (float(lane) - 4.5f), colors[lane % 5]);
        camera = {{0, 1.2, 1.5}, 14, 0.75f, 0.3f};
    }

    double error() const override {
        double widest = 0;
        for (const Runner &runner : runners_) {
            for (std::size_t at = 1; at < limb_count; at++) {
                const Limb &limb = limbs[at], &parent = limbs[limb.parent];
                const Position socket =
                    stage.poses.at(runner.bodies[limb.parent]) * Vec3{limb.x - parent.x, limb.y - parent.y, 0};
                widest = std::max<double>(widest, length(stage.poses.at(runner.bodies[at]).position - socket));
            }
        }
        return widest;
    }

    void add_controls(Settings &) override {
        ImGui::Checkbox("Runners give when they are hit", &pinned_);
        ImGui::Checkbox("Fallers keep running", &driven_);
    }

private:
    static constexpr float height = 2.5f, speed = 4, run_seconds = 1.8f, lap_seconds = 6;

    struct Runner {
        RagdollId ragdoll;
        std::vector<BodyId> bodies;
        float x;
        /// Seconds into its lap; negative while it waits for its first.
        float time;

        auto pose() const {
            return running_pose({x, height + 0.02, speed * (std::max(time, 0.0f) - run_seconds)}, 9 * time);
        }
    };

    void add_runner(float x, Color color) {
        std::vector<Shape> shapes;
        std::vector<BoneDef> bones;
        for (const Limb &limb : limbs)
            bones.push_back(limb_bone(limb, shapes.emplace_back(limb_part(limb, color).shape())));
        RagdollDef def(bones);
        def.friction = 0.3f;
        const RagdollId ragdoll = *stage.solver.create_ragdoll(def);
        const float delay = 0.55f * float(runners_.size() * 3 % 10);
        const Runner runner{ragdoll, *stage.solver.get_ragdoll_bodies(ragdoll), x, 1 - delay};
        stage.solver.teleport_ragdoll(ragdoll, runner.pose());
        for (std::size_t at = 0; at < limb_count; at++) {
            stage.show(runner.bodies[at], {limb_part(limbs[at], at == head ? palette::white : color)});
        }
        runners_.push_back(runner);
    }

    void animate(float seconds, const Input &) override {
        const RagdollMode running = pinned_ ? RagdollMode::Pinned : RagdollMode::Kinematic;
        const RagdollMode falling = driven_ ? RagdollMode::Driven : RagdollMode::Limp;
        for (Runner &runner : runners_) {
            runner.time += seconds;
            if (runner.time >= lap_seconds) {
                runner.time = std::fmod(runner.time, lap_seconds);
                stage.solver.teleport_ragdoll(runner.ragdoll, runner.pose());
            }
            const RagdollMode mode = runner.time < run_seconds ? running : falling;
            if (*stage.solver.get_ragdoll_mode(runner.ragdoll) != mode)
                stage.solver.set_ragdoll_mode(runner.ragdoll, mode);
            stage.solver.set_ragdoll_pose(runner.ragdoll, runner.pose());
        }
    }

    std::vector<Runner> runners_;
    bool pinned_ = false, driven_ = false;
};

} // namespace

std::unique_ptr<Scene> make_ragdolls() { return std::make_unique<Ragdolls>(); }
