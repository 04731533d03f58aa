// Runs a scene on Jolt at its default settings. ../../README.md gives the formats.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <vector>

using namespace JPH;
using Clock = std::chrono::steady_clock;

constexpr ObjectLayer STILL = 0, MOVING = 1;

template <typename T> T next(std::istream &in) {
    T value;
    in >> value;
    return value;
}

Vec3 next_vec(std::istream &in) { return Vec3{next<float>(in), next<float>(in), next<float>(in)}; }

Quat next_rotation(std::istream &in) {
    return Quat{next<float>(in), next<float>(in), next<float>(in), next<float>(in)}.Normalized();
}

ShapeRefC read_shape(const std::string &word, std::istream &in) {
    if (word == "box") return new BoxShape(next_vec(in));
    if (word == "sphere") return new SphereShape(next<float>(in));
    if (word == "capsule") return new CapsuleShape{next<float>(in), next<float>(in)};
    if (word == "cylinder") return new CylinderShape{next<float>(in), next<float>(in)};
    if (word == "hull") {
        Array<Vec3> points(next<size_t>(in));
        for (Vec3 &point : points) point = next_vec(in);
        return ConvexHullShapeSettings(points).Create().Get();
    }
    VertexList points(next<size_t>(in));
    IndexedTriangleList faces(next<size_t>(in));
    for (Float3 &point : points) in >> point.x >> point.y >> point.z;
    for (IndexedTriangle &face : faces) in >> face.mIdx[0] >> face.mIdx[1] >> face.mIdx[2];
    return MeshShapeSettings(points, faces).Create().Get();
}

Body *read_body(std::istream &in, const std::vector<ShapeRefC> &shapes, Quat turn, bool sleep, BodyInterface &api) {
    auto kind = EMotionType(next<int>(in));
    const Shape *shape = shapes[next<size_t>(in)];
    bool still = kind == EMotionType::Static;
    BodyCreationSettings def(shape, next_vec(in), turn, kind, still ? STILL : MOVING);
    float density = next<float>(in);
    def.mAngularVelocity = next_vec(in);
    def.mLinearVelocity = next_vec(in);
    def.mFriction = 0.6f;
    def.mLinearDamping = def.mAngularDamping = 0;
    def.mAllowSleeping = sleep;
    def.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
    def.mMassPropertiesOverride.mMass = density * shape->GetVolume();
    Body *body = api.CreateBody(def);
    api.AddBody(body->GetID(), still ? EActivation::DontActivate : EActivation::Activate);
    return body;
}

// Keeps two jointed bodies from colliding, as the other engines do. A body's sub-group is its index.
class JointedPairs final : public GroupFilter {
    std::vector<std::vector<uint32>> partners;

public:
    void add(Body &a, Body &b) {
        for (auto [body, other] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
            uint32 index = body->GetID().GetIndex();
            if (index >= partners.size()) partners.resize(index + 1);
            partners[index].push_back(other->GetID().GetIndex());
            body->SetCollisionGroup(CollisionGroup(this, 0, index));
        }
    }

    bool CanCollide(const CollisionGroup &a, const CollisionGroup &b) const override {
        const std::vector<uint32> &joined = partners[a.GetSubGroupID()];
        return std::find(joined.begin(), joined.end(), b.GetSubGroupID()) == joined.end();
    }
};

Constraint *read_joint(const std::string &word, std::istream &in, Body &a, Body &b) {
    Vec3 at = next_vec(in);
    if (word == "ball") {
        PointConstraintSettings def;
        def.mPoint1 = def.mPoint2 = at;
        return def.Create(a, b);
    }
    Vec3 axis = next_vec(in).Normalized(), normal = axis.GetNormalizedPerpendicular();
    if (word == "hinge") {
        HingeConstraintSettings def;
        def.mPoint1 = def.mPoint2 = at;
        def.mHingeAxis1 = def.mHingeAxis2 = axis;
        def.mNormalAxis1 = def.mNormalAxis2 = normal;
        in >> def.mLimitsMin >> def.mLimitsMax;
        return def.Create(a, b);
    }
    SwingTwistConstraintSettings def;
    def.mPosition1 = def.mPosition2 = at;
    def.mTwistAxis1 = def.mTwistAxis2 = axis;
    def.mPlaneAxis1 = def.mPlaneAxis2 = normal;
    def.mNormalHalfConeAngle = def.mPlaneHalfConeAngle = next<float>(in);
    def.mTwistMaxAngle = next<float>(in);
    def.mTwistMinAngle = -def.mTwistMaxAngle;
    return def.Create(a, b);
}

double milliseconds_since(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

// Takes no locks, and finds each hit's normal, which the other engines' casts include.
void time_rays(const PhysicsSystem &world, const std::vector<RRayCast> &rays) {
    int hits = 0;
    double sum = 0;
    auto start = Clock::now();
    for (const RRayCast &ray : rays) {
        RayCastResult hit;
        if (!world.GetNarrowPhaseQueryNoLock().CastRay(ray, hit)) continue;
        const Body *body = world.GetBodyLockInterfaceNoLock().TryGetBody(hit.mBodyID);
        hits += !body->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction)).IsNearZero();
        sum += hit.mFraction;
    }
    std::cout << "rays " << milliseconds_since(start) << ' ' << hits << ' ' << sum << '\n';
}

