#include "gui/core/tone.h"

#include <QGuiApplication>
#include <QPalette>

#include <array>

namespace gatewalk::gui {

bool isDarkTheme() {
    return QGuiApplication::palette().color(QPalette::Base).lightness() < 128;
}

QColor colorOf(Tone tone) {
    constexpr std::array<QRgb, 7> kLight = {0, 0x667080, 0x1a66d0, 0x1a7f45, 0xa35f00, 0xc42b2b, 0x8a3fc6};
    constexpr std::array<QRgb, 7> kDark = {0, 0x98a1b0, 0x6aaaff, 0x5cc98a, 0xf0b04a, 0xff7b72, 0xcf9bff};
    if (tone == Tone::Normal)
        return QGuiApplication::palette().color(QPalette::Text);
    return (isDarkTheme() ? kDark : kLight)[static_cast<size_t>(tone)];
}

QColor tintOf(Tone tone, double strength) {
    const QColor base = QGuiApplication::palette().color(QPalette::Base);
    const QColor color = colorOf(tone);
    const auto mix = [strength](int from, int to) { return static_cast<int>(from + (to - from) * strength); };
    return {mix(base.red(), color.red()), mix(base.green(), color.green()), mix(base.blue(), color.blue())};
}

} // namespace gatewalk::gui
