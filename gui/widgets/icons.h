#pragma once

#include <QIcon>

namespace gatewalk::gui {

enum class Glyph : uint8_t { Into, Over, Out, Continue, Pause, Node };

/// Drawn in the theme's colours at whatever size it is shown. `isBackward` mirrors it.
QIcon iconOf(Glyph glyph, bool isBackward = false);
QIcon applicationIcon();

} // namespace gatewalk::gui
