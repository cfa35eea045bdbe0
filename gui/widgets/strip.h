#pragma once

#include <QLabel>

namespace gatewalk::gui {

/// One line of plain text that asks for no width. Where it lacks room it ends in an ellipsis, and a tool tip has it
/// all.
class Strip : public QLabel {
    Q_OBJECT

public:
    explicit Strip(const QString& name);

    /// As much of `text` as fits.
    QString shownText() const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
};

} // namespace gatewalk::gui
