// From a folder of runs to the line that caused it, and on to a fix.

#include "gui/core/text.h"
#include "gui/driver.h"
#include "gui/widgets/code_view.h"
#include "gui/window/theme.h"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QListWidget>
#include <QPushButton>
#include <QSettings>
#include <QTableView>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTreeWidget>

using namespace gatewalk;
using namespace gatewalk::gui;

namespace {

/// One of smolagents' step dicts. What it showed is an error if it starts with "Code ".
QJsonObject stepOf(const QString& code, const QString& shown, const QString& thought = "Next.") {
    QJsonObject step{
        {"step_number", 1}, {"code_action", code}, {"model_output", thought + "\n<code>\n" + code + "\n</code>"}};
    if (shown.startsWith("Code "))
        step["error"] = QJsonObject{{"message", shown}};
    else
        step["observations"] = "Execution logs:\n" + shown;
    return step;
}

QByteArray runOf(const QString& task, const QJsonArray& steps, const QString& answer, const QString& expected) {
    return QJsonDocument({{"task", task}, {"steps", steps}, {"answer", answer}, {"true_answer", expected}})
               .toJson(QJsonDocument::Compact) +
           '\n';
}

const QString kValue = "Last output from code snippet:\n";

QByteArray rightRun(int n) {
    const QString answer = QString::number(n * 2);
    return runOf(QString("Double %1.").arg(n), {stepOf(QString("final_answer(%1 * 2)").arg(n), kValue + answer)},
                 answer, answer);
}

QByteArray runOutOfCredits(int n) {
    const QString error =
        QString("Code execution failed at line 'found = search('q')' due to: ValueError: key %1 is out of credits")
            .arg(n);
    return runOf(QString("Look up %1.").arg(n),
                 {stepOf("limit = 3\nfound = search('q')", error), stepOf("final_answer(limit)", kValue + "3")}, "3",
                 "7");
}

QByteArray wrongRun() {
    return runOf("Add 1 to 4.",
                 {stepOf("unused = 9\ntotal = sum(range(4))\nprint(total)", "6\n" + kValue + "None"),
                  stepOf("final_answer(6)", kValue + "6")},
                 "6", "10");
}

/// A chat-completions server on loopback that always gives one reply.
class ModelServer : public QTcpServer {
public:
    explicit ModelServer(const QString& reply) {
        listen(QHostAddress::LocalHost);
        const QJsonObject choice{{"message", QJsonObject{{"content", reply}}}};
        const QByteArray body = QJsonDocument(QJsonObject{{"choices", QJsonArray{choice}}}).toJson();
        connect(this, &QTcpServer::newConnection, this, [this, body] {
            QTcpSocket* client = nextPendingConnection();
            connect(client, &QTcpSocket::readyRead, this, [this, client, body] {
                received += client->readAll();
                if (!QJsonDocument::fromJson(received.mid(received.indexOf("\r\n\r\n"))).isObject())
                    return;
                client->write("HTTP/1.0 200 OK\r\n\r\n" + body);
                client->disconnectFromHost();
            });
        });
    }

    QByteArray received;
};

class SurveyDriver : public Driver {
public:
    void openFleet() {
        write("a.jsonl", rightRun(1) + runOutOfCredits(11) + wrongRun());
        write("b.jsonl", runOutOfCredits(22) + rightRun(30));
        open(folder.path());
        QTRY_COMPARE(findings()->item(0)->text(), "5 runs: 2 right, 3 wrong");
    }

    QListWidget* findings() { return named<QListWidget>("Findings"); }
    void clickFinding(int row) {
        QTest::mouseClick(findings()->viewport(), Qt::LeftButton, {},
                          findings()->visualItemRect(findings()->item(row)).center());
        settle();
    }
    QStringList tasks() {
        return rows("Table of runs").replaceInStrings(QRegularExpression(R"(^[\w ]+\|\w*\|([^|]*).*)"), "\\1");
    }
    QString page() { return named<QTextBrowser>("Conversation")->toPlainText(); }
    QString aboutValue() { return named<QLabel>("About the value")->text(); }
    Mode mode() { return window.workbench().mode(); }
    void chooseVariable(const QString& name) {
        press(Qt::Key_4, Qt::ControlModifier);
        clickRow("Variables", static_cast<int>(rows("Variables").indexOf(QRegularExpression(name + "\\|.*"))));
    }
};

} // namespace

class QuestionsTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_settings;

private Q_SLOTS:
    void init() {
        qputenv("XDG_CONFIG_HOME", m_settings.emplace().path().toUtf8());
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_settings->path());
        QCoreApplication::setOrganizationName("gatewalk");
        applyTheme(Theme::Light);
    }

    void twoClicksLeadToTheMainCause() {
        SurveyDriver app;
        app.openFleet();
        QCOMPARE(app.mode(), Mode::Survey);
        VERIFY_HAS(app.findings()->item(1)->text(), "key … is out of credits");
        app.clickFinding(1);
        QCOMPARE(app.tasks(), QStringList({"Look up 11.", "Look up 22."}));
        app.clickRow("Table of runs", 1);
        QCOMPARE(app.mode(), Mode::Debug);
        VERIFY_HAS(app.node(), "search('q')  raised ValueError('key 22");
    }

    void theKeyboardTracesAWrongAnswerToItsLine() {
        SurveyDriver app;
        app.openFleet();
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Tab, Qt::Key_Down, Qt::Key_Down, Qt::Key_Return})
            app.press(key);
        VERIFY_HAS(app.notice("About the run"), "The answer is 6, and 10 was expected.");
        VERIFY_HAS(app.aboutValue(), "may have copied it from step 1");
        app.click("Follow It into Step 1");
        QCOMPARE(app.rows("What made the value"), QStringList({"1:2|total = sum(range(4))|6", "1:3|print(total)|6"}));
        app.press(Qt::Key_Left, Qt::AltModifier);
        VERIFY_HAS(app.node(), "Next: Assign  total = sum(range(4))");
        QList<int> lit;
        for (const QTextEdit::ExtraSelection& each : app.named<CodeView>("Code")->extraSelections()) {
            if (each.format.boolProperty(QTextFormat::FullWidthSelection))
                lit << each.cursor.blockNumber() + 1;
        }
        QCOMPARE(lit, QList<int>({2, 3}));
    }

    void aFixIsTriedAndCompared() {
        ModelServer model("<code>\nfinal_answer(total)\n</code>");
        SurveyDriver app;
        app.open(app.write("run.json", wrongRun()));
        app.press(Qt::Key_F2);
        app.press(Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(app.named<CodeView>("Code"), "total = sum(range(5)); print(total)");
        app.press(Qt::Key_Return, Qt::ControlModifier);
        for (const char* button : {"Cancel", "Enter"}) {
            QCOMPARE(model.received, "");
            app.answer([&](QWidget* dialog) {
                QTest::keyClicks(dialog->focusWidget(), QString("http://127.0.0.1:%1/v1").arg(model.serverPort()));
                if (button == QString("Enter"))
                    QTest::keyClick(dialog->focusWidget(), Qt::Key_Return);
                else
                    Driver::clickIn(dialog, button);
            });
            app.click("Let the Model Go On…");
        }
        VERIFY_HAS(model.received, "range(5)");
        VERIFY_HAS(model.received, "Execution logs:\\n10");
        QCOMPARE(app.mode(), Mode::Read);
        VERIFY_HAS(app.notice("About the two runs"),
                   "Fixed. They part at step 1, where they do different things. The answers are 6 and 10.");
        QVERIFY(app.page().indexOf("The runs part here.") < app.page().indexOf("range(4)"));
    }

    void aFixToWhatIsMadeOfAToolsResultChangesTheAnswer() {
        SurveyDriver app;
        app.open(app.write("run.json", runOf("Price 5.",
                                             {stepOf("price = look('tea')\nprint(price)", "7\n" + kValue + "None"),
                                              stepOf("total = price + 5", kValue + "12"),
                                              stepOf("final_answer(total)", kValue + "12")},
                                             "12", "35")));
        app.window.workbench().show(app.session().wanted(), 2);
        app.settle();
        app.press(Qt::Key_F2);
        app.press(Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(app.named<CodeView>("Code"), "total = price * 5");
        app.press(Qt::Key_Return, Qt::ControlModifier);
        app.press(Qt::Key_2, Qt::AltModifier);
        VERIFY_HAS(app.notice("About the two runs"), "Fixed. They part at step 2");
        VERIFY_HAS(app.notice("About the two runs"), "The answers are 12 and 35.");
    }

    void theTableIsSortedSearchedAndGrouped() {
        SurveyDriver app;
        app.openFleet();
        auto* table = app.named<TreeView>("Table of runs");
        table->sortByColumn(3, Qt::DescendingOrder);
        QCOMPARE(app.tasks().first(2), QStringList({"Double 30.", "Add 1 to 4."}));
        app.press(Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(QApplication::focusWidget(), "KEY 22 is");
        QTRY_COMPARE(app.tasks(), QStringList("Look up 22."));
        app.named<QLineEdit>("Search the table")->clear();
        QTRY_COMPARE(app.tasks().size(), 5);
        app.press(Qt::Key_G, Qt::AltModifier);
        QTRY_COMPARE(table->model()->index(1, 0).data().toString(), "b.jsonl: 1 of 2 failed");
    }

    void filesThatChangeAreReadAgain() {
        SurveyDriver app;
        app.openFleet();
        const RunHandle kept = app.window.workbench().runs.items().front().entry;
        app.write("a.jsonl", rightRun(1) + rightRun(2));
        app.write("c.jsonl", rightRun(3));
        QFile::remove(app.folder.filePath("b.jsonl"));
        QTRY_COMPARE_WITH_TIMEOUT(app.tasks(), QStringList({"Double 1.", "Double 2.", "Double 3."}), 20'000);
        QTRY_COMPARE(app.findings()->item(0)->text(), "3 runs: 3 right");
        QCOMPARE(app.window.workbench().runs.items().front().entry, kept);
    }

    void aLogsTextStaysText() {
        SurveyDriver app;
        const QString hostile = "**Bold** <img src='/a.png'> ![a](/b.png) [go](step/0/1) $a*b*c$";
        app.open(app.write(
            "run.json", runOf("Task", {stepOf("print('<b>x</b>')", "<b>x</b>\n" + kValue + "None", hostile)}, "", "")));
        app.press(Qt::Key_2, Qt::AltModifier);
        VERIFY_HAS(app.page(), "Bold <img src='/a.png'> !");
        VERIFY_HAS(app.page(), "go (step/0/1) $a*b*c$");
        VERIFY_HAS(app.page(), "Execution logs:\n<b>x</b>");
        QStringList links;
        QStringList bold;
        for (QTextBlock block = app.named<QTextBrowser>("Conversation")->document()->begin(); block.isValid();
             block = block.next()) {
            for (auto part = block.begin(); !part.atEnd(); ++part) {
                const QTextCharFormat format = part.fragment().charFormat();
                QVERIFY(!format.isImageFormat());
                (format.isAnchor() ? links : bold)
                    << (format.isAnchor() || format.font().bold() ? part.fragment().text() : "");
            }
        }
        QCOMPARE(links, QStringList("Step 1"));
        QVERIFY(bold.contains("Bold"));
        app.press(Qt::Key_Tab);
        app.press(Qt::Key_Return);
        QCOMPARE(app.mode(), Mode::Debug);
    }

    void whyAndWhereSetFollowAliasesInsideACall() {
        SurveyDriver app;
        app.open(app.write("s.py", "xs = [1]\nys = xs\ndef f(n):\n    other = 0\n    ys.append(n)\n    if other:\n     "
                                   "   xs.clear()\n    m = n + 1\n    return m\nf(5)\n"));
        app.session().move({.kind = debug::Motion::Kind::ToLine, .step = 1, .line = 9});
        app.settle();
        app.chooseVariable("m");
        app.press(Qt::Key_F4);
        VERIFY_HAS(app.aboutValue(), "`m` is 6.");
        QCOMPARE(app.rows("What made the value").last(), "1:8|m = n + 1|6");
        QVERIFY(app.rows("What made the value").filter("other").isEmpty());
        app.press(Qt::Key_F5);
        app.chooseVariable("xs");
        app.press(Qt::Key_G, Qt::ControlModifier);
        VERIFY_HAS(app.node(), "Next: Expr  ys.append(n)");
    }

    void breakpointsWatchesAndNotesSurviveARestart() {
        const QTemporaryDir scripts;
        const QString path = scripts.filePath("loop.py");
        QFile script(path);
        QVERIFY(script.open(QIODevice::WriteOnly) &&
                script.write("xs = []\nfor i in range(5):\n    n = i\nxs.append(n)\n") > 0);
        script.close();
        {
            SurveyDriver app;
            app.open(path);
            app.press(Qt::Key_F10);
            app.chooseVariable("xs");
            app.press(Qt::Key_F9, Qt::ControlModifier);
            app.enter("Watch an expression", "len(xs)");
            QTest::keyClicks(app.named<QLineEdit>("Note on the run"), "Look");
        }
        const QDir stored(m_settings->filePath("gatewalk/annotations"));
        const QString file = stored.filePath(stored.entryList({"*.json"}).value(0));
        QVERIFY(!QFile::permissions(file).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
        {
            SurveyDriver app;
            app.open(path);
            QCOMPARE(app.named<QLineEdit>("Note on the run")->text(), "Look");
            app.press(Qt::Key_F5);
            app.press(Qt::Key_F5);
            VERIFY_HAS(app.notice("Message"), "xs has changed");
            QCOMPARE(app.rows("Watches"), QStringList("len(xs)|1|int"));
        }
        QVERIFY(QFile::remove(file) && QFile::copy("tests/gui/annotation_v1.json", file));
        SurveyDriver app;
        app.open(path);
        QCOMPARE(app.named<QLineEdit>("Note on the run")->text(), "Off by one");
        app.press(Qt::Key_F5);
        app.press(Qt::Key_F5);
        QCOMPARE(app.rows("Watches"), QStringList("i * 2|4|int"));
    }

    void aConditionThatFailsSaysSo() {
        SurveyDriver app;
        app.open(app.write("s.py", "a = 1\nb = 2\n"));
        app.press(Qt::Key_Down);
        app.answer([](QWidget* dialog) {
            QTest::keyClicks(dialog->focusWidget(), "nope >");
            QVERIFY(!dialog->findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->isEnabled());
            QTest::keyClicks(dialog->focusWidget(), " 1");
            Driver::clickIn(dialog, "OK");
        });
        app.press(Qt::Key_F9, Qt::ShiftModifier);
        QVERIFY(QTest::qWaitForWindowActive(&app.window));
        app.press(Qt::Key_F5);
        VERIFY_HAS(app.notice("Message"), "the condition `nope > 1` failed: NameError");
    }

    void theConsoleRunsStatementsOnACopy() {
        SurveyDriver app;
        app.open(app.write("s.py", "numbers = [1]\nlen(numbers)\n"));
        app.press(Qt::Key_F10);
        app.press(Qt::Key_9, Qt::ControlModifier);
        const auto type = [&app](const QString& text, Qt::Key key) {
            QTest::keyClicks(QApplication::focusWidget(), text);
            app.press(key);
        };
        type("for n in (2, 3):", Qt::Key_Return);
        type("num", Qt::Key_Tab);
        type(".app", Qt::Key_Tab);
        type("(n)", Qt::Key_Return);
        type("", Qt::Key_Return);
        type("print(numbers)", Qt::Key_Return);
        VERIFY_HAS(app.text("Console"), "...     numbers.append(n)\n>>> print(numbers)\n[1, 2, 3]");
        app.press(Qt::Key_F10);
        app.press(Qt::Key_9, Qt::ControlModifier);
        app.press(Qt::Key_Up);
        app.press(Qt::Key_Return);
        QVERIFY(app.text("Console").endsWith(">>> print(numbers)\n[1]"));
    }

    void theViewerShowsAllOfAValue() {
        SurveyDriver app;
        app.open(app.write(
            "s.py", "rows = [{'n': n, 'tag': str(-n)} for n in range(3000)]\ntext = '{\"a\": [1, {\"b\": 2}]}'\n"));
        app.press(Qt::Key_F5);
        app.chooseVariable("rows");
        app.press(Qt::Key_F3);
        auto* table = app.named<QTableView>("Table of the value");
        table->sortByColumn(1, Qt::AscendingOrder);
        table->selectRow(0);
        table->actions().first()->trigger();
        QCOMPARE(QGuiApplication::clipboard()->text(), "2999\t-2999");
        Driver::clickIn(table->window(), "Copy All");
        QCOMPARE(QGuiApplication::clipboard()->text().count('\n'), 3000);
        delete table->window();
        app.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&app.window));
        app.chooseVariable("text");
        app.press(Qt::Key_F3);
        QTreeWidgetItem* list = app.named<QTreeWidget>("Tree of the value")->topLevelItem(0);
        list->setExpanded(true);
        QCOMPARE(list->child(1)->text(1), "{1}  b: 2");
    }

    void steppingByNodeCanPassOverNames() {
        SurveyDriver app;
        app.open(app.write("s.py", "a = 1\nb = a + 2\n"));
        app.press(Qt::Key_F10);
        app.session().passesLeaves = true;
        app.press(Qt::Key_F7);
        app.press(Qt::Key_F7);
        VERIFY_HAS(app.node(), "a + 2  → 3");
    }

    void whatIsAllowedIsNoLongerOnOffer() {
        SurveyDriver app;
        const QString refusal = "Code execution failed at line 'import absent' due to: InterpreterError: Import of "
                                "absent is not allowed. Authorized imports are: ['math']";
        app.open(app.write("run.json", runOf("Task", {stepOf("import absent", refusal)}, "", "")));
        app.press(Qt::Key_3, Qt::ControlModifier);
        VERIFY_HAS(app.rows("What was blocked").join('\n'), "Allow absent|1|");
        app.clickRow("What was blocked", 0);
        for (const bool isAsRecorded : {false, true}) {
            app.window.workbench().draft.setAsRecorded(isAsRecorded);
            app.settle();
            QCOMPARE(app.rows("What was blocked"), QStringList());
            for (const QAbstractButton* button : app.window.findChildren<QAbstractButton*>())
                QVERIFY(!button->isVisible() || button->text() != "Allow absent");
        }
    }

    void namingThePythonKeepsTheViewAsRecorded() {
        for (const auto& [setting, isAsRecorded] :
             {std::pair("host.python='python3'", true), {"limits.seconds=1", false}}) {
            PolicyDraft draft({.settings = {setting}});
            draft.openFor(m_settings->path());
            QCOMPARE(draft.isAsRecorded(), isAsRecorded);
        }
    }

    void aReplyThatCouldNotBeParsedShowsItsError() {
        SurveyDriver app;
        const QJsonObject step{{"step_number", 1},
                               {"model_output", "Hm."},
                               {"error", QJsonObject{{"message", "Error in code parsing:\nno tags"}}}};
        app.open(app.write("run.json", runOf("Task", {step}, "", "")));
        VERIFY_HAS(app.text("Recorded output"), "no tags");
    }

    void theTextCanBeZoomed() {
        SurveyDriver app;
        app.openExample();
        const int before = app.named<CodeView>("Code")->fontMetrics().height();
        for (int i = 0; i < 3; ++i)
            app.press(Qt::Key_Equal, Qt::ControlModifier);
        QVERIFY(app.named<CodeView>("Code")->fontMetrics().height() > before);
        applyZoom(0);
    }
};

QTEST_MAIN(QuestionsTest)
#include "questions_test.moc"
