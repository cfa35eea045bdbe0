#include "gui/panels/read_page.h"

#include "findings/run_diff.h"
#include "gui/core/text.h"
#include "gui/panels/conversation_writer.h"
#include "gui/panels/note_field.h"
#include "gui/widgets/notice.h"
#include "gui/widgets/strip.h"
#include "gui/widgets/views.h"

#include <QBoxLayout>
#include <QByteArray>
#include <QEvent>
#include <QFileInfo>
#include <QFrame>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScrollBar>
#include <QShowEvent>
#include <QTextBrowser>
#include <QTextCursor>
#include <QTextTable>
#include <QTimer>
#include <QUrl>
#include <QVariant>

#include <algorithm>

namespace gatewalk::gui {

namespace {

/// It has no way to load anything.
class ClosedBrowser : public QTextBrowser {
public:
    QVariant loadResource(int /*type*/, const QUrl& /*name*/) override { return QByteArray(); }
};

} // namespace

ReadPage::ReadPage(Workbench& workbench)
    : m_workbench(workbench), m_title(new Strip(tr("Run being read"))),
      m_comparison(new Notice(tr("About the two runs"))), m_page(new ClosedBrowser), m_search(new QLineEdit) {
    m_page->setAccessibleName(tr("Conversation"));
    m_page->setFrameShape(QFrame::NoFrame);
    m_page->setOpenLinks(false);
    m_page->setUndoRedoEnabled(false);
    m_search->setAccessibleName(tr("Find in the conversation"));
    m_search->setPlaceholderText(tr("Find"));
    m_search->setMaximumWidth(200);
    auto* previous = new QPushButton(tr("&Previous Run"));
    auto* next = new QPushButton(tr("&Next Run"));
    auto* compare = new QPushButton(tr("&Compare With"));
    compare->setMenu(new QMenu(compare));
    QBoxLayout* heading = row({m_search, compare, previous, next}, 6);
    heading->insertWidget(0, m_title, 1);
    QBoxLayout* all = column({holding(heading), m_comparison});
    all->addWidget(m_page, 1);
    all->addWidget(holding(row({makeNoteField(workbench)}, 6)));
    setLayout(all);
    setFocusProxy(m_page);

    connect(previous, &QPushButton::clicked, this, [this] { goToNeighbour(-1); });
    connect(next, &QPushButton::clicked, this, [this] { goToNeighbour(1); });
    connect(compare->menu(), &QMenu::aboutToShow, this, [this, compare] { offerComparisons(*compare->menu()); });
    connect(m_page, &QTextBrowser::anchorClicked, this, &ReadPage::follow);
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        if (m_page->find(m_search->text()))
            return;
        m_page->moveCursor(QTextCursor::Start);
        if (!m_page->find(m_search->text()))
            Q_EMIT m_workbench.session.said(tr("It is not in the text that is shown."));
    });
    connect(&workbench, &Workbench::readingChanged, this, &ReadPage::startOver);
    connect(&workbench, &Workbench::stepWanted, this, &ReadPage::scrollTo);
    connect(&workbench.runs, &RunCollection::summarized, this, [this](int index) {
        if (std::ranges::count(sides(), m_workbench.runs.items()[index].entry) > 0)
            rewrite();
    });
}

void ReadPage::find() {
    m_search->setFocus();
    m_search->selectAll();
}

void ReadPage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    if (m_isStale)
        rewrite();
}

void ReadPage::changeEvent(QEvent* event) {
    QWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        rewrite();
}

std::vector<RunHandle> ReadPage::sides() const {
    std::vector<RunHandle> entries{m_workbench.compared(), m_workbench.session.wanted()};
    std::erase(entries, nullptr);
    return entries;
}

void ReadPage::startOver() {
    m_unfolded.clear();
    m_page->clear();
    m_parting = 0;
    rewrite();
}