struct Cast {
    const Shape *shape;
    Vec3 origin, translation;
    Quat turn;
};

void time_casts(const PhysicsSystem &world, const std::vector<Cast> &casts) {
    const ShapeCastSettings settings;
    for (auto cast = casts.begin(); cast != casts.end();) {
        int hits = 0;
        double sum = 0;
        auto start = Clock::now();
        for (const Shape *shape = cast->shape; cast != casts.end() && cast->shape == shape; ++cast) {
            RShapeCast moved(shape, Vec3::sOne(), RMat44::sRotationTranslation(cast->turn, cast->origin),
                             cast->translation);
            ClosestHitCollisionCollector<CastShapeCollector> closest;
            world.GetNarrowPhaseQueryNoLock().CastShape(moved, settings, cast->origin, closest);
            if (!closest.HadHit()) continue;
            hits++;
            sum += closest.mHit.mFraction;
        }
        std::cout << "casts " << milliseconds_since(start) << ' ' << hits << ' ' << sum << '\n';
    }
}

void time_queries(const PhysicsSystem &world, const std::vector<ShapeRefC> &shapes, const char *path) {
    std::ifstream in(path);
    std::vector<RRayCast> rays;
    std::vector<Cast> casts;
    for (std::string word; in >> word;) {
        if (word == "ray") rays.push_back(RRayCast{next_vec(in), next_vec(in)});
        else casts.push_back(Cast{shapes[next<size_t>(in)], next_vec(in), next_vec(in), next_rotation(in)});
    }
    if (!rays.empty()) time_rays(world, rays);
    time_casts(world, casts);
}

int main(int argc, char **argv) {
    if (argc != 3 && argc != 4) return std::cerr << "usage: jolt SCENE THREADS [QUERIES]\n", 2;
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();
    TempAllocatorImpl scratch(1 << 30);
    JobSystemThreadPool jobs(cMaxPhysicsJobs, cMaxPhysicsBarriers, std::stoi(argv[2]) - 1);
    BroadPhaseLayerInterfaceTable layers(2, 2);
    layers.MapObjectToBroadPhaseLayer(STILL, BroadPhaseLayer(0));
    layers.MapObjectToBroadPhaseLayer(MOVING, BroadPhaseLayer(1));
    ObjectLayerPairFilterTable pairs(2);
    pairs.EnableCollision(MOVING, STILL);
    pairs.EnableCollision(MOVING, MOVING);
    ObjectVsBroadPhaseLayerFilterTable filter(layers, 2, pairs, 2);
    PhysicsSystem world;
    world.Init(131072, 0, 131072, 65536, layers, filter, pairs);
    world.SetGravity(Vec3(0, -9.81f, 0));

    std::ifstream in(argv[1]);
    std::vector<ShapeRefC> shapes;
    std::vector<Body *> bodies;
    Ref<JointedPairs> jointed = new JointedPairs;
    Body *shuttle = nullptr;
    int steps = 0, shuttle_steps = 0;
    bool sleep = false, restless = false;
    Quat turn = Quat::sIdentity();
    for (std::string word; in >> word;) {
        if (word == "steps") in >> steps;
        else if (word == "sleep") in >> sleep;
        else if (word == "turned") turn = next_rotation(in);
        else if (word == "restless") in >> restless;
        else if (word == "body") {
            bodies.push_back(read_body(in, shapes, turn, sleep && !restless, world.GetBodyInterface()));
            turn = Quat::sIdentity();
            restless = false;
        } else if (word == "ball" || word == "hinge" || word == "cone") {
            Body *a = bodies[next<size_t>(in)], *b = bodies[next<size_t>(in)];
            world.AddConstraint(read_joint(word, in, *a, *b));
            jointed->add(*a, *b);
        } else if (word == "shuttle") {
            shuttle = bodies[next<size_t>(in)];
            in >> shuttle_steps;
        } else shapes.push_back(read_shape(word, in));
    }
    world.OptimizeBroadPhase();

    for (int i = 0; i < steps; i++) {
        auto start = Clock::now();
        if (i && shuttle_steps && i % shuttle_steps == 0) shuttle->SetLinearVelocity(-shuttle->GetLinearVelocity());
        if (world.Update(1.0f / 60, 1, &scratch, &jobs) != EPhysicsUpdateError::None)
            return std::cerr << "a Jolt buffer is full\n", 1;
        std::cout << milliseconds_since(start) << ' ';
    }
    std::cout << '\n';
    for (Body *body : bodies) {
        RVec3 at = body->GetPosition();
        Quat q = body->GetRotation();
        std::cout << at.GetX() << ' ' << at.GetY() << ' ' << at.GetZ() << ' ';
        std::cout << q.GetX() << ' ' << q.GetY() << ' ' << q.GetZ() << ' ' << q.GetW() << '\n';
    }
    if (argc == 4) time_queries(world, shapes, argv[3]);
}
