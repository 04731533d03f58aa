/* Prints what the host's maths functions give, which must be the same with Tactus as without. */
#include <errno.h>
#include <math.h>
#include <stdio.h>

#ifdef WITH_TACTUS
#include <tactus.h>
#endif

/* Through a pointer, so that the compiler puts nothing in the function's place. */
#define SHOW(function, parameters, ...)                                                                                \
    do {                                                                                                               \
        double(*volatile pointer) parameters = function;                                                               \
        errno = 0;                                                                                                     \
        double value = pointer(__VA_ARGS__);                                                                           \
        printf("%s(%s) = %.17g, errno %d\n", #function, #__VA_ARGS__, value, errno);                                   \
    } while (0)

int main(void) {
#ifdef WITH_TACTUS
    TactusSolver *solver;
    if (tactus_create_solver(NULL, &solver) != TACTUS_OK || tactus_destroy_solver(solver) != TACTUS_OK) return 1;
#endif
    for (int i = 1; i <= 100; i++) SHOW(cbrt, (double), i);
    SHOW(sqrt, (double), -1);
    SHOW(fmod, (double, double), 1, 0);
    SHOW(fdim, (double, double), 1e308, -1e308);
    return 0;
}
