#pragma once

#include "gui/core/tone.h"

#include <QWidget>

#include <functional>

class QBoxLayout;
class QLabel;

namespace gatewalk::gui {

/// A tinted strip with a sentence and the buttons that go with it. It is hidden while it has nothing to say.
class Notice : public QWidget {
    Q_OBJECT

public:
    struct Action {
        QString label;
        std::function<void()> run;
        QString toolTip;
    };

    explicit Notice(const QString& name);

    void say(Tone tone, const QString& sentence, const std::vector<Action>& actions = {});
    QString sentence() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone = Tone::Normal;
    QLabel* m_label;
    QBoxLayout* m_layout;
    std::vector<QWidget*> m_buttons;
};

} // namespace gatewalk::gui
