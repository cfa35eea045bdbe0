#pragma once

#include <QCoreApplication>
#include <QString>

#include <string_view>

namespace gatewalk::gui {

/// `tr` for code that is no QObject.
struct Words {
    Q_DECLARE_TR_FUNCTIONS(Gatewalk)
};

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// On one line, and at most `limit` characters long.
QString oneLine(std::string_view text, qsizetype limit = 200);
/// With thousands separators.
QString count(uint64_t number);
/// Tool tips take markup, so the text is escaped.
QString plainToolTip(const QString& text);
/// Buttons and menus take `&` for the mark of a shortcut, so it is doubled.
QString plainCaption(QString text);
/// The folder of the examples and of the highlighter's definitions.
QString dataFolder();

} // namespace gatewalk::gui