void ReadPage::rewrite() {
    const std::vector<RunHandle> entries = sides();
    m_isStale = !isVisible() || entries.empty();
    if (m_isStale)
        return;
    const RunEntry& entry = *entries.back();
    m_title->setText(entries.size() == 1
                         ? tr("%1, run %2  ·  %3")
                               .arg(QFileInfo(entry.file).fileName(), QString::number(entry.run->number), entry.title())
                         : tr("Left: %1  ·  Right: %2").arg(entries[0]->shortName(), entry.shortName()));
    const int parting = describePair();
    const int scrolled = m_page->verticalScrollBar()->value();
    m_page->clear();
    m_page->document()->setDefaultFont(font());
    ConversationWriter(m_workbench.runs, m_unfolded).write(*m_page->document(), entries, parting);
    m_page->moveCursor(QTextCursor::Start);
    m_page->document()->size();
    m_page->verticalScrollBar()->setValue(scrolled);
    // The page has its final width only once the notice above it is laid out.
    if (std::exchange(m_parting, parting) != parting && parting != 0)
        QTimer::singleShot(0, this, [this] { scrollTo(m_parting); });
}

void ReadPage::scrollTo(int step) {
    const auto* table = qobject_cast<QTextTable*>(m_page->document()->rootFrame()->childFrames().value(0));
    if (!table || step >= table->rows())
        return;
    m_page->setTextCursor(table->cellAt(step, 0).firstCursorPosition());
    m_page->verticalScrollBar()->setValue(m_page->verticalScrollBar()->value() + m_page->cursorRect().top() -
                                          fontMetrics().height());
}

int ReadPage::describePair() {
    std::vector<findings::RunOutline> outlines;
    for (const RunHandle& entry : sides()) {
        const RunSummary* summary = m_workbench.runs.summaryOf(entry);
        outlines.emplace_back("", summary ? *summary->asShown : *entry->run);
    }
    if (outlines.size() < 2) {
        m_comparison->say(Tone::Normal, {});
        return 0;
    }
    const std::vector<findings::RunOutline> before{outlines[0]};
    const std::vector<findings::RunOutline> after{outlines[1]};
    const findings::RunPair pair = findings::pairRuns(before, after).front();
    using Change = findings::RunPair::Change;
    const QStringList how{tr("they do different things"), tr("the same action had another result"),
                          tr("only one of them goes on")};
    const QString verdict = pair.change == Change::Fixed    ? tr("Fixed. ")
                            : pair.change == Change::Broken ? tr("Broken. ")
                                                            : QString();
    const auto answerOf = [](const findings::RunOutline& run) {
        return run.answer ? oneLine(*run.answer, 60) : tr("none that is known");
    };
    m_comparison->say(pair.change == Change::Fixed    ? Tone::Good
                      : pair.change == Change::Broken ? Tone::Error
                                                      : Tone::Accent,
                      verdict +
                          (pair.parting ? tr("They part at step %1, where %2.")
                                              .arg(pair.parting->step)
                                              .arg(how[static_cast<int>(pair.parting->part)])
                                        : tr("They take the same steps.")) +
                          tr(" The answers are %1 and %2.").arg(answerOf(before[0]), answerOf(after[0])));
    return pair.parting ? pair.parting->step : 0;
}

void ReadPage::offerComparisons(QMenu& menu) {
    constexpr int kMostOffered = 25;
    const RunHandle current = m_workbench.session.wanted();
    menu.clear();
    for (const RunCollection::Item& item : m_workbench.runs.items()) {
        const RunHandle& other = item.entry;
        if (!current || other == current || other->run->task != current->run->task ||
            menu.actions().size() == kMostOffered)
            continue;
        menu.addAction(plainCaption(other->shortName()), this, [=, this] { m_workbench.read(current, other); });
    }
    if (menu.isEmpty())
        menu.addAction(tr("No other run has this task. Select any two in the survey."))->setEnabled(false);
    if (m_workbench.compared())
        menu.addAction(tr("Nothing"), this, [=, this] { m_workbench.read(current, nullptr); });
}

void ReadPage::follow(const QUrl& link) {
    const QString address = link.toString();
    if (address.startsWith("more/")) {
        m_unfolded.insert(address.section('/', 1));
        return rewrite();
    }
    m_workbench.show(sides().at(address.section('/', 1, 1).toInt()), address.section('/', 2).toInt());
    m_workbench.setMode(Mode::Debug);
}

void ReadPage::goToNeighbour(int stride) {
    const int index = m_workbench.runs.indexOf(m_workbench.session.wanted()) + stride;
    if (index >= 0 && index < std::ssize(m_workbench.runs.items()))
        m_workbench.show(m_workbench.runs.items()[index].entry);
}

} // namespace gatewalk::gui
