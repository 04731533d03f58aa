// A character drives one of four vehicles round a circuit, and can get out and walk to another.
#include "circuit.hpp"
#include "garage.hpp"
#include "hero.hpp"

#include <imgui.h>

using namespace tactus;

namespace {

float heading_of(Vec3 direction) { return std::atan2(direction.x, direction.z); }

class Driving : public Scene {
public:
    Driving() : circuit_(stage), rides_(make_rides(stage)), hero_(stage, {}) {
        hero_.disarm();
        line_up(0);
        camera = {{}, 12, pi + 0.9f, 0.3f};
    }

    void run_frame(Seconds frame, const Settings &settings, const Input &input) override {
        if (settings.vehicle != chosen_) line_up(settings.vehicle);
        Scene::run_frame(frame, settings, input);
        chase(float(frame.count()));
    }

    double error() const override {
        double worst = 0;
        for (const Ride &ride : rides_) {
            for (const Chassis &chassis : ride.chassis) worst = std::max(worst, wheel_error(chassis));
        }
        return worst;
    }

    void add_controls(Settings &settings) override {
        ImGui::Combo("Vehicle", &settings.vehicle, vehicle_names, int(std::size(vehicle_names)));
        if (!ride_) return ImGui::TextDisabled("WASD walks, Space jumps, F gets in");
        const VehicleState state = *stage.solver.get_vehicle_state(ride_->vehicle());
        ImGui::Text("%.0f km/h, gear %c, %.0f rpm", 3.6 * std::abs(state.speed), "RN123456"[state.gear + 1],
                    double(state.engine_rpm));
        ImGui::ProgressBar(state.engine_rpm / stage.solver.get_vehicle_def(ride_->vehicle())->max_rpm, {-1, 4}, "");
        ImGui::TextDisabled("WASD drives, Space is the handbrake,\nF gets out, R puts it on the road");
    }

private:
    /// Puts one on the starting line with the hero in it, and parks the others beside the road.
    void line_up(int chosen) {
        chosen_ = chosen;
        for (int at = 0; at < int(rides_.size()); at++) {
            rides_[at].put(stage.solver, at == chosen ? Position{} : Position{7 + 4.0 * at, 0, 10});
            set_input(rides_[at], 0, 0, 0, 1);
        }
        get_in(rides_[chosen]);
    }

    void get_in(const Ride &ride) {
        ride_ = &ride;
        hero_.sit(ride.body(), ride.seat);
    }

    /// A trailer has only brakes, which work with those of the car.
    void set_input(const Ride &ride, float throttle, float brake, float steering, float handbrake) {
        stage.solver.set_vehicle_input(ride.vehicle(), throttle, brake, steering, handbrake);
        const bool is_slowing = throttle * speed_of(ride) < -1;
        for (std::size_t at = 1; at < ride.chassis.size(); at++) {
            stage.solver.set_vehicle_input(ride.chassis[at].vehicle, 0, is_slowing ? 1 : brake);
        }
    }

    float speed_of(const Ride &ride) const { return stage.solver.get_vehicle_state(ride.vehicle())->speed; }
    Transform traveller() const { return *stage.solver.get_transform(ride_ ? ride_->body() : hero_.body()); }

    void animate(float seconds, const Input &input) override {
        is_played_ |= input.forward != 0 || input.left != 0 || input.jump || input.swing;
        if (input.swing && !was_.swing) ride_ ? get_out() : get_in_nearest();
        rescue(seconds, input.reset && !was_.reset);
        was_ = input;
        if (!ride_) {
            hero_.move(seconds, {input.walk, input.jump}, {});
        } else if (is_played_) {
            // With no key down it is held once it has all but stopped, so that it stays on the ferry.
            const bool is_held = input.forward == 0 && std::abs(speed_of(*ride_)) < 1;
            set_input(*ride_, input.forward, float(is_held), input.left, float(input.jump));
        } else {
            follow_road();
        }
        const bool has_stopped = ride_ ? std::abs(speed_of(*ride_)) < 0.1f : length(input.walk) == 0;
        circuit_.run_ferry(seconds, traveller().position, has_stopped);
    }

