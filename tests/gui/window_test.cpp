#include "gui/core/report_export.h"
#include "gui/core/text.h"
#include "gui/driver.h"
#include "gui/widgets/code_view.h"
#include "gui/widgets/highlighting.h"
#include "gui/widgets/strip.h"
#include "gui/widgets/timeline.h"
#include "gui/window/theme.h"
#include "policy/gates.h"
#include "recording/recording.h"

#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QDropEvent>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QSettings>
#include <QTabBar>
#include <QTextBlock>
#include <QTextLayout>
#include <QToolTip>

#include <algorithm>

using namespace gatewalk;
using namespace gatewalk::gui;

class WindowTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_settings;

private Q_SLOTS:
    void initTestCase() {
        qputenv("XDG_CONFIG_HOME", m_settings.path().toUtf8());
        QCoreApplication::setOrganizationName("gatewalk");
        QCoreApplication::setApplicationName("Gatewalk");
    }

    void init() {
        QSettings().clear();
        applyTheme(Theme::Light);
    }

    void codeIsColouredPastItsMistakes() {
        QTextDocument document;
        document.setPlainText("if x$ == rb'a\\'#': # if\ny = f(1e-5, 'open\niffy = \"\"\"one\nfor\"\"\" or None");
        const PythonHighlighter highlighter(&document);
        QStringList coloured;
        for (QTextBlock line = document.begin(); line.isValid(); line = line.next()) {
            for (const QTextLayout::FormatRange& range : line.layout()->formats())
                coloured.append(line.text().mid(range.start, range.length));
        }
        QCOMPARE(coloured.join('|'), "if|rb'a\\'#'|# if|f|1e-5|'open|\"\"\"one|for\"\"\"|or|None");
    }

    void theExampleOpensAtItsBlock() {
        Driver app;
        app.clickRow("Examples", 0);
        QCOMPARE(app.session().step(), 2);
        VERIFY_HAS(app.node(), "csv  stopped by the import gate");
        VERIFY_HAS(app.notice("About the run"), "answered 0.0; Python gives 556.5");
        VERIFY_HAS(app.window.windowTitle(), "as recorded – Gatewalk");
        VERIFY_HAS(app.text("Context"), "It is CSV");
        QCOMPARE(app.rows("Gates at this node").first(), "✗ import|csv|imports.allow (profile)");
        const QModelIndex run = app.named<TreeView>("Runs and steps")->model()->index(0, 0);
        QCOMPARE(app.rows("Runs and steps", run).mid(2),
                 QStringList({"3  did you mean 'amount'?", "4  return caught by except", "5  answer: 0.0"}));
    }

    void aBackEndRunsTheSameStepsWithTheRecordedToolResults() {
        Driver app;
        app.openExample();
        app.window.findChild<QWidget*>("backend")->show();
        app.window.findChild<QWidget*>("backend")->raise();
        app.click("Run All Steps");
        QTRY_VERIFY2_WITH_TIMEOUT(app.notice("Comparison").startsWith("Step"), qPrintable(app.notice("Comparison")),
                                  60'000);
        VERIFY_HAS(app.notice("Comparison"), "Step 4 differs");
        app.click("Show the Step");
        VERIFY_HAS(app.text("In the interpreter"), "revenue 0.00");
        VERIFY_HAS(app.text("In the back end"), "revenue 556.50");

        app.named<QComboBox>("Back end")->setCurrentText("daytona");
        QCOMPARE(app.text("In the back end"), "");
        // Without a key, nothing could be sent even if the question were not asked.
        qunsetenv("DAYTONA_API_KEY");
        app.answer("Cancel");
        app.click("Run All Steps");
        QCOMPARE(app.dialogsAnswered, 1);
        QCOMPARE(app.notice("Comparison"), "");
    }

    void allowingRunsAgainAndSavesOnRequest() {
        Driver app;
        const QString policy = app.write("gatewalk.toml", "# ours\n");
        app.openExample();
        app.click("Allow csv");
        VERIFY_HAS(app.text("Replayed output"), "{'id': '1', 'region': 'north', 'amount': '120.50'}");
        VERIFY_HAS(app.window.windowTitle(), "under my policy (unsaved)");
        VERIFY_HAS(app.rows("Steps that edits change").join('\n'), "run 1, step 2");
        QCOMPARE(Driver::read(policy), "# ours\n");

        app.press(Qt::Key_Z, Qt::ControlModifier);
        VERIFY_HAS(app.node(), "stopped by the import gate");
        app.press(Qt::Key_3, Qt::ControlModifier);
        app.click("Redo");
        app.press(Qt::Key_S, Qt::ControlModifier);
        VERIFY_HAS(Driver::read(policy), "# ours");
        VERIFY_HAS(Driver::read(policy), "\"csv\"");

        app.write("gatewalk.toml", "[imports]\ndeny = ['csv']\n");
        VERIFY_HAS(app.rows("Gates at this node").join('\n'), "imports.deny (gatewalk.toml:2)");
    }

    void dangerousEntriesAndUnsavedEditsAskFirst() {
        Driver app;
        app.openExample();
        app.press(Qt::Key_3, Qt::ControlModifier);
        app.answer("Allow os");
        app.enter("Entry to add", "os");
        VERIFY_HAS(app.rows("Policy entries").first(), "⚠ os|imports.allow");
        app.answer("Cancel");
        QVERIFY(!app.window.close());
        app.answer("Save");
        QVERIFY(app.window.close());
        QCOMPARE(app.dialogsAnswered, 3);
        VERIFY_HAS(Driver::read(app.folder.filePath("gatewalk.toml")), "\"os\"");
    }

    void settingsAreEditedAsTheyReadAndCheckedFirst() {
        Driver app;
        app.open(app.write("s.py", "1\n"));
        app.press(Qt::Key_3, Qt::ControlModifier);
        const PolicyDraft& draft = app.window.workbench().draft;
        app.enter("Search the policy", "host.python");
        app.answerWithText(R"(a"b\c)");
        app.clickRow("Policy entries", 0);
        app.answer([](QWidget* dialog) {
            dialog->findChild<QLineEdit*>()->end(false);
            QTest::keyClicks(dialog->findChild<QLineEdit*>(), "d");
            Driver::clickIn(dialog, "OK");
        });
        app.clickRow("Policy entries", 0);
        QCOMPARE(draft.loaded().policy.host.python, R"(a"b\cd)");

        app.named<QLineEdit>("Search the policy")->setText("tools.concurrent");
        const bool wasOn = draft.loaded().policy.toolCalls.concurrent;
        app.answer([wasOn](QWidget* dialog) {
            dialog->findChild<QComboBox*>()->setCurrentText(wasOn ? "false" : "true");
            Driver::clickIn(dialog, "OK");
        });
        app.clickRow("Policy entries", 0);
        QCOMPARE(draft.loaded().policy.toolCalls.concurrent, !wasOn);

        const std::string before = draft.text();
        app.named<QComboBox>("List to add to")->setCurrentText("tools.enable");
        app.enter("Entry to add", "read_fil");
        VERIFY_HAS(app.notice("State of the policy"), "read_fil");
        QCOMPARE(draft.text(), before);
    }

    void aVariableWithTheNameOfABuiltInMeetsNoGate() {
        Driver app;
        app.open(app.write("s.py", "vars = 1\nsum = vars\nabs(sum)\n"));
        QStringList verdicts;
        while (!app.node().startsWith("End of the step")) {
            verdicts << app.rows("Gates at this node").filter("builtin");
            app.press(Qt::Key_F7);
        }
        verdicts.removeDuplicates();
        QCOMPARE(verdicts, QStringList("✓ builtin|abs|profile"));
    }

    void aScriptIsNotSpokenOfAsARecording() {
        Driver app;
        app.open(app.write("lacking.py", "import asyncio\nasyncio.open_connection\n"));
        VERIFY_HAS(app.notice("About the step"), "This step cannot run in full.");
        app.open(app.write("greedy.py", "'x' * 10**12\n"));
        VERIFY_HAS(app.notice("About the step"), "gate stopped line 1.");
    }

    void aStripThatLacksRoomEndsInAnEllipsis() {
        Driver app;
        app.openExample();
        auto* strip = app.named<Strip>("Current node");
        strip->resize(2000, strip->height());
        QCOMPARE(strip->shownText(), app.node());
        strip->resize(150, strip->height());
        QVERIFY(strip->shownText().startsWith("Import") && strip->shownText().endsWith(u'…'));
    }

    void aFoundPolicyIsTrustedOnlyOnRequest() {
        Driver app;
        app.write("gatewalk.toml", "[host]\npython = 'other'\n");
        app.openExample();
        VERIFY_HAS(app.notice("Message"), "host.python");
        app.press(Qt::Key_3, Qt::ControlModifier);
        QString question;
        app.answer([&question](QWidget* dialog) {
            question = qobject_cast<QMessageBox*>(dialog)->text();
            Driver::clickIn(dialog, "Trust");
        });
        app.click("Trust…");
        VERIFY_HAS(question, "host.python = \"other\"");
        QCOMPARE(app.notice("Message"), "");
        VERIFY_HAS(app.rows("Policy entries").join('\n'), "\"other\"|host.python");
    }

    void aScriptCallsItsToolsOnceAndOnRequest() {
        Driver app;
        QDir(app.folder.path()).mkdir("ws");
        app.write("outside.txt", "far");
        app.write("ws/gatewalk.toml", "[tools]\nask = ['write_file']\n");
        app.open(app.write(
            "ws/s.py", "write_file('a.txt', 'near')\n# %%\nread_file('a.txt') + read_file('..' + '/outside.txt')\n"));
        app.press(Qt::Key_3, Qt::ControlModifier);
        app.named<QComboBox>("List to add to")->setCurrentText("tools.enable");
        app.enter("Entry to add", "read_file");
        app.enter("Entry to add", "write_file");
        const QString written = app.folder.filePath("ws/a.txt");
        QVERIFY(!QFile::exists(written));

        app.answer("Allow the Call");
        app.click("Run with Tools");
        VERIFY_HAS(app.node(), "stopped by the path gate");
        VERIFY_HAS(app.rows("Gates at this node").first(), "✗ path");
        QCOMPARE(Driver::read(written), "near");
        QFile::remove(written);
        app.press(Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
        app.press(Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
        VERIFY_HAS(app.rows("Gates at this node").join('\n'), "✓ path|read_file");
        app.named<Notice>("About the step")->findChildren<QAbstractButton*>().last()->click();
        app.settle();
        VERIFY_HAS(app.notice("About the step"), "now allows");
        QVERIFY(!QFile::exists(written));

        app.answer("Allow the Call");
        app.click("Call the Tools Again");
        QVERIFY(app.window.workbench().draft.save());
        QCOMPARE(app.session().run()->result(2).value.value_or(""), "nearfar");
        QVERIFY(!app.window.workbench().draft.needsTrust());
    }

    void anEditDoesNotTrustAStrangersPolicy() {
        Driver app;
        app.write("gatewalk.toml", "[tools]\nenable = ['write_file']\n");
        app.open(app.write("s.py", "import os\n"));
        app.answer("Allow os");
        app.click("Allow os");
        QVERIFY(app.window.workbench().draft.save());
        QVERIFY(!app.window.workbench().canCallTools() && app.window.workbench().draft.needsTrust());
    }

    void recordedCallsMeetTheGuards() {
        Driver app;
        app.open(app.write(
            "log.json", QByteArray("[{'role': 'user', 'content': 'Tidy up.'}, {'role': 'assistant', 'tool_calls': "
                                   "[{'id': '1', 'function': {'name': 'exec', 'arguments': {'command': 'rm -r a'}}}]}]")
                            .replace('\'', '"')));
        VERIFY_HAS(app.notice("About the step"), "The shell gate would stop a call");
        QCOMPARE(app.rows("Blocks in this run"), QStringList("shell|rm -r a|step 1, would be stopped"));
        app.answer("Allow rm -r a");
        app.click("Allow rm -r a");
        VERIFY_HAS(app.rows("Policy entries").join('\n'), "rm -r a|shell.allow");
        QTRY_COMPARE(app.rows("Blocks in this run"), QStringList());
    }

    void aRecordingIsFollowedAsItGrows() {
        Driver app;
        const QString path = app.folder.filePath("run.jsonl");
        interpreter::Interpreter agent({});
        recording::Recorder recorder(path.toStdString(), {}, "Count.");
        const auto play = [&](const char* code) {
            recorder.startStep({"step", code});
            recorder.finishStep(agent.run({"step", code}));
        };
        app.open(path);
        VERIFY_HAS(app.notice("About the step"), "No step has been recorded yet");
        play("a = 1");
        play("b = a + 1\nc = b + 1");
        VERIFY_HAS(app.named<QLabel>("Current step")->text(), "Step 2 of 2");
        app.settle();
        app.press(Qt::Key_F10);
        const QString node = app.node();
        play("d = c");
        VERIFY_HAS(app.named<QLabel>("Current step")->text(), "Step 2 of 3");
        app.settle();
        QCOMPARE(app.node(), node);
        app.press(Qt::Key_F5);
        play("final_answer(d)");
        VERIFY_HAS(app.named<QLabel>("Current step")->text(), "Step 4 of 4  ·  standard profile  ·  matches");
        QCOMPARE(app.rows("Runs and steps"), QStringList("Count."));
    }

    void stepsBackFromTheWrongValueToItsCause() {
        Driver app;
        app.openExample();
        app.press(Qt::Key_F5);
        VERIFY_HAS(app.node(), "End of the step → 0.0");
        app.clickRow("Variables", static_cast<int>(app.rows("Variables").indexOf("revenue|0.0|float")));
        app.press(Qt::Key_G, Qt::ControlModifier);
        VERIFY_HAS(app.node(), "Next: Assign  revenue = sum(");
        app.press(Qt::Key_K, Qt::ControlModifier);
        VERIFY_HAS(app.node(), "was caught by `except Exception`");
        const QString atQuirk = app.node();
        QString seen;
        for (int i = 0; i < 4; ++i) {
            app.press(Qt::Key_F7, Qt::ShiftModifier);
            seen += app.node();
        }
        VERIFY_HAS(seen, "float(row[\"amount\"])  → 120.5");
        VERIFY_HAS(app.rows("Call stack").first(), "amount|step 4, line 3");
        for (int i = 0; i < 4; ++i)
            app.press(Qt::Key_F7);
        QCOMPARE(app.node(), atQuirk);
    }

    void breakpointsAndWatches() {
        Driver app;
        app.open(app.write("loop.py", "xs = list(range(250))\nfor i in xs:\n    last = i\n"));
        app.press(Qt::Key_Down);
        app.press(Qt::Key_Down);
        app.answerWithText("i == 7");
        app.press(Qt::Key_F9, Qt::ShiftModifier);
        QVERIFY(QTest::qWaitForWindowActive(&app.window));
        app.press(Qt::Key_F5);
        app.enter("Watch an expression", "last * 2");
        QCOMPARE(app.rows("Watches"), QStringList("last * 2|12|int"));
        app.press(Qt::Key_F10);
        QCOMPARE(app.rows("Watches"), QStringList("last * 2|14|int"));

        auto* variables = app.named<TreeView>("Variables");
        const QModelIndex list = variables->model()->index(0, 0);
        variables->expand(list);
        QTRY_COMPARE(app.rows("Variables", list).size(), 101);
        app.clickRow("Variables", 100, list);
        QCOMPARE(app.rows("Variables", list).size(), 201);
        QVERIFY(variables->model()->index(1, 0).data(Qt::BackgroundRole).isValid());
        QVERIFY(!list.data(Qt::BackgroundRole).isValid());
    }

    void theTimelineTheTreeAndTheCodeFollowEachOther() {
        Driver app;
        app.openExample();
        app.click("Show step 4");
        QTRY_VERIFY(app.session().map());
        auto* timeline = app.named<Timeline>("Timeline");
        const debug::StepMap::Mark output = app.session().map()->marks.back();
        QTest::mouseClick(timeline, Qt::LeftButton, {}, QPoint(qRound(timeline->xOf(3)), 30));
        app.settle();
        QCOMPARE(app.session().snapshot().operations, uint64_t{3});
        const double whole = timeline->visibleOperations();
        app.press(Qt::Key_Plus);
        QCOMPARE(timeline->visibleOperations(), whole / 2);
        app.press(Qt::Key_End);
        QVERIFY(app.session().snapshot().position > output.position);

        app.press(Qt::Key_6, Qt::ControlModifier);
        app.clickRow("Syntax tree", 1);
        QCOMPARE(app.named<CodeView>("Code")->textCursor().selectedText(),
                 "revenue = sum(amount(row) for row in rows)");
        app.press(Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(app.named<QLineEdit>("Find in code"), "EXCEPT");
        QCOMPARE(app.named<CodeView>("Code")->cursorLine(), 4U);
        app.clickRow("Blocks in this run", 0);
        VERIFY_HAS(app.node(), "stopped by the import gate");
    }

    void hoveringShowsValuesAsText() {
        Driver app;
        app.open(app.write("markup.py", "名前 = '<b>東京</b>'\nprint(名前)\n"));
        app.press(Qt::Key_F10);
        auto* code = app.named<CodeView>("Code");
        QTextCursor cursor = code->document()->find("print(名");
        cursor.clearSelection();
        QHelpEvent hover(QEvent::ToolTip, code->cursorRect(cursor).center(), {});
        QCoreApplication::sendEvent(code->viewport(), &hover);
        VERIFY_HAS(QToolTip::text(), "名前 = '&lt;b&gt;東京&lt;/b&gt;'");
        for (const QLabel* label : app.window.findChildren<QLabel*>())
            QVERIFY(label->text().isEmpty() || label->textFormat() == Qt::PlainText || label->isWindow());
    }

    void editsRunOnAsABranchThatCanBeSaved() {
        Driver app;
        app.openExample();
        app.press(Qt::Key_Down, Qt::AltModifier);
        app.press(Qt::Key_F2);
        auto* code = app.named<CodeView>("Code");
        app.press(Qt::Key_End, Qt::ControlModifier);
        app.press(Qt::Key_Home, Qt::ShiftModifier);
        QTest::keyClicks(code, "len(heade)");
        app.press(Qt::Key_Left);
        QTRY_COMPARE(code->extraSelections().size(), 1);
        app.press(Qt::Key_Return, Qt::AltModifier);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        VERIFY_HAS(menu->actions().first()->text(), "header");
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().first()).center());
        app.click("Run as a branch");
        QCOMPARE(app.rows("Runs and steps").last(), "Branch 1");
        VERIFY_HAS(app.text("Replayed output"), "Last value: 3");
        VERIFY_HAS(app.rows("Steps that edits change").join('\n'), "branch 1, step 3");

        app.press(Qt::Key_Down, Qt::AltModifier);
        app.click("Run as Python");
        VERIFY_HAS(app.text("Replayed output"), "revenue 556.50");
        app.window.workbench().saveRecording(app.folder.filePath("branch.jsonl"));
        app.answer("Discard them");
        app.open(app.folder.filePath("branch.jsonl"));
        QCOMPARE(app.session().run()->replayed.answer.value_or(""), "556.5");
    }

    void completionOffersWhatIsThere() {
        Driver app;
        app.open(app.write("edit.py", "import math\n"));
        app.press(Qt::Key_F2);
        app.press(Qt::Key_End, Qt::ControlModifier);
        app.press(Qt::Key_Return);
        QTest::keyClicks(app.named<CodeView>("Code"), "math.");
        QTRY_VERIFY(QApplication::activePopupWidget());
        QTest::keyClicks(QApplication::activePopupWidget(), "sqr");
        auto* list = qobject_cast<QAbstractItemView*>(QApplication::activePopupWidget());
        QTRY_COMPARE(list->currentIndex().data().toString(), "sqrt");
        QTest::keyClick(list, Qt::Key_Return);
        QCOMPARE(app.text("Code"), "import math\nmath.sqrt");
    }

    void aToolResultCanBeCorrected() {
        Driver app;
        app.openExample();
        app.press(Qt::Key_Up, Qt::AltModifier);
        app.press(Qt::Key_0, Qt::ControlModifier);
        VERIFY_HAS(app.rows("Tool calls").first(), "inferred|read_orders(month='2026-03')");
        app.answer([](QWidget* dialog) {
            for (const char* text : {"amount", "'amount\\n7'"}) {
                QTest::keyClick(dialog->focusWidget(), Qt::Key_A, Qt::ControlModifier);
                QTest::keyClicks(dialog->focusWidget(), text);
                Driver::clickIn(dialog, "OK");
            }
        });
        app.clickRow("Tool calls", 0);
        VERIFY_HAS(app.rows("Tool calls").first(), "supplied|");
        VERIFY_HAS(app.text("Replayed output"), "amount\n7");
    }

    void aFolderIsSearchedAndReportedOn() {
        Driver app;
        for (const char* name : {"a.json", "b.json"})
            app.write(name, Driver::read("resources/examples/revenue.json"));
        app.write("c.json", Driver::read("resources/examples/refund.json"));
        app.open(app.folder.path());
        app.press(Qt::Key_1, Qt::ControlModifier);
        app.enter("Search runs", "310.25");
        QTRY_COMPARE(app.rows("Runs and steps").size(), 2);
        const QModelIndex second = app.named<TreeView>("Runs and steps")->model()->index(1, 0);
        app.clickRow("Runs and steps", 0, second);
        QVERIFY(app.session().run()->entry->file.endsWith("b.json"));

        std::optional<QString> error;
        exportHtmlReport(app.window.workbench(), app.folder.filePath("report.html"),
                         [&error](const QString& text) { error = text; });
        QTRY_VERIFY(error);
        QCOMPARE(*error, "");
        VERIFY_HAS(Driver::read(app.folder.filePath("report.html")), "b.json");
    }

    void opensWhatIsPastedOrDropped() {
        Driver app;
        QGuiApplication::clipboard()->setText("x = 1\n# %%\nx / 0\n");
        app.press(Qt::Key_V, Qt::ControlModifier);
        VERIFY_HAS(app.notice("About the step"), "Line 3 raised ZeroDivisionError");

        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(QDir::current().filePath("resources/examples/survey.py"))});
        QDragEnterEvent enter(QPoint(), Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&app.window, &enter);
        QCoreApplication::sendEvent(&app.window, &drop);
        VERIFY_HAS(app.notice("About the step"), "The builtin gate stopped");
    }

    void pastingAsksBeforeItReplacesWhatIsOpen() {
        Driver app;
        app.openExample();
        QGuiApplication::clipboard()->setText("1 / 0\n");
        app.answer("Cancel");
        app.press(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(app.window.workbench().runs.path().endsWith("revenue.json"));
        QVERIFY(QTest::qWaitForWindowActive(&app.window));
        app.answer("Open it");
        app.press(Qt::Key_V, Qt::ControlModifier);
        VERIFY_HAS(app.notice("About the step"), "ZeroDivisionError");
    }

    void aNewPolicyIsSavedWithTheProfileThatWasShown() {
        Driver app;
        app.openExample();
        app.click("Allow csv");
        const std::vector<std::string> shown = policy::allowedImports(app.session().run()->policy());
        app.press(Qt::Key_S, Qt::ControlModifier);
        const policy::LoadedPolicy saved = policy::loadPolicy({}, app.folder.path().toStdString());
        QVERIFY(saved.problems.empty());
        QCOMPARE(policy::allowedImports(saved.policy), shown);
    }

    void aSavedRunKeepsAllThatWasShown() {
        Driver app;
        const QString saved = app.folder.filePath("saved.jsonl");
        const auto shown = [&app] {
            const OpenRun& run = *app.session().run();
            QStringList steps;
            for (const transcript::Step& step : run.entry->run->steps) {
                const replay::ReplayedStep& replayed = run.step(step.number);
                steps << toQt(step.reply) << QString::number(step.startsAfresh) << QString::number(step.calls.size());
                if (replayed.result)
                    steps << toQt(replayed.result->output) << toQt(statusName(replayed.result->status));
                for (const replay::Provenance provenance : replayed.provenance)
                    steps << toQt(provenanceName(provenance));
            }
            return steps;
        };
        for (const auto& [path, trait] : {std::pair(QString("resources/examples/revenue.json"), "inferred"),
                                          {"tests/gui/fresh_starts.json", "error"}}) {
            app.open(path);
            const QStringList before = shown();
            QVERIFY2(before.contains(trait), qPrintable(before.join('|')));
            app.window.workbench().saveRecording(saved);
            app.open(saved);
            QCOMPARE(shown(), before);
        }
        QVERIFY(app.session().run()->entry->run->steps.back().startsAfresh);
        QVERIFY(!QFile::permissions(saved).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
    }

    void aValueIsCopiedWhole() {
        Driver app;
        app.open(app.write("long.py", "rows = [['x' * 5000], 2]\n"));
        app.press(Qt::Key_F5);
        auto* view = app.named<TreeView>("Variables");
        const QString inner = "['" + QString(5000, 'x') + "']";
        QTRY_COMPARE(view->model()->rowCount(), 1);
        app.clickRow("Variables", 0);
        app.press(Qt::Key_C, Qt::ControlModifier);
        QTRY_COMPARE(QGuiApplication::clipboard()->text(), '[' + inner + ", 2]");
        view->expand(view->model()->index(0, 0));
        QTRY_COMPARE(view->model()->rowCount(view->model()->index(0, 0)), 2);
        app.clickRow("Variables", 0, view->model()->index(0, 0));
        app.press(Qt::Key_C, Qt::ControlModifier);
        QTRY_COMPARE(QGuiApplication::clipboard()->text(), inner);
    }

    void aBadFileIsNamedWithItsCause_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        QTest::newRow("missing") << "gone/missing.json" << QByteArray() << "o such file";
        QTest::newRow("empty") << "empty.json" << QByteArray() << "is empty";
        QTest::newRow("empty script") << "empty.py" << QByteArray() << "is empty";
        QTest::newRow("binary") << "image.json" << QByteArray("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16) << "binary";
        QTest::newRow("cut off") << "cut.json" << Driver::read("resources/examples/revenue.json").left(300)
                                 << "cut off";
    }

    void aBadFileIsNamedWithItsCause() {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        Driver app;
        app.openExample();
        app.write(name, bytes);
        app.open(app.folder.filePath(name));
        VERIFY_HAS(app.notice("Message"), name);
        VERIFY_HAS(app.notice("Message"), cause);
        QCOMPARE(app.session().step(), 2);
    }

    void aFileWithoutAnEndingIsKnownByItsContent() {
        Driver app;
        app.open(app.write("script", "1 + 1\n"));
        VERIFY_HAS(app.node(), "Next: Expr");
        app.open(app.write("transcript", Driver::read("resources/examples/revenue.json")));
        QVERIFY(app.session().run()->program.stepCount() > 1);
    }

    void anEndlessLoopCanBeCancelled() {
        Driver app;
        app.write("gatewalk.toml", "[limits]\noperations = 0\nwhile_iterations = 0\nseconds = 0\n");
        app.window.open(app.write("endless.py", "while True:\n    pass\n"));
        QTRY_VERIFY(app.session().isBusy());
        app.click("Cancel");
        app.open(app.write("fine.py", "1 + 1\n"));
        VERIFY_HAS(app.node(), "Next: Expr");
    }

    void aStepThatWasCancelledDidNotRaise() {
        Driver app;
        app.open(app.write("run.jsonl",
                           R"({"gatewalk": "recording", "version": 1}
{"gatewalk": "step", "code": "x = 0\nwhile True: x += 1"}
{"gatewalk": "result", "status": "error", "error": "Cancelled: the step was cancelled",)"
                           R"( "journal": {"interruption": {"cause": "cancelled", "operations": 500, "work": 0}}}
)"));
        VERIFY_HAS(app.notice("About the step"), "The step was cancelled on line 2.");
    }

    void theLayoutAndTheThemeAreRemembered() {
        {
            Driver app;
            app.openExample();
            app.press(Qt::Key_6, Qt::ControlModifier);
            applyTheme(Theme::Dark);
            QVERIFY(isDarkTheme());
            QVERIFY(app.window.close());
        }
        QCOMPARE(savedTheme(), Theme::Dark);
        Driver app;
        QCOMPARE(app.rows("Recent").size(), 1);
        app.openExample();
        const auto showsSyntax = [](const QTabBar* bar) {
            return bar->isVisible() && bar->tabText(bar->currentIndex()) == "Syntax";
        };
        QTRY_VERIFY(std::ranges::any_of(app.window.findChildren<QTabBar*>(), showsSyntax));
    }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
