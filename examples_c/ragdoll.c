// A runner follows its animation exactly, then loosely while it is hit, and at last goes limp and tumbles.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tactus.h>

enum { PELVIS, CHEST, HEAD, THIGH_L, SHIN_L, THIGH_R, SHIN_R, ARM_L, FOREARM_L, ARM_R, FOREARM_R, BONES };

// Standing and facing along z. A limb that hangs has a negative length; `bend` is the range of a hinge about x.
static const struct Part {
    uint32_t parent;
    float x, y, length, radius, mass, bend, stride;
} PARTS[BONES] = {
    {TACTUS_NO_BONE, 0, 0.9f, 0.25f, 0.11f, 12, 0, 0},
    {PELVIS, 0, 1.15f, 0.35f, 0.13f, 21, 0, 0},
    {CHEST, 0, 1.52f, 0.26f, 0.1f, 5, 0, 0},
    {PELVIS, 0.1f, 0.9f, -0.45f, 0.07f, 8, 0, 0.6f},
    {THIGH_L, 0.1f, 0.45f, -0.43f, 0.055f, 4, 2.4f, 0},
    {PELVIS, -0.1f, 0.9f, -0.45f, 0.07f, 8, 0, -0.6f},
    {THIGH_R, -0.1f, 0.45f, -0.43f, 0.055f, 4, 2.4f, 0},
    {CHEST, 0.24f, 1.45f, -0.3f, 0.05f, 2.3f, 0, -0.5f},
    {ARM_L, 0.24f, 1.15f, -0.35f, 0.04f, 1.7f, -2.4f, 0},
    {CHEST, -0.24f, 1.45f, -0.3f, 0.05f, 2.3f, 0, 0.5f},
    {ARM_R, -0.24f, 1.15f, -0.35f, 0.04f, 1.7f, -2.4f, 0},
};

static void check(TactusStatus status) {
    if (status == TACTUS_OK) return;
    fprintf(stderr, "%s\n", tactus_last_error());
    exit(1);
}

static void add_floor(TactusSolver *solver) {
    TactusBodyDef def;
    TactusColliderDef collider;
    TactusBodyId floor;
    check(tactus_body_def_init(&def, sizeof def));
    def.kind = TACTUS_BODY_STATIC;
    def.transform.position.y = -0.5;
    check(tactus_create_body(solver, &def, &floor));
    check(tactus_collider_def_init(&collider, sizeof collider));
    check(tactus_create_box_shape((TactusVec3){50, 0.5f, 50}, &collider.shape));
    check(tactus_create_collider(solver, floor, &collider, NULL));
    check(tactus_release_shape(collider.shape));
}

static void describe_bone(TactusBoneDef *bone, const struct Part *part) {
    check(tactus_bone_def_init(bone, sizeof *bone));
    check(tactus_create_capsule_shape(fabsf(part->length) / 2 - part->radius, part->radius, &bone->shape));
    bone->parent = part->parent;
    bone->transform.position = (TactusPosition){part->x, part->y, 0};
    bone->shape_offset.position.y = part->length / 2;
    bone->mass = part->mass;
    bone->friction_torque = 0.5f;
    if (part->bend != 0) {
        bone->joint_kind = TACTUS_JOINT_HINGE;
        bone->twist_lower = fminf(part->bend, 0);
        bone->twist_upper = fmaxf(part->bend, 0);
    } else {
        bone->joint_rotation = (TactusQuat){0, 0, sqrtf(0.5f), sqrtf(0.5f)}; // The joint's x runs along the limb.
        bone->twist_lower = -0.5f;
        bone->twist_upper = 0.5f;
        bone->swing_limit_y = bone->swing_limit_z = part->length < 0 ? 1.4f : 0.5f;
    }
}

static TactusRagdollId add_runner(TactusSolver *solver) {
    TactusBoneDef bones[BONES];
    TactusRagdollDef def;
    TactusRagdollId ragdoll;
    for (int i = 0; i < BONES; i++) describe_bone(&bones[i], &PARTS[i]);
    check(tactus_ragdoll_def_init(&def, sizeof def));
    def.mode = TACTUS_RAGDOLL_KINEMATIC;
    def.bones = bones;
    def.bone_count = BONES;
    check(tactus_create_ragdoll(solver, &def, &ragdoll));
    for (int i = 0; i < BONES; i++) check(tactus_release_shape(bones[i].shape));
    return ragdoll;
}

// Stands in for an animation system: 4 m/s along z, with every bone turning about x.
static void animate(double time, TactusTransform pose[BONES]) {
    double angles[BONES];
    for (int i = 0; i < BONES; i++) {
        const struct Part *part = &PARTS[i];
        angles[i] = part->stride * sin(8 * time) + 0.15 * part->bend * (1 - cos(8 * time));
        pose[i].position = (TactusPosition){part->x, part->y, 4 * time};
        if (part->parent != TACTUS_NO_BONE) {
            double rise = part->y - PARTS[part->parent].y, angle = angles[part->parent];
            TactusPosition from = pose[part->parent].position;
            pose[i].position = (TactusPosition){part->x, from.y + rise * cos(angle), from.z + rise * sin(angle)};
            angles[i] += angle;
        }
        pose[i].rotation = (TactusQuat){(float)sin(angles[i] / 2), 0, 0, (float)cos(angles[i] / 2)};
    }
}

int main(void) {
    TactusSolver *solver;
    TactusBodyId bodies[BONES];
    size_t count;
    check(tactus_create_solver(NULL, &solver));
    add_floor(solver);
    TactusRagdollId runner = add_runner(solver);
    check(tactus_get_ragdoll_bodies(solver, runner, bodies, BONES, &count));

    for (int frame = 1; frame <= 240; frame++) {
        TactusTransform pose[BONES], head;
        if (frame == 31) check(tactus_set_ragdoll_mode(solver, runner, TACTUS_RAGDOLL_PINNED));
        if (frame == 58) check(tactus_apply_impulse(solver, bodies[HEAD], (TactusVec3){60, 0, 0}));
        if (frame == 121) check(tactus_set_ragdoll_mode(solver, runner, TACTUS_RAGDOLL_LIMP));
        animate(frame / 60.0, pose);
        check(tactus_set_ragdoll_pose(solver, runner, pose, BONES));
        check(tactus_update(solver, 1.0 / 60));
        check(tactus_get_interpolated_transform(solver, bodies[HEAD], &head));
        if (frame % 15 != 0) continue;
        const char *mode = frame <= 30 ? "kinematic" : frame <= 120 ? "pinned" : "limp";
        printf("%.2f s, %-9s: the head is drawn at %6.3f %6.3f %6.3f\n", frame / 60.0, mode, head.position.x,
               head.position.y, head.position.z);
    }
    return tactus_destroy_solver(solver);
}
