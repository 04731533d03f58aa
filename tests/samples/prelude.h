// What a C fragment in the manual can take for granted.
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tactus.h>

static TactusSolver *solver;

static inline TactusBodyId add_box(uint32_t kind, TactusPosition position, TactusVec3 half_extents) {
    TactusBodyDef def;
    TactusColliderDef collider;
    TactusBodyId body = 0;
    tactus_body_def_init(&def, sizeof def);
    def.kind = kind;
    def.transform.position = position;
    tactus_create_body(solver, &def, &body);
    tactus_collider_def_init(&collider, sizeof collider);
    tactus_create_box_shape(half_extents, &collider.shape);
    tactus_create_collider(solver, body, &collider, NULL);
    tactus_release_shape(collider.shape);
    return body;
}

static inline TactusBodyId add_crate(double x, double y, double z) {
    return add_box(TACTUS_BODY_DYNAMIC, (TactusPosition){x, y, z}, (TactusVec3){0.5f, 0.5f, 0.5f});
}

static inline TactusBodyId add_character(void) {
    TactusCharacterDef def;
    TactusBodyId character = 0;
    tactus_character_def_init(&def, sizeof def);
    tactus_create_character(solver, &def, &character);
    return character;
}

static void run_sample(void);

int main(void) {
    tactus_create_solver(NULL, &solver);
    add_box(TACTUS_BODY_STATIC, (TactusPosition){0, -0.5, 0}, (TactusVec3){50, 0.5f, 50});
    run_sample();
    tactus_update(solver, 1.0 / 60);
    tactus_destroy_solver(solver);
    fputs(tactus_last_error(), stderr);
    return *tactus_last_error() != 0;
}
