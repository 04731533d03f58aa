// Runs every test, or those whose names contain the argument.
#include "support.hpp"

namespace {

std::vector<std::pair<const char *, void (*)()>> &all_tests() {
    static std::vector<std::pair<const char *, void (*)()>> tests;
    return tests;
}

int failure_count = 0;

} // namespace

bool add_test(const char *name, void (*test)()) {
    all_tests().emplace_back(name, test);
    return true;
}

void check_that(bool holds, const char *claim, const char *file, int line) {
    if (holds) return;
    std::fprintf(stderr, "%s:%d: false: %s\n", file, line, claim);
    failure_count++;
}

void check_near(double value, double expected, double tolerance, const char *name, const char *file, int line) {
    if (std::abs(value - expected) <= tolerance) return;
    std::fprintf(stderr, "%s:%d: %s is %.9g, not %.9g within %g\n", file, line, name, value, expected, tolerance);
    failure_count++;
}

int main(int argc, char **argv) {
    set_error_handler([](Status status, const char *message) { Result<>(status, message).check(); });
    int run_count = 0;
    for (const auto &[name, test] : all_tests()) {
        if (argc > 1 && !std::strstr(name, argv[1])) continue;
        std::fprintf(stderr, "%s\n", name);
        test();
        run_count++;
    }
    std::fprintf(stderr, "%d tests, %d failed checks\n", run_count, failure_count);
    return run_count == 0 || failure_count > 0;
}
