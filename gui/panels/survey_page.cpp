#include "gui/panels/survey_page.h"

#include "gui/core/text.h"
#include "gui/panels/allowing.h"
#include "gui/panels/findings_list.h"
#include "gui/panels/note_field.h"
#include "gui/widgets/notice.h"
#include "gui/widgets/views.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QCheckBox>
#include <QGuiApplication>
#include <QHeaderView>
#include <QItemSelection>
#include <QItemSelectionModel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QModelIndex>
#include <QModelIndexList>
#include <QPushButton>
#include <QScrollBar>
#include <QShortcut>
#include <QSplitter>
#include <QTimer>
#include <QTreeView>

#include <algorithm>
#include <array>

namespace gatewalk::gui {

namespace {

using findings::FindingKind;

/// The refusal behind a finding, from the first run that has it.
const policy::Block* blockBehind(const findings::Finding& finding, const RunCollection& runs) {
    for (const RunCollection::Item& item : runs.items()) {
        for (size_t i = 0; item.summary && i < item.summary->graded.examination.incidents.size(); ++i) {
            const findings::Incident& incident = item.summary->graded.examination.incidents[i];
            const std::vector<policy::Block>& blocks = item.summary->steps[incident.step - 1].blocks;
            if (incident.kind == FindingKind::Block && incident.pattern == finding.pattern && !blocks.empty() &&
                blocks.back().fix)
                return &blocks.back();
        }
    }
    return nullptr;
}

} // namespace

SurveyPage::SurveyPage(Workbench& workbench)
    : m_workbench(workbench), m_model(new SurveyModel(workbench)), m_findings(new FindingsList(workbench.runs)),
      m_fix(new Notice(tr("About the finding"))), m_search(new QLineEdit), m_count(plainLabel()),
      m_table(new TreeView(m_model, tr("Table of runs"), tr("No run matches."))) {
    setUpTable();
    QBoxLayout* runs = column({makeControls(), m_fix});
    runs->addWidget(m_table, 1);
    runs->addWidget(makeFooter());
    auto* halves = static_cast<QSplitter*>(split(Qt::Horizontal, m_findings, holding(runs)));
    halves->setSizes({2700, 7300});
    setLayout(column({halves}));
    setFocusProxy(m_findings);
    setTabOrder(m_findings, m_table);

    connect(m_findings, &QListWidget::currentRowChanged, this, &SurveyPage::applyFinding);
    connect(m_findings, &FindingsList::refreshed, this, &SurveyPage::applyFinding);
    connect(m_findings, &FindingsList::refreshed, this, &SurveyPage::hideEmptyColumns);
    const auto openFirst = [this] {
        const QModelIndex first = m_model->index(0, 0);
        open(m_model->entryAt(first) ? first : m_model->index(0, 0, first));
    };
    connect(m_findings, &QListWidget::itemDoubleClicked, this, openFirst);
    new QShortcut(Qt::Key_Return, m_findings, this, openFirst, Qt::WidgetShortcut);
    connect(&workbench, &Workbench::readingChanged, this, [this] {
        if (m_model->entryAt(m_table->currentIndex()) != m_workbench.session.wanted())
            m_table->setCurrentIndex(m_model->indexOf(m_workbench.session.wanted()));
    });
    connect(&workbench.annotations, &Annotations::changed, this, &SurveyPage::hideEmptyColumns);
    connect(&workbench.runs, &RunCollection::wasReset, m_search, &QLineEdit::clear);
}

void SurveyPage::setUpTable() {
    QHeaderView* header = m_table->header();
    header->setStretchLastSection(false);
    header->setSectionResizeMode(SurveyModel::TaskColumn, QHeaderView::Stretch);
    header->moveSection(SurveyModel::ModelColumn, SurveyModel::StepsColumn);
    m_table->setRootIsDecorated(false);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setSortingEnabled(true);
    m_table->sortByColumn(SurveyModel::RunColumn, Qt::AscendingOrder);
    auto* sorting = new QMenu(tr("Sort By"), this);
    for (int column = 0; column < SurveyModel::ColumnCount; ++column) {
        sorting->addAction(m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString(), this, [=, this] {
            const bool wasAscending =
                header->sortIndicatorSection() == column && header->sortIndicatorOrder() == Qt::AscendingOrder;
            m_table->sortByColumn(column, wasAscending ? Qt::DescendingOrder : Qt::AscendingOrder);
        });
    }
    m_table->addAction(sorting->menuAction());
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);

