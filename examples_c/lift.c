// A lift, a character, a weapon and a crate agree in every frame. The host only says where things go.
#include "lift_scene.h"

static void run_frame(Scene *scene, uint32_t sync_mode, double frame_seconds) {
    (void)sync_mode;
    animate(scene, frame_seconds);
    check(tactus_update(scene->solver, frame_seconds));
    measure(scene);
}

int main(void) { return compare(run_frame); }
