#pragma once

#include <QColor>

namespace gatewalk::gui {

/// What a colour means. Each has a shade for light and for dark windows.
enum class Tone : uint8_t { Normal, Muted, Accent, Good, Quirk, Error, Blocked };

bool isDarkTheme();
QColor colorOf(Tone tone);
/// The tone as a background on which ordinary text can be read.
QColor tintOf(Tone tone, double strength = 0.16);

} // namespace gatewalk::gui