    connect(m_model, &SurveyModel::modelAboutToBeReset, this,
            [this] { m_scrolled = m_table->verticalScrollBar()->value(); });
    connect(m_model, &SurveyModel::modelReset, this, &SurveyPage::restoreView);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (const RunHandle entry = m_model->entryAt(index); entry && entry != m_workbench.session.wanted())
            m_workbench.show(entry);
    });
    connect(m_table, &QTreeView::clicked, this, [this](const QModelIndex& index) {
        if (m_model->finding() && QGuiApplication::keyboardModifiers() == Qt::NoModifier)
            open(index);
    });
    connect(m_table, &QTreeView::doubleClicked, this, &SurveyPage::open);
    const auto openCurrent = [this] {
        open(m_table->currentIndex().isValid() ? m_table->currentIndex() : m_model->index(0, 0));
    };
    new QShortcut(Qt::Key_Return, m_table, this, openCurrent, Qt::WidgetShortcut);
}

QWidget* SurveyPage::makeControls() {
    m_search->setAccessibleName(tr("Search the table"));
    m_search->setPlaceholderText(tr("Search tasks, code, outputs, errors, tool results and notes"));
    m_search->setClearButtonEnabled(true);
    m_count->setAccessibleName(tr("Runs shown"));
    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(150);
    connect(m_search, &QLineEdit::textChanged, &m_typingPause, qOverload<>(&QTimer::start));
    connect(&m_typingPause, &QTimer::timeout, this, [this] { m_model->setSearch(m_search->text().trimmed()); });
    connect(m_search, &QLineEdit::returnPressed, m_table, qOverload<>(&QWidget::setFocus));
    auto* groups = new QCheckBox(tr("&Group by file"));
    connect(groups, &QCheckBox::toggled, this, [this](bool isOn) {
        m_table->setRootIsDecorated(isOn);
        m_model->setGroupsByFile(isOn);
        hideEmptyColumns();
    });
    return holding(row({m_search, groups, m_count}, 6));
}

QWidget* SurveyPage::makeFooter() {
    auto* read = new QPushButton(tr("Read"));
    auto* debug = new QPushButton(tr("Debug"));
    auto* both = new QPushButton(tr("&Compare"));
    both->setToolTip(tr("Select two runs to read them side by side."));
    both->setEnabled(false);
    connect(read, &QPushButton::clicked, this, [this] { m_workbench.setMode(Mode::Read); });
    connect(debug, &QPushButton::clicked, this, [this] { m_workbench.setMode(Mode::Debug); });
    connect(both, &QPushButton::clicked, this, &SurveyPage::compare);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, both, [this, both] {
        const QItemSelection selection = m_table->selectionModel()->selection();
        both->setEnabled(selection.size() <= 2 && m_table->selectionModel()->selectedRows().size() == 2);
    });
    return holding(row({makeNoteField(m_workbench), read, debug, both}, 6));
}

void SurveyPage::find() {
    m_search->setFocus();
    m_search->selectAll();
}

void SurveyPage::applyFinding() {
    const findings::Finding* finding = m_findings->currentFinding();
    const auto& shown = m_model->finding();
    if (finding && shown ? finding->kind != shown->kind || finding->pattern != shown->pattern : finding || shown)
        m_model->setFinding(finding ? std::optional(*finding) : std::nullopt);
    const policy::Block* block = finding ? blockBehind(*finding, m_workbench.runs) : nullptr;
    std::vector<Notice::Action> actions;
    if (block && !hasFix(m_workbench, *block->fix))
        actions.push_back({fixLabel(*block), [this, block = *block] { allow(m_workbench, block, this); }});
    const QString fix = !finding || finding->fix.empty() || !finding->isCause()
                            ? QString()
                            : tr("To fix it: %1. ").arg(toQt(finding->fix));
    const QString sentence = finding ? fix + tr("Choose a run to go to where it happened.") : QString();
    if (sentence != m_fix->sentence())
        m_fix->say(Tone::Accent, sentence, actions);
}

