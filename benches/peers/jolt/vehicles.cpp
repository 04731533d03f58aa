// Runs a scene of driving cars on Jolt's wheeled vehicles, at their default settings, with front-wheel drive and two
// anti-roll bars as in Jolt's sample. The wheels are cylinder casts, or rays if JOLT_BENCH_RAYS is set.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>
#include <Jolt/RegisterTypes.h>

#include <cstdlib>
#include <memory>

#include "../../vehicles/scenes.hpp"

using namespace JPH;
using namespace vehicle_bench;

constexpr ObjectLayer STILL = 0, MOVING = 1;

static Vec3 vector_of(Point point) { return Vec3(point[0], point[1], point[2]); }

static Point point_of(Vec3 vector) { return {vector.GetX(), vector.GetY(), vector.GetZ()}; }

static ShapeRefC mesh(const Scene &scene) {
    VertexList points;
    IndexedTriangleList faces;
    for (auto [x, y, z] : scene.vertices) points.emplace_back(x, y, z);
    for (size_t at = 0; at < scene.indices.size(); at += 3)
        faces.emplace_back(scene.indices[at], scene.indices[at + 1], scene.indices[at + 2], 0);
    return MeshShapeSettings(points, faces).Create().Get();
}

static VehicleConstraintSettings car_settings() {
    VehicleConstraintSettings car;
    for (size_t at = 0; at < WHEELS.size(); at++) {
        auto *wheel = new WheelSettingsWV;
        // Jolt takes the top of the suspension, and the car rests near the middle of its travel.
        float length = 0.5f * (wheel->mSuspensionMinLength + wheel->mSuspensionMaxLength);
        wheel->mPosition = vector_of(WHEELS[at]) + Vec3(0, length, 0);
        wheel->mRadius = WHEEL_RADIUS;
        wheel->mMaxSteerAngle = at < 2 ? MAX_STEER_ANGLE : 0;
        car.mWheels.push_back(wheel);
    }
    auto *controller = new WheeledVehicleControllerSettings;
    controller->mDifferentials.resize(1);
    controller->mDifferentials[0].mLeftWheel = 0;
    controller->mDifferentials[0].mRightWheel = 1;
    car.mController = controller;
    for (int left : {0, 2}) {
        VehicleAntiRollBar &bar = car.mAntiRollBars.emplace_back();
        bar.mLeftWheel = left;
        bar.mRightWheel = left + 1;
    }
    return car;
}

class Engine {
  public:
    Engine(const Scene &scene, int threads) : jobs(cMaxPhysicsJobs, cMaxPhysicsBarriers, threads - 1) {
        for (ObjectLayer layer : {STILL, MOVING}) {
            layers.MapObjectToBroadPhaseLayer(layer, BroadPhaseLayer(uint8(layer)));
            pairs.EnableCollision(layer, MOVING);
        }
        filter = std::make_unique<ObjectVsBroadPhaseLayerFilterTable>(layers, 2, pairs, 2);
        world.Init(1024, 0, 4096, 4096, layers, *filter, pairs);
        const bool is_flat = scene.indices.empty();
        add_body(STILL, is_flat ? ShapeRefC(new BoxShape(vector_of(GROUND))) : mesh(scene), {0, is_flat ? -GROUND[1] : 0, 0});
        RefConst<VehicleCollisionTester> tester = new VehicleCollisionTesterCastCylinder(MOVING);
        if (std::getenv("JOLT_BENCH_RAYS")) tester = new VehicleCollisionTesterRay(MOVING);
        const ShapeRefC chassis = new BoxShape(vector_of(CHASSIS));
        const VehicleConstraintSettings settings = car_settings();
        for (int car = 0; car < CARS; car++) {
            cars.push_back(new VehicleConstraint(add_body(MOVING, chassis, scene.start(car)), settings));
            cars.back()->SetVehicleCollisionTester(tester);
            world.AddConstraint(cars.back());
            world.AddStepListener(cars.back());
        }
        world.OptimizeBroadPhase();
    }

    // Jolt's positive steering is to the right, which is -x.
    void step(const std::vector<Input> &inputs) {
        for (size_t car = 0; car < inputs.size(); car++) {
            auto *controller = static_cast<WheeledVehicleController *>(cars[car]->GetController());
            controller->SetDriverInput(inputs[car].throttle, -inputs[car].steering, inputs[car].brake, 0);
        }
        if (world.Update(STEP_SECONDS, 1, &scratch, &jobs) != EPhysicsUpdateError::None) std::abort();
    }

    Car read(int car) const {
        const Body &body = *cars[size_t(car)]->GetVehicleBody();
        Quat turn = body.GetRotation();
        return {point_of(body.GetPosition()), point_of(body.GetLinearVelocity()), {turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW()}};
    }

  private:
    Body &add_body(ObjectLayer layer, const Shape *shape, Point place) {
        EMotionType kind = layer == STILL ? EMotionType::Static : EMotionType::Dynamic;
        BodyCreationSettings def(shape, vector_of(place), Quat::sIdentity(), kind, layer);
        def.mFriction = FRICTION;
        def.mLinearDamping = def.mAngularDamping = 0;
        def.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
        def.mMassPropertiesOverride.mMass = MASS;
        Body *body = world.GetBodyInterface().CreateBody(def);
        world.GetBodyInterface().AddBody(body->GetID(), layer == STILL ? EActivation::DontActivate : EActivation::Activate);
        return *body;
    }

    TempAllocatorImpl scratch{1 << 26};
    JobSystemThreadPool jobs;
    BroadPhaseLayerInterfaceTable layers{2, 2};
    ObjectLayerPairFilterTable pairs{2};
    std::unique_ptr<ObjectVsBroadPhaseLayerFilterTable> filter;
    PhysicsSystem world;
    std::vector<Ref<VehicleConstraint>> cars;
};

int main(int argc, char **argv) {
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();
    return run<Engine>(argc, argv);
}
