#include "gui/window/start_page.h"

#include "gui/core/text.h"
#include "gui/widgets/icons.h"
#include "gui/widgets/views.h"

#include <QAction>
#include <QBoxLayout>
#include <QDir>
#include <QPushButton>
#include <QSettings>

namespace gatewalk::gui {
namespace {

constexpr qsizetype kMostRecent = 8;

QPushButton* buttonFor(QAction* action) {
    auto* button = new QPushButton(action->iconText() + u'…');
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

RowsView* fileList(const QString& title, const QString& emptyText, int rows) {
    auto* view = new RowsView({title, {}}, title, emptyText);
    view->setFrameShape(QFrame::StyledPanel);
    view->setFixedHeight((view->fontMetrics().height() + 4) * (rows + 1) + 12);
    view->viewport()->setCursor(Qt::PointingHandCursor);
    return view;
}

} // namespace

QStringList recentFiles() {
    return QSettings().value("recentFiles").toStringList();
}

void addRecentFile(const QString& path) {
    QStringList files = recentFiles();
    files.prepend(QFileInfo(path).absoluteFilePath());
    files.removeDuplicates();
    QSettings().setValue("recentFiles", files.mid(0, kMostRecent));
}

StartPage::StartPage(QAction* openFile, QAction* openFolder)
    : m_recent(fileList(tr("Recent"), tr("What you open will be listed here."), kMostRecent)) {
    auto* icon = new QLabel;
    icon->setPixmap(applicationIcon().pixmap(56));
    QLabel* title = plainLabel(QCoreApplication::applicationName());
    QFont large = title->font();
    large.setPointSizeF(large.pointSizeF() * 2.2);
    title->setFont(large);
    QLabel* hint = plainLabel(tr(
        "Open, drop or paste an agent's transcript, a folder of them, or a Python script whose # %% cells are steps."));
    hint->setWordWrap(true);

    const std::pair<const char*, QString> known[] = {
        {"revenue.json", tr("The code is right, no error is raised, and the agent answers 0.0. Why?")},
        {"refund.json", tr("Asked to refund an order once, the agent refunds it four times.")},
        {"survey.py", tr("A script in three cells, one of which meets a gate.")},
    };
    std::vector<RowsModel::Row> rows;
    for (const auto& [name, description] : known)
        rows.push_back({{name, description}, Tone::Accent, [this, name] {
                            Q_EMIT chosen(QDir::cleanPath(dataFolder() + "/examples/" + name));
                        }});
    RowsView* examples = fileList(tr("Examples"), {}, static_cast<int>(rows.size()));
    examples->setRows(std::move(rows));

    QBoxLayout* content = column({nullptr, holding(row({icon, title, nullptr})), hint,
                                  holding(row({buttonFor(openFile), buttonFor(openFolder), nullptr})), examples,
                                  m_recent, nullptr, nullptr},
                                 8);
    content->setSpacing(16);
    QWidget* middle = holding(content);
    middle->setFixedWidth(680);
    setLayout(row({nullptr, middle, nullptr}));
    setFocusProxy(examples);
}

void StartPage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    std::vector<RowsModel::Row> rows;
    for (const QString& path : recentFiles())
        rows.push_back({{QFileInfo(path).fileName(), QFileInfo(path).path()}, Tone::Accent, [this, path] {
                            Q_EMIT chosen(path);
                        }});
    m_recent->setRows(std::move(rows));
}

} // namespace gatewalk::gui
