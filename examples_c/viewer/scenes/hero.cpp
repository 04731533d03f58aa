#include "hero.hpp"

using namespace tactus;

constexpr float hip_height = 0.65f;

Hero::Hero(Stage &stage, Position feet) : stage_(stage), body_(*stage.solver.create_character(CharacterDef(feet))) {
    stage.show(body_, {});
    sword_ =
        stage.add(BodyKind::Kinematic, feet, {Part::box({0.012f, 0.04f, 0.42f}, palette::white).at({0, 0, 0.52f})});
    stage.looks[sword_].push_back(Part::box({0.025f, 0.11f, 0.02f}, palette::yellow).at({0, 0, 0.1f}));
    stage.looks[sword_].push_back(Part::sphere(0.08f, palette::white));
    swing_sword(0, false);
    dress();
}

void Hero::move(float seconds, const Input &input, Vec3 stroll, bool hop) {
    constexpr float run_speed = 4.5f, jump_speed = 5;
    played_ |= length(input.walk) > 0 || input.jump || input.swing;
    if (seconds == 0) return;
    const Vec3 wanted = played_ ? run_speed * input.walk : stroll;
    const float grip = 1 - std::exp(-12 * seconds);
    velocity_.x += grip * (wanted.x - velocity_.x);
    velocity_.z += grip * (wanted.z - velocity_.z);

    const bool standing = stage_.solver.get_character_state(body_)->ground_state == GroundState::OnGround;
    stage_.solver.steer_character(body_, velocity_, (played_ ? input.jump : hop) ? jump_speed : 0);

    if (length(wanted) > 0.01f) face(wanted, seconds);
    if (standing) stride_ += 3.5f * std::hypot(velocity_.x, velocity_.z) * seconds;
    swing_sword(seconds, input.swing);
    dress();
}

void Hero::disarm() { stage_.remove({std::exchange(sword_, {})}); }

void Hero::sit(BodyId seat, Vec3 hips) {
    stage_.solver.seat_character(body_, seat, Position{0, -hip_height, 0} + hips);
    velocity_ = {};
    dress(true);
}

bool Hero::stand(Position feet) {
    if (!*stage_.solver.unseat_character(body_, feet)) return false;
    const Vec3 facing = stage_.solver.get_transform(body_)->rotation * Vec3{0, 0, 1};
    heading_ = std::atan2(facing.x, facing.z);
    dress();
    return true;
}

void Hero::face(Vec3 direction, float seconds) {
    const float turn = std::remainder(std::atan2(direction.x, direction.z) - heading_, 2 * pi);
    heading_ += turn * (1 - std::exp(-10 * seconds));
    stage_.solver.turn_character(body_, Quat::from_axis_angle({0, 1, 0}, heading_));
}

void Hero::swing_sword(float seconds, bool wanted) {
    if (!sword_) return;
    if (wanted || swing_ > 0) swing_ += 7 * seconds;
    if (swing_ > pi) swing_ = 0;
    const float reach = std::sin(swing_);
    const Quat across = Quat::from_axis_angle({0, 1, 0}, 1.4f * reach);
    const Quat raised = Quat::from_axis_angle({1, 0, 0}, reach - 0.8f);
    stage_.solver.attach_body(sword_, body_, Transform({}, across) * Transform({-0.38, 0.85, 0.2}, raised));
}

/// The soles are at the character's origin, so that any gap to the ground shows.
void Hero::dress(bool is_seated) {
    std::vector<Part> &look = stage_.looks[body_];
    const float pace = 0.2f * std::sin(stride_) * std::min(std::hypot(velocity_.x, velocity_.z), 1.0f);
    look = {
        Part::capsule(0.17f, 0.29f, palette::blue).at({0, 0.98f, 0}),
        Part::cylinder(0.035f, 0.297f, palette::dark).at({0, 0.85f, 0}),
        Part::sphere(0.2f, palette::white).at({0, 1.6f, 0}),
        Part::capsule(0.06f, 0.075f, palette::dark).at({0, 1.62f, 0.135f}, Quat::from_axis_angle({0, 0, 1}, pi / 2)),
        Part::sphere(0.08f, palette::white).at({0.39f, 0.85f, -pace})};
    if (!sword_) look.push_back(Part::sphere(0.08f, palette::white).at({-0.39f, 0.85f, pace}));
    const Part leg = Part::capsule(0.26f, 0.07f, palette::dark);
    for (const float side : {-1.0f, 1.0f}) {
        if (is_seated) {
            const Quat bent = Quat::from_axis_angle({1, 0, 0}, -0.9f);
            look.push_back(leg.at({0.21f * side, hip_height - 0.15f, 0.25f}, bent));
            continue;
        }
        const Quat lean = Quat::from_axis_angle({1, 0, 0}, -1.7f * side * pace);
        look.push_back(Part::box({0.08f, 0.045f, 0.14f}, palette::red).at({0.13f * side, 0.045f, 0.04f + side * pace}));
        look.push_back(leg.at({0.13f * side, 0.38f, 0.55f * side * pace}, lean));
    }
}
