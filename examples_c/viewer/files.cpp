#include "files.hpp"

#include <cerrno>

using namespace tactus;

namespace {

struct CloseFile {
    void operator()(std::FILE *file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

Result<> file_error() { return {Status::InvalidArgument, std::strerror(errno)}; }

} // namespace

Result<> save_world(Solver &solver, const std::string &path) {
    const std::vector<std::uint8_t> bytes = *solver.save();
    const File file(std::fopen(path.c_str(), "wb"));
    const bool is_written = file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size();
    return is_written && std::fflush(file.get()) == 0 ? Result<>() : file_error();
}

Result<> load_world(std::optional<Solver> &solver, const std::string &path) {
    const File file(std::fopen(path.c_str(), "rb"));
    std::string bytes;
    for (char block[1 << 16]; file && !std::feof(file.get()) && !std::ferror(file.get());) {
        bytes.append(block, std::fread(block, 1, sizeof block, file.get()));
    }
    if (!file || std::ferror(file.get())) return file_error();
    const ErrorHandler handler = set_error_handler(nullptr);
    Result<Solver> loaded = Solver::load(bytes);
    set_error_handler(handler);
    if (loaded.ok()) solver = std::move(*loaded);
    return {loaded.status(), loaded.message()};
}
