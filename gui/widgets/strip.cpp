#include "gui/widgets/strip.h"

#include "gui/core/text.h"

#include <QEvent>
#include <QStylePainter>

namespace gatewalk::gui {

Strip::Strip(const QString& name) {
    setAccessibleName(name);
    setTextFormat(Qt::PlainText);
    setContentsMargins(10, 5, 10, 5);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

QString Strip::shownText() const {
    return fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width());
}

bool Strip::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip)
        setToolTip(shownText() == text() ? QString() : plainToolTip(text()));
    return QLabel::event(event);
}

void Strip::paintEvent(QPaintEvent* /*event*/) {
    QStylePainter(this).drawItemText(contentsRect(), static_cast<int>(alignment()), palette(), isEnabled(), shownText(),
                                     foregroundRole());
}

} // namespace gatewalk::gui
