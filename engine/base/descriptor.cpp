#include "base/descriptor.h"

#include "base/environment.h"
#include "platform/platform.h"

#include <cerrno>

#include <poll.h>
#include <unistd.h>

namespace gatewalk {

std::string readArrived(Descriptor& source) {
    std::string bytes;
    char chunk[65536];
    for (int reads = 0; reads < 32 && source.isOpen(); ++reads) {
        const ssize_t count = read(source.get(), chunk, sizeof chunk);
        if (count < 0 && (errno == EAGAIN || errno == EINTR))
            break;
        if (count > 0)
            bytes.append(chunk, count);
        else
            source.close();
    }
    return bytes;
}

std::optional<size_t> writeSome(int descriptor, std::string_view bytes) {
    if (const ssize_t count = platform::writeWithoutSignal(descriptor, bytes); count >= 0)
        return count;
    return errno == EAGAIN || errno == EINTR ? std::optional<size_t>(0) : std::nullopt;
}

bool writeAll(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const std::optional<size_t> count = writeSome(descriptor, bytes);
        if (!count)
            return false;
        bytes.remove_prefix(*count);
        pollfd room{descriptor, POLLOUT, 0};
        if (*count == 0)
            poll(&room, 1, -1);
    }
    return true;
}

Descriptor openTemporaryFile() {
    // /tmp comes last, as it is often memory itself.
    for (const std::string& folder : {environment::variable("TMPDIR", "/var/tmp"), std::string("/tmp")}) {
        if (Descriptor file = platform::openUnnamedFile(folder); file.isOpen())
            return file;
    }
    return {};
}

} // namespace gatewalk
