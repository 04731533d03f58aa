// A solver's calls for vehicles and their wheels.
#pragma once

#include "joints.hpp"

namespace tactus {
namespace detail {

class VehicleCalls : public JointCalls {
public:
    Result<VehicleId> create_vehicle(const VehicleDef &def) {
        return detail::get<VehicleId>(tactus_create_vehicle, handle_, &def);
    }
    Result<> destroy_vehicle(VehicleId vehicle) { return call(tactus_destroy_vehicle, handle_, vehicle); }
    Result<VehicleId> get_body_vehicle(BodyId body) const {
        return detail::get<VehicleId>(tactus_get_body_vehicle, handle_, body);
    }
    Result<VehicleDef> get_vehicle_def(VehicleId vehicle) const {
        return get_sized<VehicleDef>(tactus_get_vehicle_def, handle_, vehicle);
    }
    Result<> set_vehicle_def(VehicleId vehicle, const VehicleDef &def) {
        return call(tactus_set_vehicle_def, handle_, vehicle, &def);
    }
    Result<> set_vehicle_input(VehicleId vehicle, float throttle, float brake = 0, float steering = 0,
                               float handbrake = 0) {
        return call(tactus_set_vehicle_input, handle_, vehicle, throttle, brake, steering, handbrake);
    }
    Result<> set_vehicle_gear(VehicleId vehicle, std::int32_t gear) {
        return call(tactus_set_vehicle_gear, handle_, vehicle, gear);
    }
    Result<VehicleState> get_vehicle_state(VehicleId vehicle) const {
        return get_sized<VehicleState>(tactus_get_vehicle_state, handle_, vehicle);
    }

    Result<WheelDef> get_wheel_def(VehicleId vehicle, std::uint32_t wheel) const {
        return get_sized<WheelDef>(tactus_get_wheel_def, handle_, vehicle, wheel);
    }
    Result<> set_wheel_def(VehicleId vehicle, std::uint32_t wheel, const WheelDef &def) {
        return call(tactus_set_wheel_def, handle_, vehicle, wheel, &def);
    }
    Result<WheelState> get_wheel_state(VehicleId vehicle, std::uint32_t wheel) const {
        return get_sized<WheelState>(tactus_get_wheel_state, handle_, vehicle, wheel);
    }
    Result<std::vector<Transform>> get_wheel_transforms(VehicleId vehicle, std::vector<Transform> storage = {}) const {
        return list(std::move(storage), tactus_get_wheel_transforms, handle_, vehicle);
    }
};

} // namespace detail
} // namespace tactus
