#pragma once

#include <string_view>

namespace gatewalk::cli {

/// Standard input may hold the code, so questions use the terminal itself. False if the process has none.
bool canAsk();
/// Adds "[y/N]". False if there is nobody to ask.
bool userAgrees(std::string_view question);

} // namespace gatewalk::cli