    /// The autopilot aims at a point on the road ahead.
    void follow_road() {
        const Transform pose = traveller();
        const float speed = speed_of(*ride_);
        const float wanted = std::min(ride_->cruising_speed, circuit_.safe_speed(pose.position));
        const Position aim = Circuit::road_at(Circuit::distance_of(pose.position) + 5 + 0.4f * speed).position;
        const float turn = heading_of(aim - pose.position) - heading_of(pose.rotation * Vec3{0, 0, 1});
        const float push = wanted == 0 ? -1 : std::clamp(0.5f * (wanted - speed), -1.0f, 1.0f);
        const float steering = std::clamp(2 * std::remainder(turn, 2 * pi), -1.0f, 1.0f);
        set_input(*ride_, std::max(push, 0.0f), std::max(-push, 0.0f), wanted == 0 ? 0 : steering, 0);
    }

    void get_out() {
        const float aside = ride_->half_width + 0.5f, ground = -ride_->chassis.front().place.y;
        for (const Position exit : {Position{aside, ground, 0}, {-aside, ground, 0}, {0, 1, 0}}) {
            if (!hero_.stand(exit)) continue;
            return set_input(*std::exchange(ride_, nullptr), 0, 1, 0, 1);
        }
    }

    void get_in_nearest() {
        const Position feet = traveller().position;
        const auto gap = [&](const Ride &ride) {
            return length(stage.poses[ride.body()].position - feet) - ride.half_width;
        };
        const auto is_nearer = [&](const Ride &a, const Ride &b) { return gap(a) < gap(b); };
        const Ride &nearest = *std::min_element(rides_.begin(), rides_.end(), is_nearer);
        if (gap(nearest) < 2.5f) get_in(nearest);
    }

    /// From the sea, or from lying on its side or roof.
    void rescue(float seconds, bool is_wanted) {
        const Transform pose = traveller();
        const bool is_lost = pose.position.y < -0.3 || (pose.rotation * Vec3{0, 1, 0}).y < 0.3f;
        lost_seconds_ = is_lost ? lost_seconds_ + seconds : 0;
        if (!is_wanted && lost_seconds_ < 2) return;
        lost_seconds_ = 0;
        const Transform place = Circuit::safe_place_near(pose.position);
        if (ride_) return ride_->put(stage.solver, place);
        stage.solver.teleport_body(hero_.body(), place.position);
    }

    /// The camera swings in behind as fast as the vehicle goes, so that one which is at rest can be seen from any side.
    /// It watches the autopilot from a little to one side.
    void chase(float seconds) {
        const BodyId body = ride_ ? ride_->body() : hero_.body();
        const Transform &pose = stage.poses[body];
        camera.target = pose.position + Vec3{0, 1, 0};
        camera.velocity = *stage.solver.get_linear_velocity(body);
        if (!ride_) return;
        const float behind = heading_of(pose.rotation * Vec3{0, 0, -1}) + (is_played_ ? 0 : 0.45f);
        const float rate = std::min(0.3f * std::abs(speed_of(*ride_)), 3.0f);
        camera.yaw += std::remainder(behind - camera.yaw, 2 * pi) * (1 - std::exp(-rate * seconds));
    }

    /// How far any wheel is drawn from the line along which its spring moves.
    double wheel_error(const Chassis &chassis) const {
        const Transform &pose = stage.poses.at(chassis.body);
        const std::vector<Transform> wheels = *stage.solver.get_wheel_transforms(chassis.vehicle);
        float worst = 0;
        for (std::uint32_t at = 0; at < wheels.size(); at++) {
            const Vec3 shift = wheels[at].position - pose * stage.solver.get_wheel_def(chassis.vehicle, at)->position;
            worst = std::max(worst, length(cross(shift, pose.rotation * Vec3{0, 1, 0})));
        }
        return worst;
    }

    Circuit circuit_;
    const std::vector<Ride> rides_;
    Hero hero_;
    /// The one that the hero is in, if any, and the last that the panel chose.
    const Ride *ride_ = nullptr;
    int chosen_ = 0;
    Input was_;
    float lost_seconds_ = 0;
    bool is_played_ = false;
};

} // namespace

std::unique_ptr<Scene> make_driving() { return std::make_unique<Driving>(); }
