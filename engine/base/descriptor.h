#pragma once

#include "platform/descriptor.h"

#include <optional>
#include <string>
#include <string_view>

namespace gatewalk {

/// What has arrived on a descriptor that does not block, which is closed at its end. It takes at most 2 MB, so that a
/// fast writer cannot keep the caller from its deadline.
std::string readArrived(Descriptor& source);

/// One `write` that raises no SIGPIPE. Gives 0 if it would block, and nothing if the reader is gone.
std::optional<size_t> writeSome(int descriptor, std::string_view bytes);
/// Waits until all is written. False if the reader is gone.
bool writeAll(int descriptor, std::string_view bytes);

/// A file without a name, in $TMPDIR or else on the disk, which is gone once it is closed. Not open if none can be
/// made.
Descriptor openTemporaryFile();

} // namespace gatewalk
