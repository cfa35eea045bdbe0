#include "gui/panels/panels.h"

#include "gui/core/text.h"
#include "gui/models/syntax_tree_model.h"
#include "gui/widgets/views.h"

#include <QHeaderView>

namespace gatewalk::gui {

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

} // namespace gatewalk::gui
