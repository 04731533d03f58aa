// The shortest host: a box falls onto a floor, drawn at 144 frames a second.
#include <stdio.h>
#include <tactus.h>

static TactusBodyId add_box(TactusSolver *solver, uint32_t kind, double y, TactusVec3 half_extents) {
    TactusBodyDef def;
    TactusColliderDef collider;
    TactusBodyId body = 0;
    tactus_body_def_init(&def, sizeof def);
    def.kind = kind;
    def.transform.position.y = y;
    tactus_create_body(solver, &def, &body);
    tactus_collider_def_init(&collider, sizeof collider);
    tactus_create_box_shape(half_extents, &collider.shape);
    tactus_create_collider(solver, body, &collider, NULL);
    tactus_release_shape(collider.shape);
    return body;
}

int main(void) {
    TactusSolver *solver = NULL;
    tactus_create_solver(NULL, &solver);
    add_box(solver, TACTUS_BODY_STATIC, -0.5, (TactusVec3){10, 0.5f, 10});
    TactusBodyId box = add_box(solver, TACTUS_BODY_DYNAMIC, 5, (TactusVec3){0.5f, 0.5f, 0.5f});
    for (int frame = 1; frame <= 216; frame++) {
        TactusTransform drawn;
        if (tactus_update(solver, 1.0 / 144) || tactus_get_interpolated_transform(solver, box, &drawn)) {
            fprintf(stderr, "%s\n", tactus_last_error());
            return 1;
        }
        if (frame % 18 == 0) printf("%.3f s: the box is drawn at y = %.3f\n", frame / 144.0, drawn.position.y);
    }
    return tactus_destroy_solver(solver);
}
