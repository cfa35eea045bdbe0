#include "gui/core/text.h"

#include "base/utf8.h"

#include <QLocale>

namespace gatewalk::gui {

QString oneLine(std::string_view text, qsizetype limit) {
    const std::string_view start = text.substr(0, utf8::offsetOf(text, 4 * limit));
    const QString line = toQt(start).simplified();
    return line.size() > limit || start.size() < text.size() ? line.left(limit - 1) + u'…' : line;
}

QString count(uint64_t number) {
    return QLocale().toString(static_cast<qulonglong>(number));
}

QString plainToolTip(const QString& text) {
    constexpr qsizetype kLongest = 2000;
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.left(kLongest).toHtmlEscaped() + "</p>";
}

QString plainCaption(QString text) {
    return text.replace('&', "&&");
}

QString dataFolder() {
    return QCoreApplication::applicationDirPath() + "/../share/gatewalk";
}

} // namespace gatewalk::gui
