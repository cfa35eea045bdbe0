#include "base/files.h"

#include <fmt/core.h>

#include <cstring>
#include <filesystem>
#include <memory>

#include <sys/stat.h>
#include <unistd.h>

namespace gatewalk::files {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxMegabytes = 256;

struct Closer {
    void operator()(std::FILE* file) const {
        if (file != stdin)
            std::fclose(file);
    }
};
using File = std::unique_ptr<std::FILE, Closer>;

[[noreturn]] void fail(std::string_view action, const std::string& path, int code) {
    const char* cause = code == ENOENT ? "no such file" : code == EISDIR ? "it is a folder" : std::strerror(code);
    throw FileError(fmt::format("cannot {} {}: {}", action, path, cause));
}

bool writeAndFlush(std::FILE* file, std::string_view bytes) {
    return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

void writeInPlace(const std::string& path, std::string_view bytes) {
    const File file(std::fopen(path.c_str(), "wb"));
    if (!file || !writeAndFlush(file.get(), bytes))
        fail("write", path, errno);
}

} // namespace

std::string read(const std::string& path) {
    const File file(path == "-" ? stdin : std::fopen(path.c_str(), "rb"));
    if (!file)
        fail("read", path, errno);
    std::string bytes;
    char buffer[16384];
    while (const size_t count = std::fread(buffer, 1, sizeof buffer, file.get())) {
        bytes.append(buffer, count);
        if (bytes.size() > kMaxMegabytes << 20U)
            throw FileError(fmt::format("cannot read {}: it is larger than {} MB", path, kMaxMegabytes));
    }
    if (std::ferror(file.get()))
        fail("read", path, errno);
    return bytes;
}

void writeAtomically(const std::string& path, std::string_view bytes) {
    // A rename would put a file in the place of a device or a pipe.
    if (std::error_code ignored; fs::is_other(path, ignored))
        return writeInPlace(path, bytes);

    const std::string target = canonical(path);
    makeFoldersFor(path);
    const std::string temporary = fmt::format("{}.{}.tmp", target, getpid());
    // A save that was killed leaves its file behind, and in a container the same process id comes again.
    std::remove(temporary.c_str());
    const File file(std::fopen(temporary.c_str(), "wbx"));
    if (!file)
        fail("write", path, errno);
    if (struct stat existing{}; stat(target.c_str(), &existing) == 0)
        fchmod(fileno(file.get()), existing.st_mode & ALLPERMS);
    if (!writeAndFlush(file.get(), bytes) || fsync(fileno(file.get())) != 0 ||
        std::rename(temporary.c_str(), target.c_str()) != 0) {
        const int code = errno;
        std::remove(temporary.c_str());
        fail("write", path, code);
    }
}

void makeFoldersFor(const std::string& path) {
    std::error_code error;
    fs::create_directories(folderOf(canonical(path)), error);
    if (error)
        fail("write", path, error.value());
}

bool isRegularFile(const std::string& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

bool isFolder(const std::string& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

std::string canonical(const std::string& path) {
    std::error_code error;
    const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? path : resolved.string();
}

std::string folderOf(const std::string& path) {
    const fs::path folder = fs::path(path).parent_path();
    return folder.empty() ? "." : folder.string();
}

std::string resolve(const std::string& folder, const std::string& path) {
    return (fs::path(folder) / path).lexically_normal().string();
}

std::string shortened(const std::string& path) {
    const std::string prefix = canonical(".") + '/';
    return path.starts_with(prefix) ? path.substr(prefix.size()) : path;
}

} // namespace gatewalk::files
