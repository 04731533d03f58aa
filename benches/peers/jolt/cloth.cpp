// Runs a cloth scene on Jolt's soft body: its default 5 iterations, rigid edges, its cheaper kind of bending, and tethers.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <Jolt/RegisterTypes.h>

#include <cstdlib>
#include <memory>

#include "../../cloth/scenes.hpp"

using namespace JPH;
using cloth_bench::Point;
using cloth_bench::Scene;
using cloth_bench::STEP_SECONDS;

static Vec3 vector_of(Point point) { return Vec3(point[0], point[1], point[2]); }

static Mat44 matrix_of(cloth_bench::Place place) {
    return Mat44::sRotationTranslation(Quat::sRotation(Vec3::sAxisY(), place.heading), vector_of(place.position));
}

static Ref<SoftBodySharedSettings> cook(const Scene &scene) {
    using Settings = SoftBodySharedSettings;
    Ref<Settings> settings = new Settings;
    for (const Point &point : scene.vertices) {
        float inverse_mass = settings->mVertices.size() < scene.side ? 0.0f : 1.0f;
        settings->mVertices.emplace_back(Float3(point[0], point[1], point[2]), Float3(0, 0, 0), inverse_mass);
    }
    for (size_t at = 0; at < scene.indices.size(); at += 3)
        settings->AddFace(Settings::Face(scene.indices[at], scene.indices[at + 1], scene.indices[at + 2]));
    // With no compliance in shear, the sheet blows up.
    Settings::VertexAttributes attributes(0, 1e-4f, 1, Settings::ELRAType::GeodesicDistance);
    settings->CreateConstraints(&attributes, 1, Settings::EBendType::Distance);
    settings->Optimize();
    return settings;
}

class Engine {
  public:
    Engine(const Scene &scene, int threads) : scene(scene), jobs(cMaxPhysicsJobs, cMaxPhysicsBarriers, threads - 1) {
        layers.MapObjectToBroadPhaseLayer(0, BroadPhaseLayer(0));
        pairs.EnableCollision(0, 0);
        filter = std::make_unique<ObjectVsBroadPhaseLayerFilterTable>(layers, 1, pairs, 1);
        world.Init(1024, 0, 1024, 1024, layers, *filter, pairs);
        ShapeRefC shape = CapsuleShapeSettings(scene.half_height, scene.radius).Create().Get();
        Ref<SoftBodySharedSettings> settings = cook(scene);
        for (int copy = 0; copy < scene.copies; copy++) add(matrix_of(scene.place(copy, 0)), shape, settings);
        world.OptimizeBroadPhase();
    }

    // A pin is a vertex with no inverse mass, which moves at the velocity that it is given.
    void step(int number) {
        for (size_t copy = 0; scene.moves && copy < bodies.size(); copy++) {
            Mat44 goal = matrix_of(scene.place(int(copy), number));
            world.GetBodyInterfaceNoLock().MoveKinematic(bodies[copy], goal.GetTranslation(), goal.GetQuaternion(), STEP_SECONDS);
            Mat44 local = cloths[copy]->GetInverseCenterOfMassTransform() * goal;
            for (uint pin = 0; pin < scene.side; pin++) {
                SoftBodyVertex &vertex = motion(copy).GetVertex(pin);
                vertex.mVelocity = (local * vector_of(scene.vertices[pin]) - vertex.mPosition) / STEP_SECONDS;
            }
        }
        if (world.Update(STEP_SECONDS, 1, &scratch, &jobs) != EPhysicsUpdateError::None) std::abort();
    }

    void read(int copy, std::vector<Point> &points) const {
        for (uint at = 0; at < points.size(); at++) {
            Vec3 position = motion(size_t(copy)).GetVertex(at).mPosition;
            points[at] = {position.GetX(), position.GetY(), position.GetZ()};
        }
    }

  private:
    void add(const Mat44 &place, const Shape *shape, const SoftBodySharedSettings *settings) {
        BodyInterface &api = world.GetBodyInterface();
        EMotionType kind = scene.moves ? EMotionType::Kinematic : EMotionType::Static;
        BodyCreationSettings body(shape, place.GetTranslation(), place.GetQuaternion(), kind, 0);
        body.mFriction = 0.6f;
        bodies.push_back(api.CreateAndAddBody(body, EActivation::Activate));
        SoftBodyCreationSettings cloth(settings, place.GetTranslation(), place.GetQuaternion(), 0);
        cloth.mFriction = 0.6f;
        cloth.mVertexRadius = cloth_bench::THICKNESS;
        cloth.mAllowSleeping = false;
        cloths.push_back(api.CreateSoftBody(cloth));
        api.AddBody(cloths.back()->GetID(), EActivation::Activate);
    }

    SoftBodyMotionProperties &motion(size_t copy) const {
        return *static_cast<SoftBodyMotionProperties *>(cloths[copy]->GetMotionProperties());
    }

    const Scene &scene;
    TempAllocatorImpl scratch{1 << 26};
    JobSystemThreadPool jobs;
    BroadPhaseLayerInterfaceTable layers{1, 1};
    ObjectLayerPairFilterTable pairs{1};
    std::unique_ptr<ObjectVsBroadPhaseLayerFilterTable> filter;
    PhysicsSystem world;
    std::vector<BodyID> bodies;
    std::vector<Body *> cloths;
};

int main(int argc, char **argv) {
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();
    return cloth_bench::run<Engine>(argc, argv);
}
