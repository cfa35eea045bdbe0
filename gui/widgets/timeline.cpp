#include "gui/widgets/timeline.h"

#include "gui/core/text.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gatewalk::gui {
namespace {

using debug::EventKind;
using debug::StepMap;

constexpr double kMargin = 10;
constexpr double kMarkLane = 17;
constexpr double kMarkRadius = 5;
constexpr double kFewestVisible = 8;

} // namespace

Tone toneOf(EventKind kind) {
    switch (kind) {
    case EventKind::Blocked: return Tone::Blocked;
    case EventKind::Raised: return Tone::Error;
    case EventKind::Quirk: return Tone::Quirk;
    case EventKind::Output: return Tone::Good;
    default: return Tone::Accent;
    }
}

Timeline::Timeline() {
    setAccessibleName(tr("Timeline"));
    setAccessibleDescription(tr("Left and right move, plus and minus zoom."));
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMinimumHeight(static_cast<int>(kMarkLane) + 2 * laneHeight() + 2);
}

QSize Timeline::sizeHint() const {
    return {400, static_cast<int>(kMarkLane) + 3 * laneHeight() + 2};
}

void Timeline::setMap(const StepMap* map) {
    m_map = map ? std::optional(*map) : std::nullopt;
    setWindow(0, HUGE_VAL);
}

void Timeline::setPlayhead(uint64_t operation) {
    m_playhead = operation;
    const auto at = static_cast<double>(operation);
    setWindow(at < m_first || at > m_first + m_visible ? at - m_visible / 2 : m_first, m_visible);
}

void Timeline::setWindow(double first, double visible) {
    const double total = m_map ? std::max<double>(static_cast<double>(m_map->operations), 1) : 1;
    m_visible = std::clamp(visible, std::min(kFewestVisible, total), total);
    m_first = std::clamp(first, 0.0, total - m_visible);
    update();
}

void Timeline::zoom(double factor, double x) {
    const double anchor = operationAt(x);
    const double share = (anchor - m_first) / m_visible;
    setWindow(m_first, m_visible / factor);
    setWindow(anchor - share * m_visible, m_visible);
}

double Timeline::xOf(double operation) const {
    return kMargin + (operation - m_first) / m_visible * (width() - 2 * kMargin);
}

double Timeline::operationAt(double x) const {
    return m_first + (x - kMargin) / (width() - 2 * kMargin) * m_visible;
}

QRectF Timeline::boxOf(const StepMap::Span& span) const {
    const double left = std::max(xOf(static_cast<double>(span.begin)), -kMargin);
    const double right = std::min(xOf(static_cast<double>(span.end)), width() + kMargin);
    return {left, kMarkLane + span.level * laneHeight(), std::max(right - left - 1, 1.0), laneHeight() - 1.0};
}

const StepMap::Mark* Timeline::markAt(QPointF point) const {
    const auto distance = [&](const StepMap::Mark& mark) {
        return std::abs(xOf(static_cast<double>(mark.position.operation)) - point.x());
    };
    const auto nearest = std::ranges::min_element(m_map->marks, {}, distance);
    return point.y() < kMarkLane && nearest != m_map->marks.end() && distance(*nearest) <= kMarkRadius + 1 ? &*nearest
                                                                                                           : nullptr;
}

void Timeline::paintSpans(QPainter& painter) const {
    for (const StepMap::Span& span : m_map->spans) {
        const QRectF box = boxOf(span);
        if (xOf(static_cast<double>(span.end)) < 0 || box.left() > width() || box.top() > height())
            continue;
        painter.fillRect(box, tintOf(span.level == 0 ? Tone::Muted : Tone::Accent, span.level == 0 ? 0.2 : 0.3));
        if (box.width() < 24)
            continue;
        const QRectF room = box.intersected(rect()).adjusted(4, 0, -2, 0);
        painter.setPen(colorOf(Tone::Normal));
        painter.drawText(room, Qt::AlignVCenter,
                         fontMetrics().elidedText(toQt(span.label), Qt::ElideRight, static_cast<int>(room.width())));
    }
}

