#include "gui/panels/panels.h"

#include "gui/core/text.h"
#include "gui/models/values_model.h"
#include "gui/widgets/value_pane.h"
#include "gui/widgets/value_viewer.h"
#include "gui/widgets/views.h"

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLineEdit>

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

void toggleDataBreakpoint(Session& session, const QString& variable) {
    debug::Breakpoints breakpoints = session.breakpoints();
    const debug::DataWatch watch{variable.toStdString(), session.snapshot().stack[session.frame()].function};
    const bool isNew = breakpoints.data.erase(watch) == 0;
    if (isNew)
        breakpoints.data.insert(watch);
    session.setBreakpoints(std::move(breakpoints));
    Q_EMIT session.said((isNew ? Words::tr("F5 and Shift+F5 now stop where %1 changes.")
                               : Words::tr("Changes of %1 no longer stop the run."))
                            .arg(variable));
}

TreeView* valuesView(Workbench& workbench, ValuesModel* model, const QString& name, const QString& emptyText) {
    Session& session = workbench.session;
    auto* view = new TreeView(model, name, emptyText);
    view->header()->setStretchLastSection(false);
    view->header()->setSectionResizeMode(ValuesModel::ValueColumn, QHeaderView::Stretch);
    // Deep in a tree, the indentation alone can take more than a fixed width.
    const auto fitNames = [view] {
        view->resizeColumnToContents(ValuesModel::NameColumn);
        view->setColumnWidth(ValuesModel::NameColumn, std::max(view->columnWidth(ValuesModel::NameColumn) + 8, 80));
    };
    QObject::connect(model, &ValuesModel::rowsInserted, view, fitNames, Qt::QueuedConnection);
    QObject::connect(view, &QTreeView::collapsed, view, fitNames);
    QObject::connect(view, &QTreeView::expanded, view, fitNames);
    view->setColumnWidth(ValuesModel::TypeColumn, 62);
    view->setContextMenuPolicy(Qt::ActionsContextMenu);
    QObject::connect(view, &TreeView::chosen, model, &ValuesModel::activate);
    const auto open = [=, &workbench] {
        if (const std::optional<debug::ValuePath> path = model->pathOf(view->currentIndex()))
            viewValue(workbench, view, model->expressionOf(view->currentIndex()), *path);
    };
    addAction(view, Words::tr("View Value"), Qt::Key_F3, open);
    view->setExpandsOnDoubleClick(false);
    QObject::connect(view, &QTreeView::doubleClicked, view, open);
    addAction(view, Words::tr("Why This Value?"), Qt::Key_F4, [=, &workbench] {
        if (model->pathOf(view->currentIndex()))
            workbench.why.ask(model->expressionOf(view->currentIndex()));
    });
    const auto copy = [&session](const debug::ValueView& whole) {
        if (whole.failed)
            Q_EMIT session.said(Words::tr("The value was not copied: %1").arg(toQt(whole.value)));
        else
            QGuiApplication::clipboard()->setText(toQt(whole.value));
    };
    addAction(view, Words::tr("Copy Value"), QKeySequence::Copy,
              [=] { model->fetchWhole(view->currentIndex(), copy); });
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

void viewValue(Workbench& workbench, QWidget* parent, const QString& name, const debug::ValuePath& path) {
    workbench.viewer.ask([path](debug::ScratchCopy& scratch,
                                const std::atomic<bool>* cancelled) { return scratch.contentsOf(path, cancelled); },
                         [&workbench, parent, name](const debug::Contents& contents) {
                             if (contents.failed)
                                 Q_EMIT workbench.warned(
                                     Words::tr("%1 cannot be shown: %2").arg(name, oneLine(contents.text, 300)));
                             else
                                 (new ValueViewer(parent->window(), name, contents))->show();
                         });
}

QWidget* makeVariablesPanel(Workbench& workbench) {
    Session& session = workbench.session;
    auto* model = new ValuesModel(session, ValuesModel::Source::Variables);
    TreeView* view = valuesView(workbench, model, Words::tr("Variables"), Words::tr("No variable is set yet."));
    const auto withVariable = [view](const std::function<void(const QString&)>& act) {
        return [view, act] {
            if (view->currentIndex().isValid())
                act(topOf(view->currentIndex()).data().toString());
        };
    };
    addAction(view, Words::tr("Go to Where This Was Set"), Qt::CTRL | Qt::Key_G,
              withVariable([&workbench](const QString& name) { workbench.why.goToWhereSet(name); }));
    addAction(view, Words::tr("Break When This Changes"), Qt::CTRL | Qt::Key_F9,
              withVariable([&session](const QString& name) { toggleDataBreakpoint(session, name); }));
    auto* preview = new ValuePane;
    const auto showCurrent = [=] { preview->showValue(model->viewAt(view->currentIndex())); };
    QObject::connect(view->selectionModel(), &QItemSelectionModel::currentChanged, preview, showCurrent);
    QObject::connect(model, &ValuesModel::dataChanged, preview, showCurrent);
    QWidget* panel = split(Qt::Vertical, view, preview);
    panel->setFocusProxy(view);
    showCurrent();
    return panel;
}

QWidget* makeWatchesPanel(Workbench& workbench) {
    Session& session = workbench.session;
    auto* model = new ValuesModel(session, ValuesModel::Source::Watches);
    TreeView* view = valuesView(workbench, model, Words::tr("Watches"),
                                Words::tr("Expressions that you add below are evaluated at every stop."));
    const auto keep = [model, &workbench](const QStringList& watches) {
        model->setWatches(watches);
        if (const RunHandle& entry = workbench.session.wanted())
            workbench.annotations.change(*entry,
                                         [model](Annotation& annotation) { annotation.watches = model->watches(); });
    };
    QObject::connect(&session, &Session::wantedChanged, model, [model, &workbench] {
        if (const RunHandle& entry = workbench.session.wanted())
            model->setWatches(workbench.annotations.of(*entry).watches);
    });
    addAction(view, Words::tr("Remove Watch"), QKeySequence::Delete, [=] {
        QStringList watches = model->watches();
        watches.removeAll(topOf(view->currentIndex()).data().toString());
        keep(watches);
    });
    QLineEdit* field = expressionField(Words::tr("Watch an expression"));
    QObject::connect(field, &QLineEdit::returnPressed, model, [=] {
        if (!field->text().trimmed().isEmpty())
            keep(model->watches() + QStringList(field->text().trimmed()));
        field->clear();
    });
    return withField(view, field);
}

} // namespace gatewalk::gui
