#pragma once

#include <string>

namespace gatewalk::lsp {

/// Starts the desktop app that is installed beside this program. Throws `std::runtime_error` if there is none.
void openInDesktopApp(const std::string& path);

} // namespace gatewalk::lsp
