#pragma once

#include <string>
#include <string_view>

namespace gatewalk::tools {

/// What a reader would see of a page: a line for each block, and a link's target in parentheses after its text.
std::string textOfHtml(std::string_view html);

} // namespace gatewalk::tools
