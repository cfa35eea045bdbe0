#pragma once

#include "gui/widgets/notice.h"
#include "gui/widgets/views.h"
#include "gui/window/main_window.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QDialog>
#include <QFile>
#include <QLineEdit>
#include <QTemporaryDir>
#include <QTest>
#include <QTimer>

#define VERIFY_HAS(text, part) QTRY_VERIFY2(QString(text).contains(part), qPrintable(text))

namespace gatewalk::gui {

/// Works a real window with key and mouse events, as a user would. Each item model has a tester attached.
class Driver {
public:
    Driver() {
        window.resize(1366, 768);
        window.show();
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window));
        for (QAbstractItemModel* model : window.findChildren<QAbstractItemModel*>()) {
            if (QByteArray(model->metaObject()->className()).startsWith("gatewalk"))
                new QAbstractItemModelTester(model, QAbstractItemModelTester::FailureReportingMode::QtTest, model);
        }
    }

    static QByteArray read(const QString& path) {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    QString write(const QString& name, const QByteArray& bytes) const {
        QFile file(folder.filePath(name));
        return file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() ? file.fileName() : QString();
    }

    void open(const QString& path) {
        window.open(path);
        settle();
    }
    void openExample() { open(write("revenue.json", read("resources/examples/revenue.json"))); }

    Session& session() { return window.workbench().session; }
    void settle() {
        QVERIFY(QTest::qWaitFor(
            [this] {
                const Workbench& work = window.workbench();
                return !work.session.isBusy() && !work.runs.isBusy() && !work.isCallingTools() && !work.why.isBusy() &&
                       !work.console.isBusy() && !work.viewer.isBusy();
            },
            60'000));
    }

    template <class Widget>
    Widget* named(const QString& name) {
        for (Widget* widget : window.findChildren<Widget*>()) {
            if (widget->accessibleName() == name)
                return widget;
        }
        qFatal("no widget is named %s", qPrintable(name));
    }

    QString text(const QString& name) { return named<QPlainTextEdit>(name)->toPlainText(); }
    QString node() { return named<QLabel>("Current node")->text(); }
    QString notice(const QString& name) { return named<Notice>(name)->sentence(); }

    /// The rows under `parent`, each as its cells between bars.
    QStringList rows(const QString& name, const QModelIndex& parent = {}) {
        const QAbstractItemModel* model = named<TreeView>(name)->model();
        QStringList rows;
        for (int row = 0; row < model->rowCount(parent); ++row) {
            QStringList cells;
            for (int column = 0; column < model->columnCount(parent); ++column)
                cells << model->index(row, column, parent).data().toString();
            rows << cells.join('|');
        }
        return rows;
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(window.windowHandle(), key, modifiers);
        settle();
    }

    void enter(const QString& name, const QString& text) {
        QTest::keyClicks(named<QLineEdit>(name), text);
        QTest::keyClick(named<QLineEdit>(name), Qt::Key_Return);
        QCoreApplication::processEvents();
        settle();
    }

    static void clickIn(QWidget* parent, const QString& label) {
        for (QAbstractButton* button : parent->findChildren<QAbstractButton*>()) {
            if (button->isVisible() && button->text().remove('&') == label)
                return QTest::mouseClick(button, Qt::LeftButton);
        }
        qFatal("no button says %s", qPrintable(label));
    }

    void click(const QString& label) {
        clickIn(&window, label);
        settle();
    }

    void clickRow(const QString& name, int row, const QModelIndex& parent = {}) {
        auto* view = named<TreeView>(name);
        const QModelIndex index = view->model()->index(row, 0, parent);
        view->scrollTo(index);
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->visualRect(index).center());
        settle();
    }

    /// Answers the dialog that the next action opens.
    void answer(const std::function<void(QWidget*)>& reply) {
        auto* timer = new QTimer(&window);
        QObject::connect(timer, &QTimer::timeout, timer, [this, timer, reply] {
            if (QWidget* dialog = QApplication::activeModalWidget()) {
                timer->deleteLater();
                timer->stop();
                ++dialogsAnswered;
                reply(dialog);
                QTimer::singleShot(0, &window, &QWidget::activateWindow);
            }
        });
        timer->start(5);
    }
    void answer(const QString& label) {
        answer([label](QWidget* dialog) { clickIn(dialog, label); });
    }
    void answerWithText(const QString& text) {
        answer([text](QWidget* dialog) {
            QTest::keyClick(dialog->focusWidget(), Qt::Key_A, Qt::ControlModifier);
            QTest::keyClicks(dialog->focusWidget(), text);
            static_cast<QDialog*>(dialog)->accept();
        });
    }

    QTemporaryDir folder;
    MainWindow window;
    int dialogsAnswered = 0;
};

} // namespace gatewalk::gui
