"""What the C++ wrapper chooses for itself: names, and the members that are not fields."""

NAMES = {"TactusWarningKind": "Warning"}

# These are in values.hpp, and never change.
VALUES = {"Matrix", "Material", "Position", "Quat", "Transform", "Vec3"}

MEMBERS = {
    "BodyDef": """
    explicit BodyDef(BodyKind body_kind, const Transform &at = {}) : BodyDef() {
        kind = body_kind;
        transform = at;
    }""",
    "ColliderDef": """
    explicit ColliderDef(ShapeId collider_shape) : ColliderDef() { shape = collider_shape; }""",
    "CharacterDef": """
    explicit CharacterDef(Position feet) : CharacterDef() { position = feet; }""",
    "GripDef": """
    explicit GripDef(BodyId body, const Transform &at = {}) : GripDef() {
        holder = body;
        hand = at;
    }""",
    "JointDef": """
    /// Either body may be `{}`, which is the world.
    JointDef(JointKind joint_kind, BodyId a, BodyId b) : JointDef() {
        kind = joint_kind;
        body_a = a;
        body_b = b;
    }""",
    "RagdollDef": """
    /// Points at the array, which must last until the ragdoll is made.
    explicit RagdollDef(LastingSpan<BoneDef> skeleton) : RagdollDef() {
        bones = skeleton.data();
        bone_count = skeleton.size();
    }""",
    "WheelDef": """
    WheelDef(Vec3 centre, float wheel_radius, float steer_angle = 0) : WheelDef() {
        position = centre;
        radius = wheel_radius;
        max_steer_angle = steer_angle;
    }""",
    "VehicleDef": """
    /// Points at the array, which must last until the vehicle is made. So do the three setters.
    VehicleDef(BodyId chassis, LastingSpan<WheelDef> its_wheels) : VehicleDef() {
        body = chassis;
        set_wheels(its_wheels);
    }
    VehicleDef &set_wheels(LastingSpan<WheelDef> its_wheels) {
        wheels = its_wheels.data();
        wheel_count = its_wheels.size();
        return *this;
    }
    VehicleDef &set_torque_curve(LastingSpan<float> shares) {
        torque_curve = shares.data();
        torque_curve_count = shares.size();
        return *this;
    }
    VehicleDef &set_gear_ratios(LastingSpan<float> ratios) {
        gear_ratios = ratios.data();
        gear_count = ratios.size();
        return *this;
    }""",
    "ClothDef": """
    /// Points at the two arrays, which must last until the cloth is made.
    ClothDef(LastingSpan<Vec3> rest_vertices, LastingSpan<std::uint32_t> triangle_indices) : ClothDef() {
        vertices = rest_vertices.data();
        vertex_count = rest_vertices.size();
        indices = triangle_indices.data();
        triangle_count = detail::count_triangles(triangle_indices);
    }""",
    "MeshDef": """
    /// Points at the two arrays, which must last until the shape is made.
    MeshDef(LastingSpan<Vec3> positions, LastingSpan<std::uint32_t> triangle_indices) : MeshDef() {
        vertices = positions.data();
        vertex_count = positions.size();
        indices = triangle_indices.data();
        triangle_count = detail::count_triangles(triangle_indices);
    }""",
    "SaveDef": """
    /// Sets `omitted_shapes`. It points at the argument, which must last until the solver is saved.
    SaveDef &omit(LastingSpan<ShapeId> shapes) {
        omitted_shapes = shapes.data();
        omitted_shape_count = shapes.size();
        return *this;
    }""",
    "LoadDef": """
    /// Sets `shapes`. It points at the argument, which must last until the solver is loaded.
    LoadDef &supply(LastingSpan<ShapeId> omitted) {
        shapes = omitted.data();
        shape_count = omitted.size();
        return *this;
    }""",
    "QueryFilter": """
    /// Sets `ignored_bodies`. It points at the argument, which must last as long as the filter is used.
    QueryFilter &ignore(LastingSpan<BodyId> bodies) {
        ignored_bodies = bodies.data();
        ignored_body_count = bodies.size();
        return *this;
    }
    QueryFilter &ignore(const BodyId &body) { return ignore({&body, 1}); }
    QueryFilter &ignore(const BodyId &&) = delete;
    /// This filter, with a lambda that takes a `const Candidate &` and gives false to skip it. The result owns both.
    template <class Predicate> std::pair<QueryFilter, Predicate> where(Predicate accepts) const {
        return {*this, std::move(accepts)};
    }""",
    "Hit": """
    explicit operator bool() const { return static_cast<bool>(body); }""",
    "ClosestPoint": """
    explicit operator bool() const { return static_cast<bool>(body); }""",
}
