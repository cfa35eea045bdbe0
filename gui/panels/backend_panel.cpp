#include "gui/panels/backend_panel.h"

#include "backends/docker.h"
#include "base/interruption.h"
#include "gui/core/outside_run.h"
#include "gui/core/text.h"
#include "gui/widgets/notice.h"
#include "gui/widgets/questions.h"
#include "gui/widgets/views.h"
#include "workspace/layout.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>

namespace gatewalk::gui {
namespace {

using Pieces = std::vector<TextView::Piece>;

Pieces piecesOf(const interpreter::StepResult& result, const std::string& errors, bool differs) {
    const auto ended = [](const std::string& text) {
        return toQt(text) + (text.empty() || text.ends_with('\n') ? "" : "\n");
    };
    Pieces pieces{{ended(result.output), differs ? Tone::Quirk : Tone::Normal, differs}, {ended(errors), Tone::Muted}};
    if (result.error)
        pieces.push_back({toQt(result.error->text), Tone::Error});
    else if (result.value && result.value != "None")
        pieces.push_back({Words::tr("Last value: %1").arg(toQt(*result.value)), Tone::Accent});
    return pieces;
}

} // namespace

BackendPanel::BackendPanel(Workbench& workbench)
    : m_workbench(workbench), m_choice(new QComboBox), m_run(new QPushButton), m_verdict(new Notice(tr("Comparison"))),
      m_inside(new TextView(tr("In the interpreter"))), m_outside(new TextView(tr("In the back end"))) {
    m_choice->setAccessibleName(tr("Back end"));
    for (const backends::Backend& backend : backends::allBackends()) {
        m_choice->addItem(toQt(backend.name));
        m_choice->setItemData(m_choice->count() - 1, plainToolTip(toQt(backend.summary)), Qt::ToolTipRole);
    }
    m_inside->setFont(codeFont());
    m_outside->setFont(codeFont());
    m_inside->setPlaceholderText(tr("No output."));
    const auto side = [](std::initializer_list<QWidget*> heading, QWidget* text) {
        QWidget* bar = holding(row(heading, 2));
        bar->setFixedHeight(QPushButton("x").sizeHint().height() + 4);
        return holding(column({bar, text}));
    };
    QBoxLayout* layout = column({m_verdict});
    layout->addWidget(split(Qt::Horizontal, side({plainLabel(tr("In the interpreter"))}, m_inside),
                            side({plainLabel(tr("In")), m_choice, m_run, nullptr}, m_outside)),
                      1);
    setLayout(layout);
    setFocusProxy(m_choice);

    connect(m_run, &QPushButton::clicked, this, [this] {
        if (m_jobs.isBusy())
            startOver();
        else if (m_workbench.session.isSettled() && userAgrees())
            run(false);
    });
    const auto showBusy = [this] { m_run->setText(m_jobs.isBusy() ? tr("Stop") : tr("Run All Steps")); };
    connect(&m_jobs, &JobQueue::busyChanged, this, showBusy);
    connect(&m_jobs, &JobQueue::failed, this,
            [this](const QString& message) { m_verdict->say(Tone::Error, message.trimmed()); });
    connect(m_choice, &QComboBox::currentIndexChanged, this, &BackendPanel::startOver);
    connect(&workbench.session, &Session::runChanged, this, &BackendPanel::startOver);
    connect(&workbench.session, &Session::moved, this, &BackendPanel::showStep);
    showBusy();
}

const backends::Backend& BackendPanel::chosen() const {
    return backends::allBackends()[m_choice->currentIndex()];
}

void BackendPanel::startOver() {
    m_jobs.cancelAll();
    m_outcomes.clear();
    m_verdict->say(Tone::Normal, {});
    showStep();
}

bool BackendPanel::userAgrees() {
    const policy::Policy& own = m_workbench.draft.loaded().policy;
    if (chosen().name == "daytona")
        return confirm(this, tr("This sends the run's code, variables and tool results to Daytona."), tr("Send"));
    if (chosen().name == "docker")
        return !own.docker.network || confirm(this, tr("The code will have a network."), tr("Run"));
    if (!own.host.jail)
        return confirm(this, tr("The jail is off, so the code can do all that you can."), tr("Run"));
    return workspace::Layout(own).write.empty() ||
           confirm(this, tr("The code can change the files that the policy grants."), tr("Run"));
}

void BackendPanel::run(bool pullsFirst) {
    if (!m_workbench.session.isSettled())
        return;
    startOver();
    const policy::Policy& own = m_workbench.draft.loaded().policy;
    m_verdict->say(Tone::Muted, tr("Running in %1…").arg(toQt(chosen().name)));
    m_jobs.post([this, pullsFirst, &backend = chosen(), docker = own.docker,
                 outside = OutsideRun(m_workbench.session.run()->program, own)](const JobQueue::Channel& channel) {
        // Ctrl-C in the terminal must not leave a container behind.
        const Interruption interruption(const_cast<std::atomic<bool>&>(channel.cancelled()));
        const auto showProgress = [&](const std::string& line) {
            channel.deliver([this, line] { m_verdict->say(Tone::Muted, toQt(line)); });
        };
        if (pullsFirst)
            backends::pullImage(docker, showProgress, &channel.cancelled());
        try {
            channel.deliver([this, outcomes = outside.run(backend, channel.cancelled())] {
                m_outcomes = outcomes;
                showVerdict();
                showStep();
            });
        } catch (const backends::MissingImage&) {
            channel.deliver([this, image = toQt(docker.image)] {
                m_verdict->say(Tone::Quirk, tr("The image %1 is not here.").arg(image),
                               {{tr("Pull It"), [this] { run(true); }}});
            });
        }
    });
}

void BackendPanel::showVerdict() {
    for (const auto& [number, outcome] : m_outcomes) {
        const std::string difference =
            differenceBetween(m_workbench.session.run()->result(number), outcome, chosen().name);
        if (!difference.empty()) {
            const auto show = [this, step = number] { m_workbench.session.showStep(step); };
            return m_verdict->say(Tone::Quirk, tr("Step %1 differs: %2").arg(number).arg(toQt(difference)),
                                  {{tr("Show the Step"), show}});
        }
    }
    m_verdict->say(Tone::Good, tr("The interpreter and %1 agree on every step.").arg(toQt(chosen().name)));
}

void BackendPanel::showStep() {
    const OpenRun* open = m_workbench.session.run();
    const int step = m_workbench.session.step();
    const bool hasStep = open && step >= 1 && step <= open->program.stepCount();
    const auto found = hasStep ? m_outcomes.find(step) : m_outcomes.end();
    const bool hasRun = found != m_outcomes.end();
    const bool differs = hasRun && found->second.result.output != open->result(step).output;
    m_inside->setPieces(hasStep ? piecesOf(open->result(step), {}, differs) : Pieces());
    m_outside->setPieces(hasRun ? piecesOf(found->second.result, found->second.errors, differs) : Pieces());
    m_outside->setPlaceholderText(
        m_outcomes.empty() ? tr("%1. Tools answer as they did here.").arg(toQt(chosen().summary)) : tr("No output."));
}

} // namespace gatewalk::gui
