#pragma once

#include <cstdint>

namespace gatewalk::gui {

enum class Theme : uint8_t { System, Light, Dark };

/// What the user chose last.
Theme savedTheme();
/// Sets the application's palette, and remembers the choice.
void applyTheme(Theme theme);

} // namespace gatewalk::gui
