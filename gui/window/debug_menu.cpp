#include "gui/window/debug_menu.h"

#include "gui/core/text.h"
#include "gui/panels/code_panel.h"
#include "gui/panels/panels.h"
#include "gui/widgets/icons.h"

#include <QMenu>
#include <QSettings>
#include <QToolBar>

namespace gatewalk::gui {
namespace {

using debug::Direction;
using debug::EventKind;
using debug::Granularity;
using debug::Motion;
using Kind = Motion::Kind;

struct Move {
    QString forward;
    QString backward;
    QKeyCombination keys;
    Motion motion;
    std::optional<Glyph> glyph;
};

QAction* addAction(QMenu* menu, const QString& text, const QKeySequence& keys, const std::function<void()>& run) {
    QAction* action = menu->addAction(text, keys);
    action->setToolTip(QString("%1 (%2)").arg(action->iconText(), keys.toString(QKeySequence::NativeText)));
    QObject::connect(action, &QAction::triggered, menu, run);
    return action;
}

QKeyCombination shifted(QKeyCombination keys) {
    return QKeyCombination(keys.keyboardModifiers() | Qt::ShiftModifier, keys.key());
}

void addMoves(QMenu* menu, QMenu* backMenu, QToolBar* toolBar, QAction* middle, Session& session,
              std::initializer_list<Move> moves) {
    for (const Move& move : moves) {
        Motion back = move.motion;
        back.direction = Direction::Backward;
        QAction* forward =
            addAction(menu, move.forward, move.keys, [&session, motion = move.motion] { session.move(motion); });
        QAction* backward =
            addAction(backMenu, move.backward, shifted(move.keys), [&session, back] { session.move(back); });
        if (!move.glyph)
            continue;
        forward->setIcon(iconOf(*move.glyph));
        backward->setIcon(iconOf(*move.glyph, true));
        // The buttons mirror each other around the middle.
        toolBar->insertAction(toolBar->actions().first(), backward);
        toolBar->insertAction(middle, forward);
    }
    menu->addSeparator();
    backMenu->addSeparator();
}

void addStopSwitch(QMenu* menu, Session& session, const QString& text,
                   const std::function<void(debug::Breakpoints&, bool)>& change) {
    QAction* action = menu->addAction(text);
    action->setCheckable(true);
    QObject::connect(action, &QAction::toggled, menu, [&session, change](bool isOn) {
        debug::Breakpoints breakpoints = session.breakpoints();
        change(breakpoints, isOn);
        session.setBreakpoints(std::move(breakpoints));
    });
}

void addStopSwitches(QMenu* menu, Session& session) {
    addStopSwitch(menu, session, Words::tr("Exceptions"),
                  [](debug::Breakpoints& breakpoints, bool isOn) { breakpoints.onRaise = isOn; });
    addStopSwitch(menu, session, Words::tr("Quirks"),
                  [](debug::Breakpoints& breakpoints, bool isOn) { breakpoints.onQuirk = isOn; });
    menu->addSeparator();
    for (const policy::Gate gate : policy::allGates()) {
        addStopSwitch(menu, session, Words::tr("The %1 gate").arg(toQt(gateId(gate))),
                      [gate](debug::Breakpoints& breakpoints, bool isOn) {
                          if (isOn)
                              breakpoints.gates.insert(gate);
                          else
                              breakpoints.gates.erase(gate);
                      });
    }
}

void addQuestions(QMenu* menu, Workbench& workbench, CodePanel* code) {
    const auto addForCode = [&](const QString& text, Qt::Key key, const std::function<void(const QString&)>& act) {
        QAction* action = addAction(menu, text, key, [&workbench, code, act] {
            if (const QString expression = code->chosenExpression(); !expression.isEmpty())
                act(expression);
            else
                Q_EMIT workbench.session.said(Words::tr("Put the cursor on an expression first, or select one."));
        });
        // The lists of variables have the same keys for their own rows.
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        code->addAction(action);
    };
    addForCode(Words::tr("&Why This Value?"), Qt::Key_F4,
               [&workbench](const QString& expression) { workbench.why.ask(expression); });
    addForCode(Words::tr("&View Value"), Qt::Key_F3, [&workbench, code](const QString& expression) {
        viewValue(workbench, code, expression, {.root = expression.toStdString()});
    });
    addAction(menu, Words::tr("Why T&his Answer?"), shifted(Qt::Key_F4),
              [&workbench] { workbench.why.askAboutAnswer(); });
    addAction(menu, Words::tr("&Earlier Cause"), Qt::ALT | Qt::Key_Left, [&workbench] { workbench.why.walk(-1); });
    addAction(menu, Words::tr("Later Cause"), Qt::ALT | Qt::Key_Right, [&workbench] { workbench.why.walk(1); });
    menu->addSeparator();
}

Motion stepping(Kind kind, Granularity granularity = Granularity::Statement) {
    return {.kind = kind, .granularity = granularity};
}

Motion towards(EventKind event) {
    return {.kind = Kind::ToEvent, .event = event};
}

} // namespace

void addDebugActions(QMenu* menu, QToolBar* toolBar, Workbench& workbench, CodePanel* code) {
    Session& session = workbench.session;
    addQuestions(menu, workbench, code);
    QMenu* back = menu->addMenu(Words::tr("&Backwards"));
    QAction* pause = addAction(menu, Words::tr("&Pause"), Qt::Key_F6, [&session] { session.pause(); });
    pause->setIcon(iconOf(Glyph::Pause));
    toolBar->addAction(pause);
    QAction* end = toolBar->addSeparator();
    menu->addSeparator();

    addMoves(menu, back, toolBar, end, session,
             {
                 {Words::tr("Next &Node"), Words::tr("Previous &Node"), Qt::Key_F7,
                  stepping(Kind::Into, Granularity::Node), Glyph::Node},
                 {Words::tr("Over This Node"), Words::tr("Back over This Node"), Qt::Key_F8,
                  stepping(Kind::Over, Granularity::Node)},
                 {Words::tr("Step &Into"), Words::tr("Back &Into"), Qt::Key_F11, stepping(Kind::Into), Glyph::Into},
                 {Words::tr("Step &Over"), Words::tr("Back &Over"), Qt::Key_F10, stepping(Kind::Over), Glyph::Over},
                 {Words::tr("Step O&ut"), Words::tr("Back O&ut"), Qt::Key_F12, stepping(Kind::Out), Glyph::Out},
                 {Words::tr("&Continue"), Words::tr("&Continue Backwards"), Qt::Key_F5, stepping(Kind::Continue),
                  Glyph::Continue},
             });
    addMoves(
        menu, back, toolBar, end, session,
        {
            {Words::tr("Next B&lock"), Words::tr("Previous B&lock"), Qt::CTRL | Qt::Key_B, towards(EventKind::Blocked)},
            {Words::tr("Next &Quirk"), Words::tr("Previous &Quirk"), Qt::CTRL | Qt::Key_K, towards(EventKind::Quirk)},
            {Words::tr("Next &Tool Call"), Words::tr("Previous &Tool Call"), Qt::CTRL | Qt::Key_T,
             towards(EventKind::ToolCall)},
            {Words::tr("Next E&xception"), Words::tr("Previous E&xception"), Qt::CTRL | Qt::Key_E,
             towards(EventKind::Raised)},
        });
    addAction(menu, Words::tr("Next &Step"), Qt::ALT | Qt::Key_Down,
              [&session] { session.showStep(session.step() + 1); });
    addAction(back, Words::tr("Previous &Step"), Qt::ALT | Qt::Key_Up,
              [&session] { session.showStep(session.step() - 1); });
    code->addAction(addAction(menu, Words::tr("&Run to Cursor"), Qt::CTRL | Qt::Key_F10,
                              [code] { code->runToCursor(Direction::Forward); }));
    code->addAction(addAction(back, Words::tr("&Run Back to Cursor"), shifted(Qt::CTRL | Qt::Key_F10),
                              [code] { code->runToCursor(Direction::Backward); }));
    menu->addSeparator();
    code->addAction(addAction(menu, Words::tr("Toggle Brea&kpoint"), Qt::Key_F9, [code] { code->toggleBreakpoint(); }));
    code->addAction(
        addAction(menu, Words::tr("Breakpoint Con&dition…"), shifted(Qt::Key_F9), [code] { code->editCondition(); }));
    addStopSwitches(menu->addMenu(Words::tr("Break &At")), session);

    addAction(menu, Words::tr("Remove All Breakpoints"), {}, [&session] {
        debug::Breakpoints breakpoints = session.breakpoints();
        breakpoints.lines.clear();
        breakpoints.data.clear();
        session.setBreakpoints(std::move(breakpoints));
    });
    QAction* passes = menu->addAction(Words::tr("Pass Over Na&mes and Constants"));
    passes->setCheckable(true);
    QObject::connect(passes, &QAction::toggled, menu,
                     [&session](bool isOn) { QSettings().setValue("passesLeaves", session.passesLeaves = isOn); });
    passes->setChecked(QSettings().value("passesLeaves").toBool());

    const auto enablePause = [pause, &session] { pause->setEnabled(session.isBusy()); };
    QObject::connect(&session, &Session::busyChanged, pause, enablePause);
    enablePause();
}

} // namespace gatewalk::gui