void Timeline::paintMarks(QPainter& painter) const {
    painter.setPen(QPen(palette().color(QPalette::Base), 1));
    std::map<EventKind, int> lastPixel;
    for (const StepMap::Mark& mark : m_map->marks) {
        const QPointF centre(xOf(static_cast<double>(mark.position.operation)), kMarkLane / 2);
        if (centre.x() < 0 || centre.x() > width() ||
            std::exchange(lastPixel[mark.kind], qRound(centre.x())) == qRound(centre.x()))
            continue;
        // The shapes differ too, for those who cannot tell the colours apart.
        painter.setBrush(colorOf(toneOf(mark.kind)));
        const QPointF across(kMarkRadius + 1, 0);
        const QPointF down(0, kMarkRadius + 1);
        if (mark.kind == EventKind::Blocked)
            painter.drawRect(
                QRectF(centre - QPointF(kMarkRadius, kMarkRadius), QSizeF(2 * kMarkRadius, 2 * kMarkRadius)));
        else if (mark.kind == EventKind::Quirk)
            painter.drawPolygon(QPolygonF({centre - down, centre + across, centre + down, centre - across}));
        else if (mark.kind == EventKind::Raised || mark.kind == EventKind::ToolCall)
            painter.drawPolygon(QPolygonF({centre - down, centre + down + across, centre + down - across}));
        else
            painter.drawEllipse(centre, kMarkRadius - 1, kMarkRadius - 1);
    }
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (!m_map || m_map->operations == 0) {
        painter.setPen(colorOf(Tone::Muted));
        painter.drawText(rect(), Qt::AlignCenter, m_map ? tr("Nothing ran in this step.") : tr("Mapping the step…"));
        return;
    }
    paintSpans(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    const double x = xOf(static_cast<double>(m_playhead));
    painter.setPen(QPen(colorOf(hasFocus() ? Tone::Accent : Tone::Normal), 2));
    painter.drawLine(QPointF(x, 0), QPointF(x, height()));
    paintMarks(painter);
}

void Timeline::request(double operation) {
    const bool isPastEnd = operation > static_cast<double>(m_map->operations);
    Q_EMIT requested(isPastEnd
                         ? debug::Position::endOf(m_map->step)
                         : debug::Position{m_map->step, static_cast<uint64_t>(std::max(std::round(operation), 0.0))});
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    m_grabbedOperation = operationAt(event->position().x());
    if (!m_map || event->button() != Qt::LeftButton)
        return;
    if (const StepMap::Mark* mark = markAt(event->position()))
        Q_EMIT requested(mark->position);
    else
        request(m_grabbedOperation);
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    if (m_map && event->buttons().testFlag(Qt::LeftButton))
        request(operationAt(event->position().x()));
    else
        setWindow(m_first + m_grabbedOperation - operationAt(event->position().x()), m_visible);
}

void Timeline::wheelEvent(QWheelEvent* event) {
    zoom(std::pow(1.4, event->angleDelta().y() / 120.0), event->position().x());
    setWindow(m_first - event->angleDelta().x() / 1200.0 * m_visible, m_visible);
}

void Timeline::keyPressEvent(QKeyEvent* event) {
    const auto playhead = static_cast<double>(m_playhead);
    const double stride = std::max(m_visible / 50, 2.0);
    switch (m_map ? event->key() : 0) {
    case Qt::Key_Left: return request(playhead - stride);
    case Qt::Key_Right: return request(playhead + stride);
    case Qt::Key_Home: return request(0);
    case Qt::Key_End: return request(HUGE_VAL);
    case Qt::Key_Plus:
    case Qt::Key_Equal: return zoom(2, xOf(playhead));
    case Qt::Key_Minus: return zoom(0.5, xOf(playhead));
    default: return QWidget::keyPressEvent(event);
    }
}

bool Timeline::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || !m_map)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto span = std::ranges::find_if(
        m_map->spans, [&](const StepMap::Span& candidate) { return boxOf(candidate).contains(help->pos()); });
    QString text = tr("Click to go here; the wheel zooms.");
    if (const StepMap::Mark* mark = markAt(help->pos()))
        text = toQt(mark->label);
    else if (span != m_map->spans.end())
        text = tr("%1\n%2 operations").arg(toQt(span->label), count(span->end - span->begin));
    QToolTip::showText(help->globalPos(), plainToolTip(text), this);
    return true;
}

} // namespace gatewalk::gui