void SurveyPage::restoreView() {
    for (int row = 0; row < m_model->rowCount() && !m_model->entryAt(m_model->index(row, 0)); ++row) {
        m_table->setFirstColumnSpanned(row, {}, true);
        m_table->expand(m_model->index(row, 0));
    }
    m_table->setCurrentIndex(m_model->indexOf(m_workbench.session.wanted()));
    m_table->doItemsLayout();
    m_table->verticalScrollBar()->setValue(m_scrolled);
    m_count->setText(tr("%1 of %2").arg(count(m_model->shownCount()), count(m_workbench.runs.items().size())));
}

/// Many logs have no expected answers, models or times. The widths are in digits.
void SurveyPage::hideEmptyColumns() {
    constexpr int kWidths[] = {6, 11, 0, 13, 12, 7, 8, 11, 9, 8, 14};
    std::array<bool, SurveyModel::ColumnCount> isUsed{true, false, true, true, false, true, true};
    for (const RunCollection::Item& item : m_workbench.runs.items()) {
        const transcript::Run& run = *item.entry->run;
        isUsed[SurveyModel::ResultColumn] |=
            item.summary && item.summary->graded.examination.grade != findings::Grade::Unjudged;
        isUsed[SurveyModel::ExpectedColumn] |= run.expectedAnswer.has_value();
        isUsed[SurveyModel::ModelColumn] |= !run.usage.model.empty();
        isUsed[SurveyModel::TokensColumn] |= run.usage.tokens().has_value();
        isUsed[SurveyModel::TimeColumn] |= run.seconds.has_value();
        isUsed[SurveyModel::NoteColumn] =
            isUsed[SurveyModel::NoteColumn] || !m_workbench.annotations.of(*item.entry).note.isEmpty();
    }
    const auto& items = m_workbench.runs.items();
    const bool showsFiles = !items.empty() && items.front().entry->file != items.back().entry->file;
    for (int column = 0; column < SurveyModel::ColumnCount; ++column) {
        const int least = (column == SurveyModel::RunColumn && showsFiles ? 16 : kWidths[column]) *
                              fontMetrics().horizontalAdvance('0') +
                          (column == 0 && m_table->rootIsDecorated() ? 2 * m_table->indentation() : 0);
        m_table->setColumnHidden(column, !isUsed[column]);
        if (isUsed[column] && m_table->columnWidth(column) < least)
            m_table->setColumnWidth(column, least);
    }
}

void SurveyPage::open(const QModelIndex& index) {
    const RunHandle entry = m_model->entryAt(index);
    if (!entry)
        return;
    const int step = m_model->stepOfFinding(index);
    const FindingKind kind = m_model->finding() ? m_model->finding()->kind : FindingKind::NoAnswer;
    const bool isAboutAnswer = kind == FindingKind::WrongAnswer || kind == FindingKind::Ungrounded;
    m_workbench.show(entry, step);
    // There is no node to land on where the model wrote no code.
    if (step == 0 || kind == FindingKind::NoAnswer || (!entry->run->steps[step - 1].code && !isAboutAnswer))
        return m_workbench.read(entry, entry->origin, step);
    m_workbench.setMode(Mode::Debug);
    if (isAboutAnswer)
        m_workbench.why.askAboutAnswer();
}

void SurveyPage::compare() {
    QModelIndexList rows = m_table->selectionModel()->selectedRows();
    std::ranges::sort(rows, std::less());
    if (rows.size() == 2 && m_model->entryAt(rows[0]) && m_model->entryAt(rows[1]))
        m_workbench.read(m_model->entryAt(rows[1]), m_model->entryAt(rows[0]));
}

} // namespace gatewalk::gui
