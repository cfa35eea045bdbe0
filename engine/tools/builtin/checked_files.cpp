#include "tools/builtin/checked_files.h"

#include "base/strings.h"

#include <array>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace gatewalk::tools {
namespace {

constexpr mode_t kFolderMode = 0777;
constexpr mode_t kFileMode = 0666;

[[noreturn]] void fail(int error = errno) {
    throw std::system_error(error, std::generic_category());
}

Descriptor openIn(int folder, const std::string& name, int flags) {
    // Without O_NONBLOCK, opening a named pipe would wait.
    Descriptor opened(openat(folder, name.c_str(), flags | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, kFileMode));
    if (!opened.isOpen())
        fail();
    return opened;
}

Descriptor openWithoutLinks(std::string_view path, int flags) {
    Descriptor folder = openIn(AT_FDCWD, "/", O_PATH);
    for (path.remove_prefix(1); strings::contains(path, "/"); path = *strings::after(path, "/")) {
        const std::string name(strings::before(path, "/"));
        struct stat status{};
        if ((flags & O_CREAT) != 0 && fstatat(folder.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0 &&
            mkdirat(folder.get(), name.c_str(), kFolderMode) != 0 && errno != EEXIST)
            fail();
        folder = openIn(folder.get(), name, O_PATH | O_DIRECTORY);
    }
    return openIn(folder.get(), path.empty() ? "." : std::string(path), flags);
}

size_t sizeOfRegular(const Descriptor& file) {
    struct stat status{};
    if (fstat(file.get(), &status) != 0)
        fail();
    if (!S_ISREG(status.st_mode))
        fail(S_ISDIR(status.st_mode) ? EISDIR : ENXIO);
    return status.st_size;
}

/// The file is written in place, since a grant may cover it and not its folder. So a full disk must show before the old
/// text is touched.
void reserve(const Descriptor& file, size_t size) {
    const size_t oldSize = sizeOfRegular(file);
    if (size <= oldSize)
        return;
    if (const int error = posix_fallocate(file.get(), 0, static_cast<off_t>(size)); error != 0)
        fail(ftruncate(file.get(), static_cast<off_t>(oldSize)) == 0 ? error : errno);
}

} // namespace

std::string readChecked(const std::string& resolved, size_t maxBytes) {
    const Descriptor file = openWithoutLinks(resolved, O_RDONLY);
    const size_t size = sizeOfRegular(file);
    std::string bytes;
    std::array<char, 65536> buffer{};
    while (size <= maxBytes && bytes.size() <= maxBytes) {
        const ssize_t count = read(file.get(), buffer.data(), buffer.size());
        if (count == 0)
            return bytes;
        if (count < 0)
            fail();
        bytes.append(buffer.data(), count);
    }
    fail(EFBIG);
}

void writeChecked(const std::string& resolved, std::string_view bytes) {
    const Descriptor file = openWithoutLinks(resolved, O_WRONLY | O_CREAT);
    reserve(file, bytes.size());
    const auto size = static_cast<off_t>(bytes.size());
    while (!bytes.empty()) {
        const ssize_t count = write(file.get(), bytes.data(), bytes.size());
        if (count < 0)
            fail();
        bytes.remove_prefix(count);
    }
    if (ftruncate(file.get(), size) != 0)
        fail();
}

Descriptor openCheckedFolder(const std::string& resolved) {
    return openWithoutLinks(resolved, O_RDONLY | O_DIRECTORY);
}

} // namespace gatewalk::tools
