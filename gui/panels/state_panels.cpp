#include "gui/panels/state_panels.h"

#include "gui/core/text.h"
#include "gui/models/syntax_tree_model.h"
#include "gui/models/values_model.h"
#include "gui/widgets/timeline.h"
#include "gui/widgets/views.h"

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLineEdit>
#include <QLocale>
#include <QShortcut>

namespace gatewalk::gui {
namespace {

void addAction(QWidget* view, const QString& text, const QKeySequence& keys, const std::function<void()>& run) {
    QAction* action = view->addAction(text, keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    QObject::connect(action, &QAction::triggered, view, run);
}

QModelIndex topOf(QModelIndex index) {
    while (index.parent().isValid())
        index = index.parent();
    return index.siblingAtColumn(ValuesModel::NameColumn);
}

TreeView* valuesView(ValuesModel* model, const QString& name, const QString& emptyText) {
    auto* view = new TreeView(model, name, emptyText);
    view->header()->setStretchLastSection(false);
    view->header()->setSectionResizeMode(ValuesModel::ValueColumn, QHeaderView::Stretch);
    view->setColumnWidth(ValuesModel::NameColumn, 100);
    view->setColumnWidth(ValuesModel::TypeColumn, 62);
    view->setContextMenuPolicy(Qt::ActionsContextMenu);
    QObject::connect(view, &TreeView::chosen, model, &ValuesModel::activate);
    addAction(view, Words::tr("Copy Value"), QKeySequence::Copy, [view] {
        QGuiApplication::clipboard()->setText(
            view->currentIndex().siblingAtColumn(ValuesModel::ValueColumn).data().toString());
    });
    return view;
}

QLineEdit* expressionField(const QString& prompt) {
    auto* field = new QLineEdit;
    field->setAccessibleName(prompt);
    field->setPlaceholderText(prompt);
    field->setFont(codeFont());
    return field;
}

QWidget* withField(QWidget* view, QLineEdit* field) {
    QWidget* panel = holding(column({view, holding(row({field}, 3))}));
    panel->setFocusProxy(field);
    return panel;
}

} // namespace

QWidget* makeVariablesPanel(Session& session) {
    TreeView* view = valuesView(new ValuesModel(session, ValuesModel::Source::Variables), Words::tr("Variables"),
                                Words::tr("No variable is set yet."));
    const auto goToAssignment = [view, &session] {
        if (!view->currentIndex().isValid())
            return;
        session.move({.kind = debug::Motion::Kind::ToAssignment,
                      .direction = debug::Direction::Backward,
                      .variable = topOf(view->currentIndex()).data().toString().toStdString(),
                      .isGlobal = session.frame() + 1 == session.snapshot().stack.size()});
    };
    addAction(view, Words::tr("Go to Where This Was Set"), Qt::CTRL | Qt::Key_G, goToAssignment);
    view->setExpandsOnDoubleClick(false);
    QObject::connect(view, &QTreeView::doubleClicked, view, goToAssignment);
    return view;
}

QWidget* makeWatchesPanel(Session& session) {
    auto* model = new ValuesModel(session, ValuesModel::Source::Watches);
    TreeView* view = valuesView(model, Words::tr("Watches"),
                                Words::tr("Expressions that you add below are evaluated at every stop."));
    addAction(view, Words::tr("Remove Watch"), QKeySequence::Delete, [view, model] {
        QStringList watches = model->watches();
        watches.removeAll(topOf(view->currentIndex()).data().toString());
        model->setWatches(watches);
    });
    QLineEdit* field = expressionField(Words::tr("Watch an expression"));
    QObject::connect(field, &QLineEdit::returnPressed, model, [field, model] {
        if (!field->text().trimmed().isEmpty())
            model->setWatches(model->watches() + QStringList(field->text().trimmed()));
        field->clear();
    });
    return withField(view, field);
}

QWidget* makeStackPanel(Session& session) {
    auto* view = new RowsView({Words::tr("Function"), Words::tr("Place")}, Words::tr("Call stack"), {});
    QObject::connect(&session, &Session::moved, view, [view, &session] {
        std::vector<RowsModel::Row> rows;
        for (const debug::StackFrame& frame : session.snapshot().stack) {
            const interpreter::Location& at = frame.location;
            const QString place = at.source ? Words::tr("step %1, line %2").arg(at.step).arg(at.begin().line)
                                            : Words::tr("end of step %1").arg(session.step());
            rows.push_back({{toQt(frame.function), place}, Tone::Normal, [&session, index = rows.size()] {
                                session.selectFrame(index);
                            }});
        }
        view->setRows(std::move(rows));
        view->setCurrentIndex(view->model()->index(static_cast<int>(session.frame()), 0));
    });
    return view;
}

QWidget* makeConsolePanel(Session& session) {
    auto* log = new TextView(Words::tr("Console"));
    log->setFont(codeFont());
    log->setPlaceholderText(
        Words::tr("Expressions see the variables of the selected frame. Nothing that they do affects the run."));
    QLineEdit* field = expressionField(Words::tr("Evaluate an expression"));
    auto pieces = std::make_shared<std::vector<TextView::Piece>>();
    auto history = std::make_shared<QStringList>();
    QObject::connect(field, &QLineEdit::returnPressed, log, [=, &session] {
        const QString expression = field->text().trimmed();
        if (expression.isEmpty())
            return;
        history->prepend(expression);
        history->removeDuplicates();
        field->clear();
        const debug::ValuePath path{session.frame(), expression.toStdString()};
        session.inspect(
            nullptr, [path](debug::Debugger& debugger) { return debugger.view(path); },
            [=](const debug::ValueView& view) {
                pieces->push_back({(pieces->empty() ? ">>> " : "\n>>> ") + expression + '\n', Tone::Muted});
                pieces->push_back({toQt(view.value), view.failed ? Tone::Error : Tone::Normal});
                log->setPieces(*pieces);
                log->moveCursor(QTextCursor::End);
            });
    });
    for (const auto& [key, step] : {std::pair(Qt::Key_Up, 1), {Qt::Key_Down, -1}})
        new QShortcut(
            key, field, field, [=] { field->setText(history->value(history->indexOf(field->text()) + step)); },
            Qt::WidgetShortcut);
    return withField(log, field);
}

QWidget* makeSyntaxPanel(Session& session) {
    auto* model = new SyntaxTreeModel;
    auto* view = new TreeView(model, Words::tr("Syntax tree"), Words::tr("This step has no code that parses."));
    view->setIndentation(10);
    view->header()->setStretchLastSection(false);
    view->header()->setSectionResizeMode(SyntaxTreeModel::NodeColumn, QHeaderView::Stretch);
    view->setColumnWidth(SyntaxTreeModel::ValueColumn, 90);
    view->setColumnWidth(SyntaxTreeModel::HitsColumn, 50);
    const auto select = [view, model](const syntax::Node* node) {
        view->setCurrentIndex(model->indexOf(node));
        view->scrollTo(view->currentIndex());
    };
    const auto annotate = [model, &session] {
        const debug::StepMap* map = session.map();
        const bool hasHits = map && map->hits.contains(session.codeStep());
        model->annotate(session.frame() == 0 ? session.snapshot().finished : std::vector<debug::ExpressionValue>(),
                        hasHits ? map->hits.at(session.codeStep()) : std::vector<uint64_t>());
    };
    QObject::connect(&session, &Session::mapChanged, view, annotate);
    QObject::connect(&session, &Session::moved, view, [=, &session] {
        model->setTree(session.codeTree());
        annotate();
        if (model->tree() && session.frame() == 0 && session.location().source)
            select(model->tree()->nodes()[session.snapshot().node]);
    });
    QObject::connect(&session, &Session::cursorPlaced, view, [=](uint32_t offset) {
        if (model->tree())
            select(&model->tree()->nodeAt(offset));
    });
    const auto pointAt = [&session](const QModelIndex& index) {
        session.pointAt(SyntaxTreeModel::nodeAt(index)->range);
    };
    QObject::connect(view, &TreeView::chosen, view, pointAt);
    QObject::connect(view, &TreeView::browsed, view, pointAt);
    return view;
}

QWidget* makeTimelinePanel(Session& session) {
    auto* timeline = new Timeline;
    auto* operations = new Gauge(Words::tr("Operations"));
    auto* memory = new Gauge(Words::tr("Memory"));
    auto* time = new Gauge(Words::tr("Step time"));
    QObject::connect(timeline, &Timeline::requested, &session, &Session::goTo);
    QObject::connect(&session, &Session::mapChanged, timeline, [=, &session] { timeline->setMap(session.map()); });
    QObject::connect(&session, &Session::moved, timeline, [=, &session] {
        constexpr double kMegabyte = 1024 * 1024;
        const debug::Snapshot& snapshot = session.snapshot();
        const policy::Limits& limits = session.run()->policy().limits;
        const double seconds = session.run()->result(session.step()).seconds;
        if (!session.map())
            timeline->setMap(nullptr);
        timeline->setPlayhead(snapshot.operations);
        operations->setReading(count(snapshot.operations), static_cast<double>(snapshot.operations),
                               static_cast<double>(limits.operations));
        memory->setReading(QLocale().formattedDataSize(static_cast<qint64>(snapshot.memoryBytes), 1),
                           static_cast<double>(snapshot.memoryBytes) / kMegabyte, static_cast<double>(limits.memoryMb));
        time->setReading(Words::tr("%1 ms").arg(seconds * 1000, 0, 'f', seconds < 0.01 ? 2 : 0), seconds,
                         limits.seconds);
    });
    QBoxLayout* gauges = column({operations, memory, time, nullptr});
    gauges->setContentsMargins(2, 2, 8, 0);
    QWidget* panel = holding(row({timeline, holding(gauges)}));
    panel->setFocusProxy(timeline);
    return panel;
}

} // namespace gatewalk::gui
