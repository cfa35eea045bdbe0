#pragma once

#include <QWidget>

class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace gatewalk::gui {

/// Searches a text as one types. Enter goes on, Shift+Enter goes back, and Escape closes it.
class FindBar : public QWidget {
    Q_OBJECT

public:
    explicit FindBar(QPlainTextEdit* text);

    void open();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void search(bool isBackward);

    QPlainTextEdit* m_text;
    QLineEdit* m_field;
    QLabel* m_verdict;
};

} // namespace gatewalk::gui
