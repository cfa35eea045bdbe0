#pragma once

#include "debug/step_map.h"
#include "gui/core/tone.h"

#include <QWidget>

namespace gatewalk::gui {

Tone toneOf(debug::EventKind kind);

/// A map of one step along its operations: marks on top, then its statements, then the calls inside them.
/// Clicking or dragging moves the playhead, the wheel zooms, and the middle or right button pans.
class Timeline : public QWidget {
    Q_OBJECT

public:
    Timeline();

    /// Null while there is none.
    void setMap(const debug::StepMap* map);
    void setPlayhead(uint64_t operation);
    /// Where an operation is drawn.
    double xOf(double operation) const;
    double visibleOperations() const { return m_visible; }

    QSize sizeHint() const override;

Q_SIGNALS:
    void requested(gatewalk::debug::Position position);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    double operationAt(double x) const;
    int laneHeight() const { return fontMetrics().height() + 3; }
    QRectF boxOf(const debug::StepMap::Span& span) const;
    const debug::StepMap::Mark* markAt(QPointF point) const;
    void request(double operation);
    void setWindow(double first, double visible);
    void zoom(double factor, double x);
    void paintSpans(QPainter& painter) const;
    void paintMarks(QPainter& painter) const;

    std::optional<debug::StepMap> m_map;
    uint64_t m_playhead = 0;
    double m_first = 0;
    double m_visible = 1;
    double m_grabbedOperation = 0;
};

} // namespace gatewalk::gui
