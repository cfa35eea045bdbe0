#include "gui/panels/policy_panel.h"

#include "gui/core/gate_checks.h"
#include "gui/core/text.h"
#include "gui/panels/blocked_list.h"
#include "gui/panels/policy_input.h"
#include "gui/widgets/notice.h"
#include "gui/widgets/questions.h"
#include "gui/widgets/views.h"
#include "policy/advice.h"
#include "policy/gates.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QFileInfo>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QShortcut>
#include <QStringListModel>

#include <algorithm>

namespace gatewalk::gui {
namespace {

using policy::Fix;
using policy::Setting;

constexpr size_t kMostChanges = 500;

bool isEditable(const Setting& setting) {
    return setting.key != "version" && setting.key != "include" && setting.key != "syntax.allow";
}

/// "numpy.*" is used by every step that imports numpy or a module inside it.
int usesOf(std::string_view entry, const std::map<std::string, int, std::less<>>& uses) {
    const bool isPattern = entry.ends_with(".*");
    const std::string_view name = isPattern ? entry.substr(0, entry.size() - 2) : entry;
    int total = 0;
    for (auto use = uses.lower_bound(name); use != uses.end() && use->first.starts_with(name); ++use)
        total += use->first == name || (isPattern && use->first[name.size()] == '.') ? use->second : 0;
    return total;
}

/// The column is narrow, and there is only one file.
QString shortSourceOf(const policy::Origin& origin) {
    switch (origin.kind) {
    case policy::Origin::Kind::File: return PolicyPanel::tr("line %1").arg(origin.line);
    case policy::Origin::Kind::Flag: return PolicyPanel::tr("flag");
    default: return sourceOf(origin);
    }
}

QString placeOf(const RunEntry& entry, int step) {
    return entry.branch == 0 ? PolicyPanel::tr("run %1, step %2").arg(entry.run->number).arg(step)
                             : PolicyPanel::tr("branch %1, step %2").arg(entry.branch).arg(step);
}

const policy::PolicyProblem* firstError(const policy::PolicyProblems& problems) {
    const auto found = std::ranges::find(problems, policy::PolicyProblem::Kind::Error, &policy::PolicyProblem::kind);
    return found == problems.end() ? nullptr : &*found;
}

} // namespace

PolicyPanel::PolicyPanel(Workbench& workbench)
    : m_workbench(workbench), m_draft(workbench.draft), m_state(new Notice(tr("State of the policy"))),
      m_search(new QLineEdit), m_showsAll(new QCheckBox(tr("All settings"))),
      m_entries(new RowsView({tr("Entry"), tr("Key"), tr("Uses"), tr("Source")}, tr("Policy entries"),
                             tr("Nothing here is your own yet. “All settings” shows the defaults."))),
      m_key(new QComboBox), m_value(new QLineEdit), m_remove(new QPushButton(tr("Remove"))),
      m_undo(new QPushButton(tr("Undo"))), m_redo(new QPushButton(tr("Redo"))), m_save(new QPushButton(tr("Save"))),
      m_changes(new RowsView({tr("Changed step"), tr("How")}, tr("Steps that edits change"),
                             tr("The steps that an edit changes are listed here."))) {
    m_search->setAccessibleName(tr("Search the policy"));
    m_search->setPlaceholderText(tr("Search the policy"));
    m_search->setClearButtonEnabled(true);
    // An entry can be of any length, so it takes what the other columns leave.
    m_entries->header()->setStretchLastSection(false);
    m_entries->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_entries->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_key->setAccessibleName(tr("List to add to"));
    for (const Setting& setting : policy::settings()) {
        if (!isEditable(setting) || !listOf(policy::Policy(), setting))
            continue;
        m_key->addItem(toQt(setting.key));
        m_key->setItemData(m_key->count() - 1, plainToolTip(toQt(setting.description)), Qt::ToolTipRole);
    }
    m_value->setAccessibleName(tr("Entry to add"));
    m_value->setPlaceholderText(tr("Add an entry"));
    m_value->setCompleter(new QCompleter(new QStringListModel(this), this));
    for (QPushButton* button : {m_remove, m_undo, m_redo, m_save})
        button->setMinimumWidth(button->fontMetrics().horizontalAdvance(button->text()) + 16);

    QBoxLayout* all = column({m_state, new BlockedList(workbench), holding(row({m_search, m_showsAll}, 4))});
    all->addWidget(m_entries, 3);
    all->addWidget(
        holding(column({holding(row({m_key, m_value}, 4)), holding(row({m_remove, m_undo, m_redo, m_save}, 4))})));
    all->addWidget(m_changes, 1);
    setLayout(all);
    m_key->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_key->setMinimumContentsLength(12);
    connect(m_showsAll, &QCheckBox::toggled, this, &PolicyPanel::showEntries);
    setFocusProxy(m_value);

    connect(m_search, &QLineEdit::textChanged, this, &PolicyPanel::showEntries);
    connect(m_key, &QComboBox::currentIndexChanged, this, &PolicyPanel::offerCompletions);
    connect(m_value, &QLineEdit::returnPressed, this, &PolicyPanel::addEntry, Qt::QueuedConnection);
    connect(m_remove, &QPushButton::clicked, this, &PolicyPanel::removeEntry);
    new QShortcut(QKeySequence::Delete, m_entries, this, &PolicyPanel::removeEntry, Qt::WidgetShortcut);
    connect(m_entries->selectionModel(), &QItemSelectionModel::currentChanged, this, &PolicyPanel::enableButtons);
    connect(m_undo, &QPushButton::clicked, &m_draft, &PolicyDraft::undo);
    connect(m_redo, &QPushButton::clicked, &m_draft, &PolicyDraft::redo);
    connect(m_save, &QPushButton::clicked, &m_draft, &PolicyDraft::save);
    connect(&m_draft, &PolicyDraft::changed, this, &PolicyPanel::refresh);
    // A replay that reports in the background must not wipe an error that the user is reading.
    connect(&m_draft, &PolicyDraft::changed, this, &PolicyPanel::showState);
    connect(&workbench.runs, &RunCollection::tallyIsDue, this, &PolicyPanel::refresh);
    refresh();
    showState();
}

void PolicyPanel::refresh() {
    showEntries();
    showChanges();
    enableButtons();
    if (!m_value->hasFocus())
        offerCompletions();
}

const Setting& PolicyPanel::chosenSetting() const {
    return *policy::findSetting(m_key->currentText().toStdString());
}

/// A transcript brings its own profile and tools, unless the user's policy sets them.
policy::Policy PolicyPanel::shownPolicy() const {
    const OpenRun* run = m_workbench.session.run();
    const policy::Policy& own = m_draft.loaded().policy;
    return run && !run->entry->isScript ? replay::policyFor(*run->entry->run, own) : own;
}

void PolicyPanel::showEntries() {
    std::map<std::string, int, std::less<>> uses;
    for (const RunCollection::Item& item : m_workbench.runs.items()) {
        if (!item.summary || item.entry->branch != 0)
            continue;
        for (const auto& [word, steps] : item.summary->uses)
            uses[word] += steps;
    }
    const policy::Policy shown = shownPolicy();

    std::vector<RowsModel::Row> rows;
    m_removals.clear();
    const auto add = [&](RowsModel::Row row, std::optional<Fix> removal) {
        const bool isDefault = row.cells.last() == shortSourceOf({});
        const bool isFolded = isDefault && !m_showsAll->isChecked() && m_search->text().isEmpty();
        if (isFolded || !row.cells.first(2).join(' ').contains(m_search->text(), Qt::CaseInsensitive))
            return;
        rows.push_back(std::move(row));
        m_removals.push_back(std::move(removal));
    };
    // Some lists start with entries, which the file can replace. They come after the user's own.
    const auto addListEntries = [&](const Setting& setting, bool areDefaults) {
        const policy::Entries* list = isEditable(setting) ? listOf(shown, setting) : nullptr;
        for (const policy::Entry& entry : list ? *list : policy::Entries()) {
            if (areDefaults != (entry.origin == policy::Origin()))
                continue;
            const QString danger =
                setting.opens ? toQt(policy::dangerOfAllowing(*setting.opens, entry.value)) : QString();
            const bool isInFile = entry.origin.kind == policy::Origin::Kind::File || areDefaults;
            const Tone plain = areDefaults ? Tone::Muted : Tone::Normal;
            const bool isUsedByName = setting.text == Setting::Text::Name || setting.key == "tools.enable";
            add({{(danger.isEmpty() ? "" : "⚠ ") + toQt(entry.value), toQt(setting.key),
                  isUsedByName ? count(usesOf(entry.value, uses)) : QString(), shortSourceOf(entry.origin)},
                 danger.isEmpty() ? plain : Tone::Error,
                 {},
                 danger},
                isInFile ? std::optional(Fix{std::string(setting.key), Fix::Action::Remove, entry.value})
                         : std::nullopt);
        }
    };
    for (const Setting& setting : policy::settings())
        addListEntries(setting, false);
    for (const Setting& setting : policy::settings()) {
        if (isEditable(setting) && !listOf(shown, setting))
            add({{toQt(spellValue(shown, setting)), toQt(setting.key), {}, shortSourceOf(shown.originOf(setting.key))},
                 Tone::Accent,
                 [this, &setting] { editValue(setting); },
                 tr("%1\nClick to change it.").arg(toQt(setting.description))},
                std::nullopt);
    }
    for (const std::string_view module : policy::profileImports(shown)) {
        if (policy::isImportAllowed(shown, module))
            add({{toQt(module), "imports.allow", count(usesOf(module, uses)), tr("profile")}, Tone::Muted},
                Fix{"imports.deny", Fix::Action::Add, std::string(module)});
    }
    for (const Setting& setting : policy::settings())
        addListEntries(setting, true);
    m_entries->setRows(std::move(rows));
}

void PolicyPanel::showChanges() {
    std::vector<RowsModel::Row> rows;
    for (const RunCollection::Item& item : m_workbench.runs.items()) {
        for (int step = 1; item.summary && step <= static_cast<int>(item.summary->steps.size()); ++step) {
            const QString& change = item.summary->steps[step - 1].change;
            if (!change.isEmpty() && rows.size() < kMostChanges)
                rows.push_back({{placeOf(*item.entry, step), change},
                                Tone::Good,
                                [this, entry = item.entry, step] { m_workbench.show(entry, step); },
                                item.entry->file + '\n' + change});
        }
    }
    m_changes->setVisible(!rows.empty());
    m_changes->setRows(std::move(rows));
}

void PolicyPanel::enableButtons() {
    const int row = m_entries->currentIndex().row();
    m_remove->setEnabled(row >= 0 && row < static_cast<int>(m_removals.size()) && m_removals[row]);
    m_undo->setEnabled(m_draft.canUndo());
    m_redo->setEnabled(m_draft.canRedo());
    m_save->setEnabled(m_draft.isModified());
    m_save->setToolTip(plainToolTip(m_draft.path()));
}

void PolicyPanel::showState() {
    const QString file = QFileInfo(m_draft.path()).fileName();
    const policy::PolicyProblem* error = firstError(m_draft.loaded().problems);
    const auto trust = [this] {
        if (askToTrust(this, m_draft.path()))
            m_draft.trust();
    };
    if (m_draft.hasConflict())
        m_state->say(Tone::Quirk, tr("%1 changed on disk while you had unsaved edits.").arg(file),
                     {{tr("Load it"), [this] { m_draft.revert(); }}});
    else if (error)
        m_state->say(Tone::Error, toQt(error->describe()));
    else if (m_draft.needsTrust())
        m_state->say(Tone::Quirk, tr("Some settings in %1 are ignored until you trust it.").arg(file),
                     {{tr("Trust…"), trust}});
    else
        m_state->say(Tone::Good, m_draft.isModified() ? tr("Not yet saved to %1.").arg(file) : QString());
}

void PolicyPanel::offerCompletions() {
    static_cast<QStringListModel*>(m_value->completer()->model())
        ->setStringList(likelyEntries(chosenSetting(), m_workbench.runs));
}

void PolicyPanel::addEntry() {
    const Setting& setting = chosenSetting();
    const std::string value = m_value->text().trimmed().toStdString();
    if (value.empty() || !accepts(setting, '[' + policy::spellString(value) + ']'))
        return;
    const std::string danger = setting.opens ? policy::dangerOfAllowing(*setting.opens, value) : std::string();
    if (!danger.empty() && !confirm(this, toQt(danger), tr("Allow %1").arg(toQt(value))))
        return;
    m_value->clear();
    m_workbench.changePolicy({std::string(setting.key), Fix::Action::Add, value});
}

void PolicyPanel::removeEntry() {
    if (m_remove->isEnabled())
        m_workbench.changePolicy(Fix(*m_removals[m_entries->currentIndex().row()]));
}

void PolicyPanel::editValue(const Setting& setting) {
    const std::optional<std::string> value = askForValue(this, setting, shownPolicy());
    if (value && accepts(setting, *value))
        m_workbench.changePolicy({std::string(setting.key), Fix::Action::Set, *value});
}

bool PolicyPanel::accepts(const Setting& setting, const std::string& value) {
    policy::Policy trial;
    const policy::PolicyProblems problems = policy::applySetting(trial, std::string(setting.key) + '=' + value, {});
    const policy::PolicyProblem* error = firstError(problems);
    if (error)
        m_state->say(Tone::Error, toQt(error->message), {{tr("Dismiss"), [this] { showState(); }}});
    return !error;
}

} // namespace gatewalk::gui
