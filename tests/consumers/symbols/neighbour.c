/* Three Rust libraries in one program. Each allocates from its own allocator, and catches its own panics. */
#undef NDEBUG
#include "../../c/host.h"

/* Makes so many allocations, and gives the count that the library's allocator has seen. */
size_t neighbour_allocate(size_t count), tactus_stand_in_allocate(size_t count);
/* Panics, and gives 1 once that has been cleaned up after and caught. */
int neighbour_catch(void), tactus_stand_in_catch(void);

static size_t blocks;

static void *allocate(size_t size, size_t alignment, void *user_data) {
    (void)user_data;
    blocks++;
    return allocate_aligned(size, alignment);
}

static void deallocate(void *block, size_t size, size_t alignment, void *user_data) {
    (void)size, (void)alignment, (void)user_data;
    free_aligned(block);
}

int main(void) {
    assert(tactus_set_allocator(allocate, deallocate, NULL) == TACTUS_OK);
    assert(neighbour_allocate(3) == 3 && tactus_stand_in_allocate(5) == 5 && blocks == 0);

    TactusShapeId shape;
    assert(tactus_create_sphere_shape(1, &shape) == TACTUS_OK);
    assert(neighbour_allocate(0) == 3 && tactus_stand_in_allocate(0) == 5 && blocks > 0);

    assert(neighbour_catch() == 1);
    assert(tactus_stand_in_catch() == 1);
    return 0;
}
