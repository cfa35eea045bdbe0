#include "gui/widgets/icons.h"

#include "gui/core/tone.h"

#include <QIconEngine>
#include <QPainter>
#include <QPainterPath>

#include <functional>

namespace gatewalk::gui {
namespace {

/// Draws on a grid of 24 by 24.
class DrawnIcon : public QIconEngine {
public:
    explicit DrawnIcon(std::function<void(QPainter&)> draw) : m_draw(std::move(draw)) {}

    QIconEngine* clone() const override { return new DrawnIcon(m_draw); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setOpacity(mode == QIcon::Disabled ? 0.3 : 1);
        painter->translate(rect.topLeft());
        painter->scale(rect.width() / 24.0, rect.height() / 24.0);
        m_draw(*painter);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

private:
    std::function<void(QPainter&)> m_draw;
};

QPen strokeOf(const QColor& color, double width) {
    return {color, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

void drawGlyph(QPainter& painter, Glyph glyph, const QColor& color) {
    painter.setPen(strokeOf(color, 2));
    const auto lines = [&painter](std::initializer_list<QPointF> points) {
        painter.drawPolyline(points.begin(), static_cast<int>(points.size()));
    };
    QPainterPath curve;
    switch (glyph) {
    case Glyph::Into:
        curve.moveTo(4, 4);
        curve.cubicTo(12, 4, 14, 6, 14, 14);
        lines({{10, 10}, {14, 14.5}, {18, 10}});
        painter.drawEllipse(QPointF(14, 20), 1.2, 1.2);
        break;
    case Glyph::Over:
        curve.moveTo(3, 14);
        curve.cubicTo(5, 4, 17, 4, 20, 13);
        lines({{15, 12}, {20, 14}, {22, 8.5}});
        painter.drawEllipse(QPointF(12, 18), 1.2, 1.2);
        break;
    case Glyph::Out:
        curve.moveTo(8, 15);
        curve.cubicTo(8, 8, 11, 7, 19, 7);
        lines({{15.5, 3}, {20, 7}, {15.5, 11}});
        painter.drawEllipse(QPointF(8, 20), 1.2, 1.2);
        break;
    case Glyph::Continue:
        painter.setBrush(color);
        curve.addPolygon(QPolygonF({{8, 6}, {18, 12}, {8, 18}, {8, 6}}));
        break;
    case Glyph::Pause:
        painter.setPen(strokeOf(color, 3.5));
        lines({{8.5, 6.5}, {8.5, 17.5}});
        lines({{15.5, 6.5}, {15.5, 17.5}});
        break;
    case Glyph::Node:
        painter.drawRoundedRect(QRectF(3, 8.5, 7, 7), 1.5, 1.5);
        lines({{15, 7}, {20, 12}, {15, 17}});
        break;
    }
    painter.drawPath(curve);
}

} // namespace

QIcon iconOf(Glyph glyph, bool isBackward) {
    return QIcon(new DrawnIcon([glyph, isBackward](QPainter& painter) {
        if (isBackward)
            painter.setTransform(QTransform(-1, 0, 0, 1, 24, 0), true);
        drawGlyph(painter, glyph, colorOf(isBackward ? Tone::Muted : Tone::Accent));
    }));
}

/// A gate, and steps that lead through it.
QIcon applicationIcon() {
    QIcon drawn(new DrawnIcon([](QPainter& painter) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(0x1a66d0));
        painter.drawRoundedRect(QRectF(1, 1, 22, 22), 5, 5);
        painter.setBrush(QColor(0xffd166));
        for (const auto& [y, radius] : {std::pair(18.2, 1.7), {14.2, 1.3}, {11.0, 1.0}})
            painter.drawEllipse(QPointF(12, y), radius, radius);
        QPainterPath gate({6.5, 19.5});
        gate.lineTo(6.5, 10.5);
        gate.arcTo(QRectF(6.5, 5, 11, 11), 180, -180);
        gate.lineTo(17.5, 19.5);
        painter.strokePath(gate, strokeOf(Qt::white, 2));
    }));
    // Window managers ask which sizes there are.
    QIcon icon;
    for (const int size : {16, 32, 48, 64, 128, 256})
        icon.addPixmap(drawn.pixmap(size));
    return icon;
}

} // namespace gatewalk::gui
